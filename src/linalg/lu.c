/* Forrest and Tomlin's update. After k updates R_k ⋯ R_1 L⁻¹ B = U.

   Replacing column r of B puts a spike into column r of U. Move that row and column to the end
   of the order, and U is triangular again but for row r, which one more row operation R clears.
   The spike is a by-product of solving for the entering column, and R of solving for row r of
   the inverse; a simplex pivot needs both anyway. */
#include "linalg/lu.h"

#include <math.h>

#include "linalg/markowitz.h"
#include "linalg/triangle.h"
#include "linalg/vector.h"

/* Each row of U has room for this many spike entries before it must move. */
enum { SPARE = 4 };

/* With fewer rows than this, no way of solving is much faster than another. */
enum { FEW_ROWS = 100, TURNS = 32 };

struct lu {
    int m, updates, entries, growth;
    markowitz *elimination;
    factors f;  /* its order has m + updates places, with m in those that were vacated */
    int *place; /* of each row in that order */
    line_pool L_rows, U_rows;
    int *L_order, *L_rows_order; /* the lines that are not empty, the last to be used first */
    int L_count, L_rows_count, L_entries;
    line_pool R;                        /* update k adds line k, times x, to x[R_row[k]] */
    int R_row[LU_MAX_UPDATES], R_count; /* an update that adds nothing is not kept */
    line_pool saved;                    /* the two by-products */
    search_stack room;

    bool plain;
    flat_triangle flat_L[2];     /* L and Lᵀ, made when first wanted */
    flat_triangle flat[2];       /* U and Uᵀ without the spikes, made when first wanted */
    double held[LU_MAX_UPDATES]; /* the spikes' unknowns, which those would spoil */
    double spread;               /* unknowns that lu_solve_for needed, for each one wanted */
    unsigned turn;
};

enum { SPIKE, INVERSE_ROW };

lu *lu_new(arena *mem, int m)
{
    lu *F = NEW(mem, lu, 1);
    F->m = m;
    F->elimination = markowitz_new(mem, m);
    F->f.L = pool_new(mem, m);
    F->f.U = pool_new(mem, m);
    F->f.diagonal = vector_new(mem, m);
    F->f.order = NEW(mem, int, m + LU_MAX_UPDATES);
    F->f.source = NEW(mem, int, m);
    F->place = NEW(mem, int, m);
    F->L_rows = pool_new(mem, m);
    F->U_rows = pool_new(mem, m);
    F->L_order = NEW(mem, int, m);
    F->L_rows_order = NEW(mem, int, m);
    F->R = pool_new(mem, LU_MAX_UPDATES);
    F->saved = pool_new(mem, 2);
    pool_open(&F->saved, SPIKE, m);
    pool_open(&F->saved, INVERSE_ROW, m);
    F->room =
        (search_stack){NEW(mem, int, m), NEW(mem, int, m), NEW(mem, int, m), NEW(mem, bool, m)};
    for (int k = 0; k < 2; k++) {
        F->flat[k] = (flat_triangle){mem, .start = NEW(mem, int, m), .end = NEW(mem, int, m)};
        F->flat_L[k] = (flat_triangle){mem, .start = NEW(mem, int, m), .end = NEW(mem, int, m)};
    }
    F->plain = m < FEW_ROWS;
    return F;
}

void lu_keep_plain(lu *F)
{
    F->plain = true;
}

const int *lu_factor(lu *F, int count, const column *given, double threshold)
{
    int m = F->m;
    markowitz_factor(F->elimination, count, given, threshold, &F->f);
    pool_transpose(m, &F->f.L, 0, &F->L_rows);
    pool_transpose(m, &F->f.U, SPARE, &F->U_rows);
    F->entries = m;
    F->flat[0].made = F->flat[1].made = F->flat_L[0].made = F->flat_L[1].made = false;
    F->R_count = 0;
    F->updates = F->growth = F->R.used = F->L_count = F->L_rows_count = F->L_entries = 0;
    for (int l = 0; l < m; l++) {
        int i = F->f.order[l], mirrored = F->f.order[m - 1 - l];
        F->place[i] = l;
        F->entries += F->f.L.line[i].count + F->f.U.line[i].count;
        F->L_entries += F->f.L.line[i].count;
        if (F->f.L.line[mirrored].count) F->L_order[F->L_count++] = mirrored;
        if (F->L_rows.line[i].count) F->L_rows_order[F->L_rows_count++] = i;
    }
    return F->f.source;
}

