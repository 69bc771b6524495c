/* Tableaux, as tables of strings with a handle for the next pivot. */
#include "bind/programs/fractions.h"

#include "exact/tableau.h"

/* A first tableau borrows from the program's handle. It holds the program in fractions, so all
   that follow it by pivots borrow from it. */
static const char TABLEAU[] = "halfspace.tableau";

static void push_row(lua_State *L, const tableau *t, int i)
{
    lua_newtable(L);
    for (int k = 0; k < t->p->n + t->p->m; k++) {
        push_fraction(L, tableau_entry(t, i, k));
        lua_rawseti(L, -2, k + 1);
    }
}

static void set_bounds(lua_State *L, const char *key, const tableau *t, int side)
{
    lua_newtable(L);
    for (int k = 0; k < t->p->n + t->p->m; k++) {
        mpq_srcptr bound = tableau_bound(t, k, side);
        if (!bound) continue;
        push_fraction(L, bound);
        lua_rawseti(L, -2, k + 1);
    }
    lua_setfield(L, -2, key);
}

/* The lender is at 1, and the owner of t's arena at `owner`. */
static int push_tableau(lua_State *L, int owner, const tableau *t)
{
    lua_newtable(L);
    *(const tableau **)push_handle(L, TABLEAU, sizeof(tableau *), owner) = t;
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, LENDER);
    lua_setfield(L, -2, "handle");

    lua_newtable(L);
    lua_newtable(L);
    for (int i = 0; i < t->p->m; i++) {
        lua_pushinteger(L, t->head[i] + 1);
        lua_rawseti(L, -3, i + 1);
        push_row(L, t, i);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -3, "entries");
    lua_setfield(L, -2, "basic");
    push_row(L, t, t->p->m);
    lua_setfield(L, -2, "reduced_costs");

    lua_newtable(L);
    for (int k = 0; k < t->p->n + t->p->m; k++) {
        push_fraction(L, tableau_value(t, k));
        lua_rawseti(L, -2, k + 1);
    }
    lua_setfield(L, -2, "values");
    push_fraction(L, tableau_objective(t));
    lua_setfield(L, -2, "objective");
    set_bounds(L, "lower", t, -1);
    set_bounds(L, "upper", t, 1);
    set_basis(L, t->p->n + t->p->m, t->stands);
    return 1;
}

/* tableau(program, decimals, {basis = standings}) */
static int make_tableau(lua_State *L)
{
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 3);
    arena *mem = bind_lasting(L);
    tableau_check(mem, read_program(L, 1));
    tableau *t = tableau_new(mem, read_rational(L, 1, mem));
    const standing *stands = read_standings(L, 3, mem, "basis", t->p->n + t->p->m);
    luaL_argcheck(L, stands, 3, "no basis");
    tableau_set_basis(mem, t, stands);
    return push_tableau(L, 4, t);
}

static int check_variable(lua_State *L, int at, const problem *p)
{
    lua_Integer k = luaL_checkinteger(L, at);
    luaL_argcheck(L, k >= 1 && k <= p->n + p->m, at, "no such variable");
    return (int)k - 1;
}

/* tableau_pivot(tableau, entering, leaving, where it rests) */
static int pivot(lua_State *L)
{
    const tableau *old = *(const tableau **)read_handle(L, 1, TABLEAU);
    int q = check_variable(L, 2, old->p), k = check_variable(L, 3, old->p);
    int rest = AT_LOWER +
               luaL_checkoption(L, 4, NULL, (const char *[]){"lower", "upper", "zero", NULL});
    lua_settop(L, 4);
    tableau *t = tableau_clone(bind_lasting(L), old);
    int r = tableau_row_of(t, k);
    luaL_argcheck(L, r == NONE ? q == k : q != k && tableau_pivot(t, r, q), 3, "no such pivot");
    t->stands[k] = (standing)rest;
    lua_getiuservalue(L, 1, LENDER);
    if (luaL_testudata(L, -1, TABLEAU)) lua_replace(L, 1);
    return push_tableau(L, 5, t);
}

void bind_tableau(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"tableau", make_tableau}, {"tableau_pivot", pivot}, {0}};
    luaL_setfuncs(L, functions, 0);
    luaL_newmetatable(L, TABLEAU);
    lua_pop(L, 1);
}
