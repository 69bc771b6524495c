/* What the bindings of fits share among themselves. */
#ifndef BIND_FITS_FIT_H
#define BIND_FITS_FIT_H

#include <lua.h>

#include "fit/core/fit.h"
#include "fit/penalty/penalty.h"

/* Bound with fit.c's own functions. */
void bind_inference(lua_State *L);
void bind_validation(lua_State *L);

/* ---- fit.c */

/* The method that the third argument names, or NULL if it is direct or "auto"; and the settings
   in the fourth. */
const method *read_method(lua_State *L, arena *mem, settings *s);

/* Pushes a table with the fields that every fit has, penalised or not. Of r->e it needs only
   the loss. */
void push_any_fit(lua_State *L, const fit_result *r, int p, int rank);

/* The same for a plain fit, with all but its residuals and slopes. */
void push_plain_fit(lua_State *L, const fit_result *r);

/* ---- penalty.c */

/* How a sample is to be fitted, at each of several prices. */
typedef struct {
    loss l;
    bool rescale;
    const method *how;
    settings s;
    int count;
    const double *lasso, *ridge;
} path_request;

/* From the second to the fifth arguments: loss, method, options, and {lasso =, ridge =}. Leaves
   what it borrows on the stack. */
path_request read_path_request(lua_State *L, arena *mem);

/* A fit for each price, of which the sample is charged this share. Does not touch Lua. */
penalised_fit *follow_path(arena *mem, const path_request *plan, const sample *data,
                           double share);

/* Pushes a list of those fits. */
void push_path(lua_State *L, int count, const penalised_fit *fits);

#endif
