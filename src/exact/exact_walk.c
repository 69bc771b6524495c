#include "exact/exact_walk.h"

walk walk_new(arena *mem, const rational *r, const standing *start, budget *b)
{
    int m = r->p->m, n = r->p->n;
    size_t all = (size_t)n + (size_t)m;
    walk s = {r, m, n, exact_basis_new(mem, r, b), NEW(mem, standing, all)};
    s.z = fractions_new(mem, all);
    s.d = fractions_new(mem, all);
    s.alpha = fractions_new(mem, all);
    s.w = fractions_new(mem, (size_t)m);
    s.rho = fractions_new(mem, (size_t)m);
    s.ratio = *fractions_new(mem, 1);
    s.least = *fractions_new(mem, 1);
    s.term = *fractions_new(mem, 1);
    for (int k = 0; k < n + m; k++)
        s.stands[k] = start ? start[k] : k < n ? AT_LOWER : BASIC;
    return s;
}

static void clear(int count, mpq_t *x)
{
    for (int l = 0; l < count; l++)
        mpq_set_ui(x[l], 0, 1);
}

/* ---- The basis's point and prices */

void walk_place(walk *s, int k, int side)
{
    if (!rational_bound(s->r, k, side)) side = -side;
    mpq_srcptr bound = rational_bound(s->r, k, side);
    s->stands[k] = !bound ? AT_ZERO : side > 0 ? AT_UPPER : AT_LOWER;
    if (bound) mpq_set(s->z[k], bound);
}

bool walk_can_move(const walk *s, int k, int side)
{
    mpq_srcptr bound = rational_bound(s->r, k, side);
    return side != 0 && s->stands[k] != BASIC && !(bound && mpq_equal(bound, s->z[k]));
}

void walk_compute_values(walk *s)
{
    clear(s->m, s->w);
    for (int k = 0; k < s->n + s->m; k++) {
        if (s->stands[k] == BASIC) continue;
        walk_place(s, k, s->stands[k] == AT_UPPER ? 1 : -1);
        rational_column a = rational_column_at(s->r, k);
        for (int l = 0; l < a.count; l++)
            fraction_take_product(s->w[a.row[l]], a.value[l], s->z[k], s->term);
    }
    exact_basis_solve(&s->B, s->w);
    for (int i = 0; i < s->m; i++)
        mpq_swap(s->z[s->B.head[i]], s->w[i]);
}

/* to = −[A −I]ᵀρ, for the nonbasic variables, and zero for the others. */
static void price(walk *s, mpq_t *to)
{
    clear(s->n + s->m, to);
    for (int k = 0; k < s->n + s->m && budget_has_time(s->B.budget); k++) {
        rational_column a = rational_column_at(s->r, k);
        for (int l = 0; s->stands[k] != BASIC && l < a.count; l++)
            fraction_take_product(to[k], a.value[l], s->rho[a.row[l]], s->term);
        exact_basis_charge(&s->B, a.count, to[k]);
    }
}

void walk_compute_prices(walk *s)
{
    for (int i = 0; i < s->m; i++)
        mpq_set(s->rho[i], s->r->c[s->B.head[i]]);
    exact_basis_solve_transposed(&s->B, s->rho);
    price(s, s->d);
    for (int k = 0; k < s->n + s->m; k++) {
        if (s->stands[k] != BASIC) mpq_add(s->d[k], s->d[k], s->r->c[k]);
        if (s->r->p->maximize) mpq_neg(s->d[k], s->d[k]);
    }
}

/* ---- The parts of a pivot */

void walk_find_column(walk *s, int q)
{
    rational_column a = rational_column_at(s->r, q);
    clear(s->m, s->w);
    for (int l = 0; l < a.count; l++)
        mpq_set(s->w[a.row[l]], a.value[l]);
    exact_basis_solve(&s->B, s->w);
}

void walk_find_row(walk *s, int r)
{
    clear(s->m, s->rho);
    mpq_set_si(s->rho[r], -1, 1);
    exact_basis_solve_transposed(&s->B, s->rho);
    price(s, s->alpha);
}

void walk_advance(walk *s, int q, mpq_srcptr t)
{
    for (int i = 0; i < s->m; i++)
        fraction_take_product(s->z[s->B.head[i]], s->w[i], t, s->term);
    mpq_add(s->z[q], s->z[q], t);
}

void walk_exchange(walk *s, int r, int q, int side)
{
    int k = s->B.head[r];
    mpq_sub(s->ratio, s->z[k], rational_bound(s->r, k, side));
    mpq_div(s->ratio, s->ratio, s->w[r]);
    walk_advance(s, q, s->ratio);

    mpq_div(s->ratio, s->d[q], s->alpha[q]);
    for (int j = 0; j < s->n + s->m; j++)
        fraction_take_product(s->d[j], s->alpha[j], s->ratio, s->term);
    mpq_neg(s->d[k], s->ratio);

    walk_place(s, k, side);
    s->stands[q] = BASIC;
    exact_basis_exchange(&s->B, r, q, s->w);
    if (exact_basis_is_worn(&s->B)) exact_basis_factor(&s->B, s->stands);
}

int walk_row_of(const walk *s, int k)
{
    int r = 0;
    while (s->B.head[r] != k)
        r++;
    return r;
}
