/* Penalised fits, and total least squares. */
#include "bind/bind.h"

#include <math.h>

#include "bind/fits/fit.h"
#include "fit/core/total_least_squares.h"

path_request read_path_request(lua_State *L, arena *mem)
{
    path_request plan = {read_loss(L, 2), .count = NONE};
    plan.how = read_method(L, mem, &plan.s);
    plan.rescale = lua_getfield(L, 4, "standardize") == LUA_TNIL || lua_toboolean(L, -1);
    luaL_checktype(L, 5, LUA_TTABLE);
    lua_getfield(L, 5, "lasso");
    plan.lasso = read_vector(L, -1, mem, "the list of lassos", &plan.count);
    lua_getfield(L, 5, "ridge");
    plan.ridge = read_vector(L, -1, mem, "the list of ridges", &plan.count);
    for (int i = 0; i < plan.count; i++) {
        double sum = plan.lasso[i] + plan.ridge[i];
        if (!(plan.lasso[i] >= 0 && plan.ridge[i] >= 0 && sum > 0 && isfinite(sum)))
            bind_refuse(L, "a penalty must be positive and finite");
    }
    if (plan.count > 0 && fit_method_is_direct(lua_tostring(L, 3)))
        bind_refuse(L, "%s takes no penalty; use auto", lua_tostring(L, 3));
    return plan;
}

/* heaviest_penalty(sample, loss, standardize): the lasso, and the ridge. */
static int heaviest_penalty(lua_State *L)
{
    lua_settop(L, 3);
    arena *mem = bind_scratch(L);
    loss l = read_loss(L, 2);
    sample data = read_sample(L, 1, mem);
    penalty top = penalty_path_heaviest(
        penalty_path_new(mem, &data, l, lua_toboolean(L, 3), NULL, &(settings){0}));
    lua_pushnumber(L, top.lasso);
    lua_pushnumber(L, top.ridge);
    return 2;
}

penalised_fit *follow_path(arena *mem, const path_request *plan, const sample *data,
                           double share)
{
    penalised_fit *fits = NEW(mem, penalised_fit, plan->count);
    penalty_path *path =
        penalty_path_new(mem, data, plan->l, plan->rescale, plan->how, &plan->s);
    for (int i = 0; i < plan->count; i++)
        fits[i] =
            penalty_path_fit(path, (penalty){share * plan->lasso[i], share * plan->ridge[i]});
    return fits;
}

static void push_penalised_fit(lua_State *L, const penalised_fit *r)
{
    int p = r->f->s.p, first = r->f->first, nonzero = 0;
    for (int j = 0; j < p; j++)
        nonzero += j < first || r->fit.coefficients[j] != 0;
    push_any_fit(L, &r->fit, p, nonzero);
    set_number(L, "penalty", r->penalty_value);
    set_number(L, "lasso", r->price.lasso);
    set_number(L, "ridge", r->price.ridge);
    set_vector(L, "standardized", p - first, r->b + first);
}

void push_path(lua_State *L, int count, const penalised_fit *fits)
{
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_penalised_fit(L, &fits[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

/* penalised_fits(sample, loss, method, options, prices, whole): a list of fits. If `whole`, the
   last also has what takes time or room in proportion to the rows. */
static int penalised_fits(lua_State *L)
{
    lua_settop(L, 6);
    arena *mem = bind_scratch(L);
    path_request plan = read_path_request(L, mem);
    luaL_argcheck(L, plan.count > 0, 5, "no prices");
    sample data = read_sample(L, 1, mem);
    const penalised_fit *fits = follow_path(mem, &plan, &data, 1),
                        *last = &fits[plan.count - 1];
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_path(L, plan.count, fits);
    if (!lua_toboolean(L, 6)) return 1;

    lua_rawgeti(L, -1, plan.count);
    set_vector(L, "residuals", data.n, last->f->r);
    set_vector(L, "duals", data.n, last->f->lambda);
    set_boolean(L, "perfect", penalised_spread(mem, last->f) == 0);
    if (last->fit.status == OPTIMAL)
        set_boolean(L, "unique", penalised_is_unique(mem, last->f));
    lua_pop(L, 1);
    return 1;
}

/* total_least_squares(sample, errors, names): the coefficients, objective and status. */
static int total(lua_State *L)
{
    lua_settop(L, 3);
    luaL_checktype(L, 3, LUA_TTABLE);
    arena *mem = bind_scratch(L);
    sample s = read_sample(L, 1, mem);
    int count = s.p + 1;
    const double *error = read_vector(L, 2, mem, "the list of errors", &count);
    const char **names = NEW(mem, const char *, s.p);
    for (int j = 0; j < s.p; j++) {
        lua_rawgeti(L, 3, j + 1);
        names[j] = arena_printf(mem, "%s", luaL_checkstring(L, -1));
        lua_pop(L, 1);
    }
    total_fit r = total_least_squares(mem, &s, error, names);
    push_vector(L, s.p, r.coefficients);
    lua_pushnumber(L, r.objective);
    lua_pushstring(L, status_name(r.status));
    return 3;
}

void bind_penalty(lua_State *L)
{
    static const luaL_Reg functions[] = {{"heaviest_penalty", heaviest_penalty},
                                         {"penalised_fits", penalised_fits},
                                         {"total_least_squares", total},
                                         {0}};
    luaL_setfuncs(L, functions, 0);
}
