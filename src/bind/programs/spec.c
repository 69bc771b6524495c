/* A problem from its specification, the table that `hs.lp` takes, and back again. */
#include "bind/bind.h"

#include <math.h>

#include "bind/arrays/arrays.h"
#include "bind/arrays/sparse.h"
#include "bind/programs/disjunctions.h"
#include "io/names.h"

/* Copies the field `key` of the specification, if it is there: n numbers, or one for all. */
static void read_numbers(lua_State *L, arena *mem, const char *key, int n, double *to)
{
    int type = lua_getfield(L, 1, key);
    if (type == LUA_TNUMBER)
        vector_fill(n, lua_tonumber(L, -1), to);
    else if (type != LUA_TNIL)
        vector_copy(n, read_vector(L, -1, mem, arena_printf(mem, "hs.lp: %s", key), &n), to);
    lua_pop(L, 1);
}

/* A copy, stored sparse if at least half of it is zero. NULL if the field is absent. */
static matrix *read_coefficients(lua_State *L, arena *mem, arena *scratch, const char *key)
{
    if (lua_getfield(L, 1, key) == LUA_TNIL) return NULL;
    const matrix *A = read_matrix(L, -1, scratch, arena_printf(scratch, "hs.lp: %s", key));
    size_t zeros = 0;
    for (size_t k = 0; k < matrix_entries(A); k++)
        zeros += A->value[k] == 0;
    if (2 * zeros < matrix_entries(A)) return matrix_clone(mem, A);
    triplets entries = {.mem = scratch};
    triplets_add_block(&entries, 0, 0, 1, A);
    return matrix_sparse(mem, A->m, A->n, &entries);
}

static void read_names(lua_State *L, arena *mem, arena *scratch, const char *key, problem *p,
                       int first, int n)
{
    if (lua_getfield(L, 1, key) == LUA_TNIL) return;
    const char **given =
        read_strings(L, -1, scratch, arena_printf(scratch, "hs.lp: %s", key), &n);
    const char **name = NEW(mem, const char *, p->n + p->m);
    for (int k = 0; k < p->n + p->m; k++)
        name[k] = problem_name(mem, p, k);
    names seen = {.mem = scratch};
    for (int k = 0; k < n; k++) {
        name[first + k] = arena_printf(mem, "%s", given[k]);
        if (!names_add(&seen, span_of(given[k]), k))
            fail(mem, "hs.lp: %s has '%s' twice", key, given[k]);
    }
    p->name = name;
}

/* The whole number in the field `key` of cone l, which is on top of the stack. */
static int read_cone_field(lua_State *L, arena *mem, int l, const char *key)
{
    int is_whole = false;
    lua_Integer value =
        lua_getfield(L, -1, key) == LUA_TNUMBER ? lua_tointegerx(L, -1, &is_whole) : 0;
    if (!is_whole || value < 1 || value > RESERVE_MOST)
        fail(mem, "hs.lp: cones[%d].%s must be a positive whole number", l + 1, key);
    lua_pop(L, 1);
    return (int)value;
}

static cone read_cone(lua_State *L, arena *mem, int l)
{
    if (!lua_istable(L, -1))
        fail(mem, "hs.lp: cones[%d] must be a table, such as { first = 1, size = 3 }", l + 1);
    cone K = {read_cone_field(L, mem, l, "first") - 1, read_cone_field(L, mem, l, "size")};
    int others = -2;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        others++;
    if (others != (lua_getfield(L, -1, "rotated") == LUA_TBOOLEAN))
        fail(mem, "hs.lp: cones[%d] may have only first, size, and rotated = true or false",
             l + 1);
    K.rotated = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return K;
}

