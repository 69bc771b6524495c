/* Observers and pivot rules that are written in Lua. */
#ifndef BIND_PROGRAMS_OBSERVER_H
#define BIND_PROGRAMS_OBSERVER_H

#include "bind/bind.h"

/* Calls the functions `on_iteration` and `pricing`, if there are any, of the table at the
   absolute index `at`. The table must stay on the stack. */
observer read_observer(lua_State *L, int at, arena *mem);

#endif
