/* Gauss–Jordan elimination on [A S | b], where S holds the slacks' signs, with [cᵀ 0 | −c0]
   as one more row. */
#include "exact/tableau.h"

#include <string.h>

enum { RESULT, VALUE, TERM, FACTOR, TEMPORARIES };

static int width(const tableau *t)
{
    return t->p->n + t->p->m + 1;
}

static mpq_ptr cell(const tableau *t, int i, int k)
{
    return t->cell[i * width(t) + k];
}

static tableau *allocate(arena *mem, const rational *r)
{
    const problem *p = r->p;
    tableau *t = NEW(mem, tableau, 1);
    *t = (tableau){p, NEW(mem, int, p->m), NEW(mem, standing, p->n + p->m), r};
    t->cell = fractions_new(mem, ((size_t)p->m + 1) * (size_t)width(t));
    t->temporary = fractions_new(mem, TEMPORARIES);
    return t;
}

static bool counts_down(const problem *p, int k)
{
    return k >= p->n && isfinite(p->upper[k]);
}

/* The variable's value when its column or row has this one. NULL stands for zero. */
static mpq_ptr measure(const tableau *t, int k, mpq_srcptr value, mpq_ptr to)
{
    bool down = counts_down(t->p, k);
    mpq_srcptr origin = k < t->p->n ? NULL : rational_bound(t->r, k, down ? 1 : -1);
    mpq_set_ui(to, 0, 1);
    if (value) mpq_set(to, value);
    if (origin) mpq_sub(to, to, origin);
    if (down) mpq_neg(to, to);
    return to;
}

void tableau_check(arena *mem, const problem *p)
{
    if (p->Q) fail(mem, "only a linear program has a tableau, and this one is quadratic");
    if (p->m > TABLEAU_MAX_ROWS || (p->m + 1.0) * (p->n + p->m + 1.0) > TABLEAU_MAX_ENTRIES)
        fail(mem,
             "a tableau may have %d rows and %d entries, and this would be %d by %d; "
             "use a smaller program",
             TABLEAU_MAX_ROWS, TABLEAU_MAX_ENTRIES, p->m, p->n + p->m);
}

tableau *tableau_new(arena *mem, const rational *r)
{
    const problem *p = r->p;
    tableau_check(mem, p);
    if (rational_crossed(r) != NONE)
        fail(mem, "there is no tableau, because the lower bound of %s is above its upper bound",
             problem_name(mem, p, rational_crossed(r)));

    tableau *t = allocate(mem, r);
    for (int j = 0; j < p->n; j++) {
        rational_column a = rational_column_at(r, j);
        for (int l = 0; l < a.count; l++)
            (counts_down(p, p->n + a.row[l]) ? mpq_set : mpq_neg)(cell(t, a.row[l], j),
                                                                  a.value[l]);
        mpq_set(cell(t, p->m, j), r->c[j]);
        t->stands[j] = AT_ZERO;
    }
    for (int i = 0; i < p->m; i++) {
        int k = t->head[i] = p->n + i;
        mpq_set_ui(cell(t, i, k), 1, 1);
        measure(t, k, NULL, cell(t, i, width(t) - 1));
    }
    mpq_neg(cell(t, p->m, width(t) - 1), r->c0);
    return t;
}

tableau *tableau_clone(arena *mem, const tableau *t)
{
    const problem *p = t->p;
    tableau *copy = allocate(mem, t->r);
    memcpy(copy->head, t->head, (size_t)p->m * sizeof *t->head);
    memcpy(copy->stands, t->stands, (size_t)(p->n + p->m) * sizeof *t->stands);
    for (int l = 0; l < (p->m + 1) * width(t); l++)
        mpq_set(copy->cell[l], t->cell[l]);
    return copy;
}

bool tableau_pivot(tableau *t, int r, int q)
{
    mpq_ptr factor = t->temporary[FACTOR], term = t->temporary[TERM];
    if (mpq_sgn(cell(t, r, q)) == 0) return false;
    mpq_inv(factor, cell(t, r, q));
    for (int k = 0; k < width(t); k++)
        mpq_mul(cell(t, r, k), cell(t, r, k), factor);

    for (int i = 0; i <= t->p->m; i++) {
        if (i == r || mpq_sgn(cell(t, i, q)) == 0) continue;
        mpq_set(factor, cell(t, i, q));
        for (int k = 0; k < width(t); k++)
            fraction_take_product(cell(t, i, k), factor, cell(t, r, k), term);
    }
    t->stands[t->head[r]] = AT_ZERO;
    t->stands[q] = BASIC;
    t->head[r] = q;
    return true;
}

int tableau_row_of(const tableau *t, int k)
{
    for (int i = 0; i < t->p->m; i++)
        if (t->head[i] == k) return i;
    return NONE;
}

static void sort_rows(tableau *t)
{
    for (int k = 0, i = 0; i < t->p->m; k++) {
        int from = tableau_row_of(t, k);
        if (from == NONE) continue;
        for (int l = 0; l < width(t); l++)
            mpq_swap(cell(t, i, l), cell(t, from, l));
        t->head[from] = t->head[i];
        t->head[i++] = k;
    }
}

void tableau_set_basis(arena *mem, tableau *t, const standing *stands)
{
    int m = t->p->m, all = t->p->n + m, count = 0;
    for (int k = 0; k < all; k++)
        count += stands[k] == BASIC;
    if (count != m)
        fail(mem, "a basis needs one basic variable for each row: %d, not %d", m, count);

    for (int q = 0; q < all; q++) {
        if (stands[q] != BASIC || t->stands[q] == BASIC) continue;
        int r = 0;
        while (r < m && (stands[t->head[r]] == BASIC || !tableau_pivot(t, r, q)))
            r++;
        if (r == m)
            fail(mem,
                 "that is not a basis: the column of %s depends on the other basic columns",
                 problem_name(mem, t->p, q));
    }
    memcpy(t->stands, stands, (size_t)all * sizeof *stands);
    sort_rows(t);
}

mpq_srcptr tableau_entry(const tableau *t, int i, int k)
{
    return cell(t, i, k);
}

mpq_srcptr tableau_bound(const tableau *t, int k, int side)
{
    mpq_srcptr bound = rational_bound(t->r, k, counts_down(t->p, k) ? -side : side);
    return bound ? measure(t, k, bound, t->temporary[RESULT]) : NULL;
}

static mpq_ptr resting_value(const tableau *t, int k)
{
    mpq_srcptr bound = rational_bound(t->r, k, t->stands[k] == AT_UPPER ? 1 : -1);
    return measure(t, k, t->stands[k] == AT_ZERO ? NULL : bound, t->temporary[VALUE]);
}

/* The constant of row i, less its nonbasic terms. */
static mpq_ptr solve_row(const tableau *t, int i)
{
    mpq_ptr result = t->temporary[RESULT];
    mpq_set(result, cell(t, i, width(t) - 1));
    for (int k = 0; k < width(t) - 1; k++)
        if (t->stands[k] != BASIC)
            fraction_take_product(result, cell(t, i, k), resting_value(t, k),
                                  t->temporary[TERM]);
    return result;
}

mpq_srcptr tableau_value(const tableau *t, int k)
{
    return t->stands[k] == BASIC ? solve_row(t, tableau_row_of(t, k)) : resting_value(t, k);
}

mpq_srcptr tableau_objective(const tableau *t)
{
    mpq_ptr result = solve_row(t, t->p->m);
    mpq_neg(result, result);
    return result;
}