static void save(lu *F, int which, const indexed *x)
{
    F->saved.line[which].count = 0;
    for (int l = 0; l < x->count; l++)
        pool_append(&F->saved, which, x->index[l], x->value[x->index[l]]);
}

static triangle lower(lu *F, bool transposed)
{
    const line_pool *lines = transposed ? &F->L_rows : &F->f.L;
    const int *order = transposed ? F->L_rows_order : F->L_order;
    int count = transposed ? F->L_rows_count : F->L_count;
    return (triangle){lines, NULL, order, count, true, F->L_entries};
}

/* The spikes count for less than their entries, being long and so quick to work through. */
static triangle upper(lu *F, bool transposed)
{
    const line_pool *lines = transposed ? &F->U_rows : &F->f.U;
    int count = F->m + F->updates, nonzeros = F->entries - F->m - F->L_entries + F->growth / 3;
    return (triangle){lines, F->f.diagonal, F->f.order, count, !transposed, nonzeros};
}

/* ---- Solving with a triangle as a flat list. U's spikes are long, so they stay apart. */

static bool flat_may_pay(const lu *F)
{
    return !F->plain && F->updates > 0; /* new factors may serve only a few solves */
}

static double flat_cycles(const lu *F, int gathered)
{
    return CYCLES_PER_STEP * (F->entries - F->m - F->L_entries + (double)gathered) + F->growth;
}

/* Leaves each unknown multiplied by its diagonal entry, and unlisted. For Uᵀ, the spikes'
 * unknowns are zero, and their right-hand sides are held. */
static void solve_flat(lu *F, bool transposed, indexed *x)
{
    const int *spike = F->f.order + F->m;
    double *value = x->value;
    flat_triangle *flat = &F->flat[transposed];
    triangle U = upper(F, transposed);
    U.count = F->m;
    if (!flat->made) flat_make(flat, U, F->m, F->place);
    for (int k = F->updates - 1; k >= 0; k--) {
        double t = F->held[k] = value[spike[k]];
        if (!transposed && fabs(t) > x->tiny)
            column_add(pool_at(&F->f.U, spike[k]), -t / F->f.diagonal[spike[k]], value);
    }
    flat_solve(flat, value);
    for (int k = 0; k < F->updates; k++)
        value[spike[k]] = transposed ? 0 : F->held[k];
}

static void divide_by_diagonal(const lu *F, const indexed *places, double *value)
{
    for (int l = 0; l < places->count; l++)
        value[places->index[l]] /= F->f.diagonal[places->index[l]];
}

static void solve_upper(lu *F, bool transposed, indexed *x, double *density)
{
    triangle U = upper(F, transposed);
    if (!flat_may_pay(F) || triangle_cycles(U, F->m, *density) < flat_cycles(F, F->m / 3)) {
        triangle_solve(U, &F->room, x, density);
        return;
    }
    solve_flat(F, transposed, x);
    indexed_gather(x);
    divide_by_diagonal(F, x, x->value);
    for (int k = 0; transposed && k < F->updates; k++) {
        int i = F->f.order[F->m + k];
        double rest = i == F->m ? 0 : F->held[k] - column_dot(pool_at(&F->f.U, i), x->value);
        if (fabs(rest) > x->tiny) indexed_add(x, i, rest / F->f.diagonal[i]);
    }
    *density += RECENT * (indexed_share(x) - *density);
}

/* L has no spikes, and does not change. */
static void solve_with_L(lu *F, bool transposed, indexed *x, double *density)
{
    triangle L = lower(F, transposed);
    flat_triangle *flat = &F->flat_L[transposed];
    double cycles = triangle_cycles(L, F->m, larger(*density, indexed_share(x)));
    if (!flat_may_pay(F) || cycles < CYCLES_PER_STEP * (F->L_entries + F->m / 3.0)) {
        triangle_solve(L, &F->room, x, density);
        return;
    }
    if (!flat->made) flat_make(flat, L, F->m, NULL);
    flat_solve(flat, x->value);
    indexed_gather(x);
    *density += RECENT * (indexed_share(x) - *density);
}

/* ---- Solving with B */

static void solve_lower(lu *F, indexed *x)
{
    solve_with_L(F, false, x, &x->density[0]);
    for (int k = 0; k < F->R_count; k++) {
        double sum = column_dot(pool_at(&F->R, k), x->value);
        if (sum != 0) indexed_add(x, F->R_row[k], sum);
    }
}

