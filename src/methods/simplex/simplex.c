#include "methods/simplex/simplex.h"

#include <float.h>

#include "methods/shared/workspace.h"
#include "methods/simplex/pricing.h"

/* In a scaled problem, where ordinary numbers are near 1. The first two are where a run starts:
   they are tightened if the answer needs it. */
static const double PRIMAL_TOLERANCE = 1e-8, DUAL_TOLERANCE = 1e-8, PIVOT_TOLERANCE = 1e-9;

/* An entry of the tableau this small is rounding error. */
static const double DROP_TOLERANCE = 1e-14;

/* The share of its terms by which rounding can move a reduced cost. */
static const double REDUCED_COST_NOISE = 16 * DBL_EPSILON;

/* A value this large would swamp the others. Such a bound usually stands for "none". */
#define HUGE_BOUND 1e9

static const simplex_options USUAL = {steepest_edge_rule, .perturbs = true,
                                      .huge_bound = HUGE_BOUND};
static const simplex_options TEXTBOOK = {dantzig_rule, .plain_ratios = true,
                                         .huge_bound = INFINITY};

simplex *simplex_new(task *t, const problem *p)
{
    arena *mem = t->mem;
    int m = p->m, all = p->n + m;
    simplex *s = NEW(mem, simplex, 1);
    *s = (simplex){t, p, m, p->n,
                   .tolerance = {PRIMAL_TOLERANCE, DUAL_TOLERANCE, PIVOT_TOLERANCE}};
    s->options = t->settings->textbook ? TEXTBOOK : USUAL;

    NEW_VECTORS(mem, all, &s->z, &s->d, &s->ray, &s->lower, &s->upper, &s->cost,
                &s->weights.of);
    s->y = vector_new(mem, m);
    s->stands = NEW(mem, standing, all);
    s->freedom = NEW(mem, unsigned char, all);
    s->weights.reference = NEW(mem, bool, all);
    s->B = basis_new(mem, p->A);
    if (t->settings->textbook) lu_keep_plain(s->B.F);
    if (!matrix_is_dense(p->A)) s->rows = matrix_transpose(mem, p->A);
    s->edge = indexed_new(mem, m, DROP_TOLERANCE);
    s->rho = indexed_new(mem, m, DROP_TOLERANCE);
    s->work = indexed_new(mem, m, DROP_TOLERANCE);
    s->shift = indexed_new(mem, m, DROP_TOLERANCE);
    s->row = indexed_new(mem, all, DROP_TOLERANCE);
    s->candidates = shortlist_new(mem, all);
    s->stops.mem = mem;

    for (int j = 0; j < p->n; j++)
        s->stands[j] = p->lower[j] > -s->options.huge_bound  ? AT_LOWER
                       : p->upper[j] < s->options.huge_bound ? AT_UPPER
                                                             : AT_ZERO;
    return s;
}

void simplex_start(simplex *s, const standing *start)
{
    for (int k = 0; k < s->n + s->m; k++)
        s->stands[k] = start[k];
    s->B.factored = false;
    s->weights.kind = NO_WEIGHTS;
}

void simplex_place(simplex *s, int k, standing where)
{
    double lower = s->lower[k], upper = s->upper[k];
    if (where == AT_ZERO && !(lower < -HUGE_BOUND && upper > HUGE_BOUND))
        where = fabs(lower) <= fabs(upper) ? AT_LOWER : AT_UPPER;
    if (where == AT_LOWER && isinf(lower)) where = AT_UPPER;
    if (where == AT_UPPER && isinf(upper)) where = isinf(lower) ? AT_ZERO : AT_LOWER;

    double value = where == AT_LOWER ? lower : where == AT_UPPER ? upper : 0;
    s->stands[k] = where;
    s->z[k] = value;
    s->freedom[k] = (value < upper ? RISES : 0) | (value > lower ? FALLS : 0);
}

static void place_all(simplex *s)
{
    for (int k = 0; k < s->n + s->m; k++)
        if (s->stands[k] == BASIC)
            s->freedom[k] = 0;
        else
            simplex_place(s, k, s->stands[k]);
}

void simplex_load_bounds(simplex *s)
{
    vector_copy(s->n + s->m, s->p->lower, s->lower);
    vector_copy(s->n + s->m, s->p->upper, s->upper);
    place_all(s);
}

void simplex_load_costs(simplex *s)
{
    vector_copy(s->n, s->p->c, s->cost);
    vector_fill(s->m, 0, s->cost + s->n);
}

bool simplex_factor(simplex *s)
{
    if (s->B.factored && lu_updates(s->B.F) == 0) return true;
    if (basis_factor(&s->B, s->stands)) return true;
    place_all(s);
    s->weights.kind = NO_WEIGHTS;
    return false;
}

void simplex_compute_values(simplex *s)
{
    basis_values(&s->B, s->z);
}

double simplex_cost_terms(const simplex *s, int k)
{
    column a = basis_column(&s->B, k);
    double terms = fabs(s->cost[k]);
    for (int l = 0; l < a.count; l++)
        terms += fabs(a.value[l] * s->y[a.row[l]]);
    return terms;
}

void simplex_compute_prices(simplex *s)
{
    basis_multipliers(&s->B, s->cost, s->y);
    vector_copy(s->n + s->m, s->cost, s->d);
    matrix_add_transposed_times(s->p->A, -1, s->y, s->d);
    vector_add(s->m, 1, s->y, s->d + s->n);
    for (int k = 0; k < s->n + s->m; k++) {
        double wrong = simplex_descent(s, k);
        bool is_noise = wrong > 0 && wrong <= REDUCED_COST_NOISE * simplex_cost_terms(s, k);
        if (s->stands[k] == BASIC || is_noise) s->d[k] = 0;
    }
}

void simplex_visit(simplex *s, const standing *stands)
{
    simplex_start(s, stands);
    simplex_load_bounds(s);
    simplex_load_costs(s);
    simplex_factor(s);
    simplex_compute_values(s);
    simplex_compute_prices(s);
}

int simplex_list(const simplex *s, standing where, int *list)
{
    int count = 0;
    for (int k = 0; k < s->n + s->m; k++)
        if (s->stands[k] == where) list[count++] = k;
    return count;
}