/* One relation for all rows speaks only for those outside the cones. */
static void read_cones(lua_State *L, arena *mem, problem *p)
{
    bool one_relation = lua_getfield(L, 1, "relation") == LUA_TSTRING;
    if (lua_getfield(L, 1, "cones") == LUA_TNIL) return;
    p->cones = list_length(L, -1, "hs.lp: cones");
    cone *list = NEW(mem, cone, p->cones);
    for (int l = 0; l < p->cones; l++, lua_pop(L, 1)) {
        lua_geti(L, -1, l + 1);
        cone K = list[l] = read_cone(L, mem, l);
        for (int i = K.first; one_relation && i < p->m && i - K.first < K.size; i++) {
            int k = p->n + i;
            problem_bound(p, k, isinf(p->lower[k]) ? p->upper[k] : p->lower[k], INFINITY);
        }
    }
    p->cone = list;
}

static void read_products(lua_State *L, arena *mem, problem *p)
{
    if (lua_getfield(L, 1, "products") == LUA_TNIL) return;
    int count = list_length(L, -1, "hs.lp: products");
    quadratic_term *term = NEW(mem, quadratic_term, count);
    for (int k = 0; k < count; k++, lua_pop(L, 1)) {
        double e[4] = {0};
        bool good = lua_geti(L, -1, k + 1) == LUA_TTABLE && copy_numbers(L, -1, 4, e, 1);
        for (int at = 0; at < 3; at++)
            good &= e[at] >= 1 && e[at] <= (at ? p->n : p->m) && e[at] == floor(e[at]);
        if (!good)
            fail(mem,
                 "hs.lp: products[%d] must be {row, column, column, value} within %d rows and "
                 "%d columns",
                 k + 1, p->m, p->n);
        term[k] = (quadratic_term){(int)e[0] - 1, (int)e[1] - 1, (int)e[2] - 1, e[3]};
    }
    problem_set_products(p, count, term);
}

/* A product such as XᵀX comes out symmetric only to within rounding, which is averaged away. A
   larger difference is a mistake, and is left for `problem_check` to name. */
static const matrix *evened_out(arena *mem, const matrix *Q)
{
    const double ROUNDING = 1e-8; /* as a share of √|Q_ii Q_jj| */
    bool exact = true;
    for (int j = 0; j < Q->n; j++) {
        column q = matrix_column(Q, j);
        for (int k = 0; k < q.count; k++) {
            int i = q.row[k];
            double difference = fabs(q.value[k] - matrix_at(Q, j, i));
            if (difference == 0) continue;
            double scale = sqrt(fabs(matrix_at(Q, i, i))) * sqrt(fabs(matrix_at(Q, j, j)));
            if (!(difference <= ROUNDING * scale)) return Q;
            exact = false;
        }
    }
    return exact ? Q : matrix_symmetric_part(mem, 1, Q);
}

static int new_program(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    arena *mem = bind_lasting(L), *scratch = bind_scratch(L);
    int n = NONE;
    lua_getfield(L, 1, "c");
    const double *c = read_vector(L, -1, scratch, "hs.lp: c", &n);

    const matrix *A = read_coefficients(L, mem, scratch, "A");
    if (!A || A->m == 0) A = matrix_sparse(mem, 0, n, &(triplets){0});
    if (A->n != n) fail(mem, "hs.lp: A has %d columns, but c has %d entries", A->n, n);
    problem *p = problem_new(mem, A);
    p->Q = read_coefficients(L, mem, scratch, "Q");
    if (p->Q && (p->Q->m != n || p->Q->n != n)) fail(mem, "hs.lp: Q must be %d by %d", n, n);
    if (p->Q) p->Q = matrix_entries(p->Q) ? evened_out(mem, p->Q) : NULL;

    vector_copy(n, c, p->c);
    for (int k = n; k < n + p->m; k++)
        problem_bound(p, k, -INFINITY, INFINITY);
    read_numbers(L, scratch, "constant", 1, &p->c0);
    read_numbers(L, scratch, "lower", n, p->lower);
    read_numbers(L, scratch, "upper", n, p->upper);
    read_numbers(L, scratch, "row_lower", p->m, p->lower + n);
    read_numbers(L, scratch, "row_upper", p->m, p->upper + n);
    read_names(L, mem, scratch, "column_names", p, 0, n);
    read_names(L, mem, scratch, "row_names", p, n, p->m);
    lua_getfield(L, 1, "integer");
    bool *marks = read_booleans(L, -1, mem, "hs.lp: integer", n);
    if (memchr(marks, true, (size_t)n)) p->integer = marks;
    lua_getfield(L, 1, "maximize");
    p->maximize = lua_toboolean(L, -1);
    read_cones(L, mem, p);
    read_products(L, mem, p);
    problem_check(mem, p);
    read_disjunctions(L, mem, p);
    push_program(L, 2, p);
    return 1;
}

