#include "exact/rational.h"

#include "base/number.h"

rational *rational_new(arena *mem, const problem *p, const matrix *pattern)
{
    if (p->Q)
        fail(mem, "only a linear program can be held in fractions, and this is quadratic");
    size_t all = (size_t)p->n + (size_t)p->m;
    rational *r = NEW(mem, rational, 1);
    *r = (rational){p, pattern, fractions_new(mem, matrix_entries(pattern))};
    r->c = fractions_new(mem, all);
    r->lower = fractions_new(mem, all);
    r->upper = fractions_new(mem, all);
    r->c0 = *fractions_new(mem, 1);
    r->minus_one = fractions_new(mem, 1);
    mpq_set_si(*r->minus_one, -1, 1);
    r->rows = NEW(mem, int, p->m);
    for (int i = 0; i < p->m; i++)
        r->rows[i] = i;
    return r;
}

static void read_doubles(arena *mem, size_t count, const double *x, mpq_t *to)
{
    char text[NUMBER_ROOM];
    for (size_t l = 0; l < count; l++)
        if (x[l] != 0 && isfinite(x[l]))
            fraction_read_decimal(mem, number_format(x[l], text), to[l]);
}

rational *rational_of(arena *mem, const problem *p)
{
    problem_check(mem, p);
    rational *r = rational_new(mem, p, p->A);
    size_t all = (size_t)p->n + (size_t)p->m;
    read_doubles(mem, matrix_entries(p->A), p->A->value, r->A);
    read_doubles(mem, (size_t)p->n, p->c, r->c);
    read_doubles(mem, all, p->lower, r->lower);
    read_doubles(mem, all, p->upper, r->upper);
    read_doubles(mem, 1, &p->c0, (mpq_t *)r->c0);
    return r;
}

rational_column rational_column_at(const rational *r, int k)
{
    if (k >= r->p->n) return (rational_column){1, r->rows + (k - r->p->n), r->minus_one};
    column a = matrix_column(r->pattern, k);
    return (rational_column){a.count, a.row, r->A + matrix_offset(r->pattern, k)};
}

int rational_violation(const rational *r, int k, mpq_srcptr value)
{
    mpq_srcptr lower = rational_bound(r, k, -1), upper = rational_bound(r, k, 1);
    if (upper && mpq_cmp(value, upper) > 0) return 1;
    return lower && mpq_cmp(value, lower) < 0 ? -1 : 0;
}

int rational_crossed(const rational *r)
{
    for (int k = 0; k < r->p->n + r->p->m; k++)
        if (rational_bound(r, k, -1) && rational_violation(r, k, r->lower[k])) return k;
    return NONE;
}

void rational_objective(arena *mem, const rational *r, mpq_t *x, mpq_ptr objective)
{
    mpq_ptr term = *fractions_new(mem, 1);
    mpq_neg(objective, r->c0);
    for (int j = 0; j < r->p->n; j++)
        fraction_take_product(objective, r->c[j], x[j], term);
    mpq_neg(objective, objective);
}

/* ---- The judge */

/* z = (x, Ax) */
static mpq_t *values(arena *mem, const rational *r, mpq_t *x)
{
    int n = r->p->n, all = n + r->p->m;
    mpq_t *z = fractions_new(mem, (size_t)all + 1);
    for (int j = 0; j < n; j++) {
        rational_column a = rational_column_at(r, j);
        mpq_set(z[j], x[j]);
        for (int l = 0; l < a.count; l++)
            fraction_take_product(z[n + a.row[l]], a.value[l], x[j], z[all]);
    }
    for (int k = n; k < all; k++)
        mpq_neg(z[k], z[k]);
    return z;
}

/* d = (c − Aᵀy, y), with or without c */
static mpq_t *prices(arena *mem, const rational *r, bool costs, mpq_t *y)
{
    int all = r->p->n + r->p->m;
    mpq_t *d = fractions_new(mem, (size_t)all + 1);
    for (int k = 0; k < all; k++) {
        rational_column a = rational_column_at(r, k);
        if (costs) mpq_set(d[k], r->c[k]);
        for (int l = 0; l < a.count; l++)
            fraction_take_product(d[k], a.value[l], y[a.row[l]], d[all]);
    }
    return d;
}

static bool within_bounds(const rational *r, mpq_t *z)
{
    for (int k = 0; k < r->p->n + r->p->m; k++)
        if (rational_violation(r, k, z[k])) return false;
    return true;
}

bool rational_is_optimal(arena *mem, const rational *r, mpq_t *x, mpq_t *y)
{
    mpq_t *z = values(mem, r, x), *d = prices(mem, r, true, y);
    for (int k = 0; k < r->p->n + r->p->m; k++) {
        int downhill = r->p->maximize ? mpq_sgn(d[k]) : -mpq_sgn(d[k]);
        mpq_srcptr bound = rational_bound(r, k, downhill);
        if (downhill && !(bound && mpq_equal(z[k], bound))) return false;
    }
    return within_bounds(r, z);
}

bool rational_is_infeasible(arena *mem, const rational *r, mpq_t *y)
{
    if (rational_crossed(r) != NONE) return true;
    mpq_t *d = prices(mem, r, false, y), *less_margin = fractions_new(mem, 2);
    for (int k = 0; k < r->p->n + r->p->m; k++) {
        if (mpq_sgn(d[k]) == 0) continue;
        mpq_srcptr bound = rational_bound(r, k, -mpq_sgn(d[k]));
        if (!bound) return false;
        fraction_take_product(less_margin[0], d[k], bound, less_margin[1]);
    }
    return mpq_sgn(less_margin[0]) < 0;
}

bool rational_is_unbounded(arena *mem, const rational *r, mpq_t *x, mpq_t *ray)
{
    mpq_t *change = values(mem, r, ray);
    for (int k = 0; k < r->p->n + r->p->m; k++)
        if (mpq_sgn(change[k]) && rational_bound(r, k, mpq_sgn(change[k]))) return false;
    mpq_ptr cost = *fractions_new(mem, 1);
    rational_objective(mem, r, ray, cost);
    return problem_sense(r->p) * mpq_cmp(cost, r->c0) < 0 &&
           within_bounds(r, values(mem, r, x));
}
