/* The simplex method in fractions. Dual pivots make the basis feasible, under costs altered so
   that it starts dual feasible; then primal pivots make it optimal under the true costs. A
   basis that was right already needs neither, and costs one factorisation and two solves. */
#include "exact/exact.h"

#include "exact/exact_walk.h"

/* After this many steps of length zero in a row, Bland's rule takes over until one is longer.
 */
enum { STALL = 30 };

/* ---- The ratio test */

/* The ratio test so far: the least ratio is in s->least. */
typedef struct {
    int k;
    double rate;
} stop;

/* Enters |s->ratio / rate| for z_k. A tie goes to the larger rate, or to the lower index. */
static void compete(walk *s, stop *first, int k, mpq_srcptr rate)
{
    mpq_div(s->ratio, s->ratio, rate);
    mpq_abs(s->ratio, s->ratio);
    double size = s->degenerate < STALL ? fabs(mpq_get_d(rate)) : -k;
    int order = first->k == NONE ? -1 : mpq_cmp(s->ratio, s->least);
    if (order > 0 || (order == 0 && size <= first->rate)) return;
    mpq_swap(s->ratio, s->least);
    *first = (stop){k, size};
}

/* Counts a pivot, if there is still time for it. */
static bool may_pivot(walk *s)
{
    if (!budget_has_time(s->B.budget)) return false;
    s->degenerate = mpq_sgn(s->least) ? 0 : s->degenerate + 1;
    s->suspicion = NULL;
    s->pivots++;
    return true;
}

/* ---- Pricing. A flaw is the size of what is wrong with a variable, or −1 if nothing is. */

static double violation(walk *s, int k)
{
    int side = s->stands[k] == BASIC ? rational_violation(s->r, k, s->z[k]) : 0;
    if (!side) return -1;
    mpq_sub(s->term, s->z[k], rational_bound(s->r, k, side));
    return fabs(mpq_get_d(s->term));
}

static double descent(walk *s, int k)
{
    return walk_can_move(s, k, -mpq_sgn(s->d[k])) ? fabs(mpq_get_d(s->d[k])) : -1;
}

static int choose(walk *s, double flaw(walk *, int))
{
    int best = NONE;
    double most = -1, most_suspect = 0;
    for (int k = 0; k < s->n + s->m; k++) {
        double size = flaw(s, k), suspect = s->suspicion ? fabs(s->suspicion[k]) : 0;
        if (size < 0) continue;
        if (s->degenerate >= STALL) return k;
        if (suspect < most_suspect || (suspect == most_suspect && size <= most)) continue;
        best = k;
        most = size;
        most_suspect = suspect;
    }
    return best;
}

/* ---- The two methods. */

/* Whether z_k could reach its bound if every nonbasic variable in its row did all it can. */
static bool can_mend(walk *s, int k, int side)
{
    mpq_ptr excess = s->least;
    mpq_sub(excess, s->z[k], rational_bound(s->r, k, side));
    for (int j = 0; j < s->n + s->m; j++) {
        int way = side * mpq_sgn(s->alpha[j]);
        if (!walk_can_move(s, j, way)) continue;
        if (!rational_bound(s->r, j, way)) return true;
        mpq_sub(s->ratio, rational_bound(s->r, j, way), s->z[j]);
        fraction_take_product(excess, s->alpha[j], s->ratio, s->term);
    }
    return mpq_sgn(excess) != side;
}

static status dual_step(walk *s)
{
    int k = s->last = choose(s, violation);
    if (k == NONE) return OPTIMAL;
    int r = walk_row_of(s, k), side = rational_violation(s->r, k, s->z[k]);
    walk_find_row(s, r);
    if (!can_mend(s, k, side)) return INFEASIBLE;
    stop first = {NONE};
    for (int j = 0; j < s->n + s->m; j++) {
        if (!walk_can_move(s, j, side * mpq_sgn(s->alpha[j]))) continue;
        mpq_set(s->ratio, s->d[j]);
        compete(s, &first, j, s->alpha[j]);
    }
    walk_find_column(s, first.k);
    if (may_pivot(s)) walk_exchange(s, r, first.k, side);
    return RUNNING;
}

static status primal_step(walk *s)
{
    int q = s->last = choose(s, descent);
    if (q == NONE) return OPTIMAL;
    int way = -mpq_sgn(s->d[q]);
    walk_find_column(s, q);
    stop first = {NONE};
    for (int i = -1; i < s->m; i++) { /* z_q itself, and then the basic variables */
        int k = i < 0 ? q : s->B.head[i];
        mpq_srcptr rate = i < 0 ? *s->r->minus_one : s->w[i];
        mpq_srcptr ahead = rational_bound(s->r, k, -way * mpq_sgn(rate));
        if (!ahead || !mpq_sgn(rate)) continue;
        mpq_sub(s->ratio, ahead, s->z[k]);
        compete(s, &first, k, rate);
    }
    if (first.k == NONE) return UNBOUNDED;
    int r = first.k == q ? NONE : walk_row_of(s, first.k);
    if (r != NONE) walk_find_row(s, r);
    if (!may_pivot(s)) return RUNNING;
    if (r != NONE) {
        walk_exchange(s, r, q, -way * mpq_sgn(s->w[r]));
    } else {
        if (way < 0) mpq_neg(s->least, s->least);
        walk_advance(s, q, s->least);
        walk_place(s, q, way);
    }
    return RUNNING;
}

