/* The parts of `bind_csv`. */
#ifndef BIND_TABLES_COLUMNS_H
#define BIND_TABLES_COLUMNS_H

#include "bind/bind.h"

void bind_columns(lua_State *L);
void bind_words(lua_State *L);

#endif