static void set_entries(lua_State *L, arena *mem, const char *key, const matrix *A)
{
    if (!A) return;
    triplets list = {.mem = mem};
    triplets_add_block(&list, 0, 0, 1, A);
    lua_newtable(L);
    set_integer(L, "rows", A->m);
    set_integer(L, "columns", A->n);
    push_entries(L, list.count, list.entry);
    lua_setfield(L, -2, "entries");
    lua_setfield(L, -2, key);
}

static void set_cones(lua_State *L, const problem *p)
{
    if (!p->cones) return;
    lua_createtable(L, p->cones, 0);
    for (int l = 0; l < p->cones; l++) {
        lua_createtable(L, 0, 3);
        set_integer(L, "first", p->cone[l].first + 1);
        set_integer(L, "size", p->cone[l].size);
        set_boolean(L, "rotated", p->cone[l].rotated);
        lua_rawseti(L, -2, l + 1);
    }
    lua_setfield(L, -2, "cones");
}

static void set_products(lua_State *L, const problem *p)
{
    if (!p->products) return;
    lua_createtable(L, p->products, 0);
    for (int k = 0; k < p->products; k++) {
        quadratic_term t = p->product[k];
        const int place[] = {t.row, t.i, t.j};
        lua_createtable(L, 4, 0);
        for (int at = 0; at < 3; at++) {
            lua_pushinteger(L, place[at] + 1);
            lua_rawseti(L, -2, at + 1);
        }
        lua_pushnumber(L, t.value);
        lua_rawseti(L, -2, 4);
        lua_rawseti(L, -2, k + 1);
    }
    lua_setfield(L, -2, "products");
}

/* program_name(program, k): the name of column k, or past the columns, of a row. */
static int program_name(lua_State *L)
{
    const problem *p = read_program(L, 1);
    int k = read_integer(L, 2, 1, p->n + p->m) - 1;
    lua_pushstring(L, problem_name(bind_scratch(L), p, k));
    return 1;
}

/* Those of the columns, and those of the rows. */
static int program_names(lua_State *L)
{
    const problem *p = read_program(L, 1);
    arena *mem = bind_scratch(L);
    lua_createtable(L, p->n, 0);
    lua_createtable(L, p->m, 0);
    for (int k = 0; k < p->n + p->m; k++) {
        lua_pushstring(L, problem_name(mem, p, k));
        lua_rawseti(L, k < p->n ? -3 : -2, k < p->n ? k + 1 : k - p->n + 1);
    }
    return 2;
}

/* A specification from which `program` would build the same problem, but for its names. */
static int program_data(lua_State *L)
{
    const problem *p = read_program(L, 1);
    arena *mem = bind_scratch(L);
    if (p->disjunctions) p = disjunctions_stated(mem, p);
    lua_newtable(L);
    set_vector(L, "c", p->n, p->c);
    set_number(L, "constant", p->c0);
    set_boolean(L, "maximize", p->maximize);
    set_entries(L, mem, "A", p->A);
    set_entries(L, mem, "Q", p->Q);
    set_vector(L, "lower", p->n, p->lower);
    set_vector(L, "upper", p->n, p->upper);
    set_vector(L, "row_lower", p->m, p->lower + p->n);
    set_vector(L, "row_upper", p->m, p->upper + p->n);
    set_booleans(L, "integer", p->n, p->integer);
    set_cones(L, p);
    set_products(L, p);
    set_disjunctions(L, mem, p);
    return 1;
}

const luaL_Reg SPEC_FUNCTIONS[] = {{"program", new_program},
                                   {"program_name", program_name},
                                   {"program_names", program_names},
                                   {"program_data", program_data},
                                   {0}};