static status run(walk *s, status step(walk *))
{
    status verdict = RUNNING;
    s->degenerate = 0;
    while (verdict == RUNNING && budget_has_time(s->B.budget))
        verdict = step(s);
    return s->B.budget->spent ? LIMIT : verdict;
}

/* Reverses each reduced cost that has the wrong sign. With no objective to be faithful to, all
   are taken away from zero, so that the dual steps have some length. */
static void alter_costs(walk *s)
{
    bool aimless = vector_largest(s->n, s->r->p->c) == 0;
    for (int k = 0; k < s->n + s->m; k++) {
        if (aimless && s->stands[k] != BASIC) mpq_set_ui(s->d[k], 1, 1);
        if (descent(s, k) >= 0) mpq_neg(s->d[k], s->d[k]);
        if (s->stands[k] == AT_ZERO) mpq_set_ui(s->d[k], 0, 1);
    }
}

static status both_methods(walk *s)
{
    exact_basis_factor(&s->B, s->stands);
    walk_compute_values(s);
    walk_compute_prices(s);
    if (choose(s, violation) != NONE) {
        alter_costs(s);
        status verdict = run(s, dual_step);
        if (verdict != OPTIMAL) return verdict;
        walk_compute_prices(s);
    }
    return run(s, primal_step);
}

/* ---- Before and after */

/* The weight of each variable in the guess's proof. */
static double *suspects(arena *mem, const problem *p, const evidence *guess)
{
    double *weight = vector_new(mem, p->n + p->m);
    if (guess->farkas) {
        matrix_add_transposed_times(p->A, 1, guess->farkas, weight);
        vector_copy(p->m, guess->farkas, weight + p->n);
    } else if (guess->ray) {
        problem_values(p, guess->ray, weight);
    }
    return weight;
}

static bool prove_optimal(arena *mem, walk *s, exact_solution *e)
{
    e->x = s->z;
    e->y = s->d + s->n;
    for (int i = 0; s->r->p->maximize && i < s->m; i++)
        mpq_neg(e->y[i], e->y[i]);
    e->objective = s->ratio;
    rational_objective(mem, s->r, e->x, e->objective);
    return rational_is_optimal(mem, s->r, e->x, e->y);
}

/* The last row is a contradiction. The nonbasic variables in it are independent, so they can
   take any values at all: that is why no bound in it can be spared. */
static bool prove_infeasible(arena *mem, walk *s, exact_solution *e)
{
    int side = rational_violation(s->r, s->last, s->z[s->last]);
    e->farkas = s->rho;
    for (int i = 0; side > 0 && i < s->m; i++)
        mpq_neg(e->farkas[i], e->farkas[i]);
    e->blamed = NEW(mem, int, s->n + s->m);
    for (int k = 0; k < s->n + s->m; k++)
        e->blamed[k] = k == s->last ? side : side * mpq_sgn(s->alpha[k]);
    return rational_is_infeasible(mem, s->r, e->farkas);
}

static bool prove_unbounded(arena *mem, walk *s, exact_solution *e)
{
    e->x = s->z;
    e->ray = s->z = fractions_new(mem, (size_t)s->n + (size_t)s->m);
    mpq_set_si(s->ratio, -mpq_sgn(s->d[s->last]), 1);
    walk_advance(s, s->last, s->ratio);
    return rational_is_unbounded(mem, s->r, e->x, e->ray);
}

exact_solution exact_solve(arena *mem, const rational *r, const evidence *guess, budget *b)
{
    exact_solution e = {INFEASIBLE, .crossed = rational_crossed(r)};
    if (e.crossed != NONE) return e;

    walk s = walk_new(mem, r, guess->basis, b);
    s.suspicion = suspects(mem, r->p, guess);
    e.status = both_methods(&s);
    e.pivots = s.pivots;
    e.basis = s.stands;
    if (e.status == LIMIT) return e;
    bool proved = e.status == OPTIMAL      ? prove_optimal(mem, &s, &e)
                  : e.status == INFEASIBLE ? prove_infeasible(mem, &s, &e)
                                           : prove_unbounded(mem, &s, &e);
    return proved ? e : (exact_solution){UNDECIDED, s.pivots, s.stands, .crossed = NONE};
}
