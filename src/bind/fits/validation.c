/* Dealing out rows, and the folds of cross-validation. */
#include "bind/bind.h"

#include <limits.h>

#include "base/parallel.h"
#include "base/random.h"
#include "bind/fits/fit.h"
#include "fit/penalty/folds.h"

/* shuffled(n, seed): the numbers 1 to n in a random order. */
static int shuffled(lua_State *L)
{
    int n = read_integer(L, 1, 0, INT_MAX);
    rng g = {(uint64_t)luaL_checkinteger(L, 2)};
    folds_shuffle(&g, n, push_vector(L, n, NULL));
    return 1;
}

/* pick_rows(X, rows) */
static int pick_rows(lua_State *L)
{
    lua_settop(L, 2);
    arena *mem = bind_scratch(L);
    const matrix *X = read_matrix(L, 1, mem, "the matrix");
    if (!matrix_is_dense(X)) X = matrix_to_dense(mem, X);
    int count = NONE;
    const double *row = read_vector(L, 2, mem, "the list of rows", &count);
    for (int k = 0; k < count; k++)
        luaL_argcheck(L, row[k] >= 1 && row[k] <= X->m, 2, "no such row");
    double *to = push_matrix(L, count, X->n, NULL);
    for (int j = 0; j < X->n; j++)
        for (int k = 0; k < count; k++)
            *to++ = matrix_column(X, j).value[(int)row[k] - 1];
    return 1;
}

/* One fold's turn to be held out. */
typedef struct {
    sample all;
    int held;
    fold parts;
    penalised_fit *path; /* or, without prices: */
    fit_result plain;
    double *errors;
} trial;

typedef struct {
    path_request plan;
    const char *method;
    loss score;
    const double *labels; /* each row's fold */
    trial trials[PARALLEL_MOST];
} trials;

static void hold_out(arena *mem, int k, void *context)
{
    trials *all = context;
    trial *t = &all->trials[k];
    const path_request *plan = &all->plan;
    t->parts = fold_of(mem, &t->all, all->labels, t->held);
    const sample *seen = &t->parts.seen, *unseen = &t->parts.unseen;
    t->errors = vector_new(mem, plan->count + 1);
    if (plan->count == 0) {
        design *d = NEW(mem, design, 1);
        *d = design_of(mem, *seen);
        t->plain = fit(mem, d, plan->l, all->method, &plan->s);
        t->errors[0] = fold_error(mem, &t->parts, all->score, t->plain.coefficients);
        return;
    }
    t->path = follow_path(mem, plan, seen, seen->total / (seen->total + unseen->total));
    for (int i = 0; i < plan->count; i++)
        t->errors[i] = fold_error(mem, &t->parts, all->score, t->path[i].fit.coefficients);
}

/* `place` has the table's row for each of the sample's, or is NULL if they are the same. */
static void push_trial(lua_State *L, const trial *t, int prices, const double *place)
{
    const fold *parts = &t->parts;
    lua_newtable(L);
    set_number(L, "weight", parts->unseen.total);
    set_vector(L, "errors", prices > 0 ? prices : 1, t->errors);
    lua_createtable(L, parts->unseen.n, 0);
    for (int l = 0; l < parts->unseen.n; l++) {
        lua_Integer row = parts->rows[l] + 1;
        if (place && !lua_numbertointeger(place[row - 1], &row)) bind_refuse(L, "no such row");
        lua_pushinteger(L, row);
        lua_rawseti(L, -2, l + 1);
    }
    lua_setfield(L, -2, "rows");
    push_path(L, prices, t->path);
    if (prices == 0) {
        push_plain_fit(L, &t->plain);
        set_number(L, "lasso", 0);
        set_number(L, "ridge", 0);
        set_number(L, "penalty", 0);
        lua_rawseti(L, -2, 1);
    }
    lua_setfield(L, -2, "fits");
}

/* fit_folds(samples, loss, method, options, prices, folds): an hs.Fold for each sample, with
   folds = {labels =, first =, score =, rows =}. The kth sample is fitted without the rows
   labelled first + k − 1, at each price or else plainly; side by side, unless Lua is watching.
   Also says whether the time is up, or Ctrl-C has been pressed. */
static int fit_folds(lua_State *L)
{
    lua_settop(L, 6);
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 6, LUA_TTABLE);
    luaL_argcheck(L, lua_rawlen(L, 1) <= PARALLEL_MOST, 1, "too many samples");
    luaL_checkstack(L, LUA_MINSTACK * (PARALLEL_MOST + 2), NULL);
    int count = (int)lua_rawlen(L, 1), n = NONE;
    arena *mem = bind_scratch(L), *own[PARALLEL_MOST];
    trials all = {read_path_request(L, mem), lua_tostring(L, 3)};
    lua_getfield(L, 6, "score");
    all.score = read_loss(L, -1);
    lua_getfield(L, 6, "labels");
    all.labels = read_vector(L, -1, mem, "the list of folds", &n);
    bool placed = lua_getfield(L, 6, "rows") != LUA_TNIL;
    const double *place = placed ? read_vector(L, -1, mem, "the list of rows", &n) : NULL;
    lua_getfield(L, 6, "first");
    int first = read_integer(L, lua_gettop(L), 1, INT_MAX - PARALLEL_MOST);
    for (int k = 0; k < count; k++) {
        lua_rawgeti(L, 1, k + 1);
        all.trials[k] = (trial){read_sample(L, -1, mem), first + k};
        luaL_argcheck(L, all.trials[k].all.n == n, 6, "needs a label for each row");
        own[k] = arena_child(mem);
    }

    budget time = budget_of(&all.plan.s);
    bool alone = all.plan.s.watch.notify || all.plan.how;
    parallel_each(alone ? 1 : parallel_threads(), count, own, hold_out, &all);
    lua_createtable(L, count, 0);
    for (int k = 0; k < count; k++) {
        push_trial(L, &all.trials[k], all.plan.count, place);
        lua_rawseti(L, -2, k + 1);
    }
    time.iterations = first + count - 1; /* which a terminal shows as progress */
    time.max_iterations = LONG_MAX;
    lua_pushboolean(L, !budget_take(&time));
    return 2;
}

static int count_threads(lua_State *L)
{
    lua_pushinteger(L, parallel_threads());
    return 1;
}

void bind_validation(lua_State *L)
{
    static const luaL_Reg functions[] = {{"shuffled", shuffled},
                                         {"pick_rows", pick_rows},
                                         {"fit_folds", fit_folds},
                                         {"threads", count_threads},
                                         {0}};
    luaL_setfuncs(L, functions, 0);
}