static void solve(lu *F, bool entering, indexed *x)
{
    solve_lower(F, x);
    if (entering) save(F, SPIKE, x);
    solve_upper(F, false, x, &x->density[1]);
}

static void solve_transposed(lu *F, bool leaving, indexed *x)
{
    solve_upper(F, true, x, &x->density[0]);
    if (leaving) save(F, INVERSE_ROW, x);
    for (int k = F->R_count - 1; k >= 0; k--) {
        double t = x->value[F->R_row[k]];
        if (t != 0) indexed_add_column(x, t, pool_at(&F->R, k));
    }
    solve_with_L(F, true, x, &x->density[1]);
}

/* The cheapest of three ways. The two whose costs are learnt from use each get a turn now and
 * then. */
void lu_solve_for(lu *F, const indexed *wanted, indexed *x)
{
    solve_lower(F, x);
    unsigned turn = F->turn++ % TURNS;
    double whole = triangle_cycles(upper(F, false), F->m, x->density[1]),
           flat = flat_cycles(F, F->m / 8);
    double part = CYCLES_TO_SEARCH * F->spread * wanted->count;
    if (!F->plain && turn != 1 && (turn == 0 || part < smaller(whole, flat))) {
        int needed = triangle_solve_for(&F->U_rows, F->f.diagonal, &F->room, wanted, x);
        F->spread += (turn == 0 ? 0.5 : RECENT) * (needed / (wanted->count + 1.0) - F->spread);
    } else if (F->plain || turn == 1 || whole < flat) {
        triangle_solve(upper(F, false), &F->room, x, &x->density[1]);
    } else {
        solve_flat(F, false, x);
        divide_by_diagonal(F, wanted, x->value);
        x->count = x->size;
    }
}

void lu_solve(lu *F, indexed *x)
{
    solve(F, false, x);
}

void lu_solve_transposed(lu *F, indexed *x)
{
    solve_transposed(F, false, x);
}

void lu_solve_entering(lu *F, column a, indexed *w)
{
    indexed_clear(w);
    indexed_add_column(w, 1, a);
    solve(F, true, w);
}

void lu_solve_leaving(lu *F, int r, indexed *rho)
{
    indexed_clear(rho);
    indexed_add(rho, r, 1);
    solve_transposed(F, true, rho);
}

/* Empties line r, and takes its entries out of the copy that runs the other way. */
static int remove_line(line_pool *a, line_pool *across, int r)
{
    column line = pool_at(a, r);
    for (int k = 0; k < line.count; k++)
        pool_remove(across, line.row[k], r);
    a->line[r].count = 0;
    return line.count;
}

void lu_update(lu *F, int r, double w_r)
{
    factors *f = &F->f;
    column spike = pool_at(&F->saved, SPIKE), row = pool_at(&F->saved, INVERSE_ROW);
    F->growth -= remove_line(&f->U, &F->U_rows, r);
    F->growth -= remove_line(&F->U_rows, &f->U, r);

    pool_open(&f->U, r, spike.count);
    for (int k = 0; k < spike.count; k++) {
        if (spike.row[k] == r || spike.value[k] == CANCELLED) continue;
        pool_append(&f->U, r, spike.row[k], spike.value[k]);
        pool_append(&F->U_rows, spike.row[k], r, spike.value[k]);
    }
    pool_open(&F->R, F->R_count, row.count);
    for (int k = 0; k < row.count; k++)
        if (row.row[k] != r)
            pool_append(&F->R, F->R_count, row.row[k], f->diagonal[r] * row.value[k]);
    F->growth += f->U.line[r].count + F->R.line[F->R_count].count;
    F->R_row[F->R_count] = r;
    F->R_count += F->R.line[F->R_count].count > 0;
    for (int k = 0; k < 2; k++)
        if (F->flat[k].made && F->place[r] < F->m) flat_remove_line(&F->flat[k], r);

    f->diagonal[r] *= w_r;
    f->order[F->place[r]] = F->m;
    F->place[r] = F->m + F->updates++;
    f->order[F->place[r]] = r;
}

int lu_updates(const lu *F)
{
    return F->updates;
}

int lu_entries(const lu *F)
{
    return F->entries + F->growth;
}

int lu_growth(const lu *F)
{
    return F->growth;
}
