/* Elimination in fractions costs whatever its fill-in costs, and needs no care for stability.
   So a floating-point factorisation chooses a sparse order, and we follow it column by column,
   straying only where a pivot turns out to be exactly zero. */
#include "exact/exact_basis.h"

#include "linalg/markowitz.h"

/* Sparsity almost alone, with enough stability to tell a zero pivot from a small one. */
static const double THRESHOLD = 1e-4;

/* How many times the size of new factors the updates may add. */
enum { WEAR = 3 };

exact_basis exact_basis_new(arena *mem, const rational *r, budget *b)
{
    return (exact_basis){mem, r, b, NEW(mem, int, r->p->m), .term = *fractions_new(mem, 1)};
}

static size_t fraction_words(mpq_srcptr x)
{
    return mpz_size(mpq_numref(x)) + mpz_size(mpq_denref(x));
}

void exact_basis_charge(exact_basis *B, int count, mpq_srcptr x)
{
    B->budget->words -= (count + 1.0) * (double)(1 + fraction_words(x));
    if (B->budget->words < 0) B->budget->spent = true;
}

/* ---- Steps */

/* Moves the listed entries of x into a new step, leaving zeros. */
static eta take_step(exact_basis *B, int row, bool divides, int count, const int *list,
                     mpq_t *x)
{
    if (count == 0 && !divides) return (eta){row};
    mpq_t *value = fractions_new(B->held, (size_t)count + 1);
    int *rows = NEW(B->held, int, count);
    for (int l = 0; l < count; l++) {
        rows[l] = list[l];
        mpq_swap(value[l], x[list[l]]);
        B->size += fraction_words(value[l]);
    }
    if (divides) mpq_swap(value[count], x[row]);
    B->size++;
    return (eta){row, divides ? value[count] : NULL, {count, rows, value}};
}

static void append(exact_basis *B, eta step)
{
    RESERVE(B->mem, B->steps, B->room, B->count + 1);
    B->steps[B->count++] = step;
}

static void apply(exact_basis *B, const eta *e, mpq_t *x)
{
    exact_basis_charge(B, e->entries.count, x[e->row]);
    if (e->pivot) mpq_div(x[e->row], x[e->row], e->pivot);
    for (int l = 0; l < e->entries.count; l++)
        fraction_take_product(x[e->entries.row[l]], e->entries.value[l], x[e->row], B->term);
}

void exact_basis_solve(exact_basis *B, mpq_t *x)
{
    for (int k = 0; k < B->count; k++)
        if (mpq_sgn(x[B->steps[k].row]) && budget_has_time(B->budget))
            apply(B, &B->steps[k], x);
}

void exact_basis_solve_transposed(exact_basis *B, mpq_t *x)
{
    for (int k = B->count - 1; k >= 0 && budget_has_time(B->budget); k--) {
        const eta *e = &B->steps[k];
        for (int l = 0; l < e->entries.count; l++)
            fraction_take_product(x[e->row], e->entries.value[l], x[e->entries.row[l]],
                                  B->term);
        if (e->pivot && mpq_sgn(x[e->row])) mpq_div(x[e->row], x[e->row], e->pivot);
        exact_basis_charge(B, e->entries.count, x[e->row]);
    }
}

void exact_basis_exchange(exact_basis *B, int r, int q, mpq_t *w)
{
    int count = 0, *list = NEW(B->held, int, B->r->p->m);
    for (int i = 0; i < B->r->p->m; i++)
        if (i != r && mpq_sgn(w[i])) list[count++] = i;
    append(B, take_step(B, r, true, count, list, w));
    B->head[r] = q;
}

bool exact_basis_is_worn(const exact_basis *B)
{
    return B->size - B->size_when_new > WEAR * B->size_when_new;
}

/* ---- Factoring */

typedef struct {
    exact_basis *B;
    mpq_t *x;     /* the column in hand; zero between columns */
    int *touched; /* the rows in which it may not be zero */
    int touches;
    bool *listed;       /* m: in `touched` */
    int *above, *below; /* its rows that have had a pivot, and those that have not */
    eta *U;
    int pivots;
} elimination;

static void touch(elimination *e, rational_column a)
{
    for (int l = 0; l < a.count; l++) {
        if (!e->listed[a.row[l]]) e->touched[e->touches++] = a.row[l];
        e->listed[a.row[l]] = true;
    }
}

/* x = L⁻¹a_k, with as much of L as there is. */
static void reduce(elimination *e, int k)
{
    exact_basis *B = e->B;
    rational_column a = rational_column_at(B->r, k);
    e->touches = 0;
    touch(e, a);
    for (int l = 0; l < a.count; l++)
        mpq_set(e->x[a.row[l]], a.value[l]);
    for (int l = 0; l < B->count; l++) {
        if (!mpq_sgn(e->x[B->steps[l].row]) || !budget_has_time(B->budget)) continue;
        touch(e, B->steps[l].entries);
        apply(B, &B->steps[l], e->x);
    }
}

/* Makes variable k basic, in the wanted row if it can, unless its column depends on those so
   far. */
static void eliminate(elimination *e, int k, int wanted)
{
    exact_basis *B = e->B;
    if (e->pivots == B->r->p->m || !budget_has_time(B->budget)) return;
    reduce(e, k);
    int above = 0, below = 0, chosen = 0;
    for (int l = 0; l < e->touches; l++) {
        int i = e->touched[l];
        e->listed[i] = false;
        if (!mpq_sgn(e->x[i])) continue;
        if (i == wanted && B->head[i] == NONE) chosen = below;
        *(B->head[i] == NONE ? &e->below[below++] : &e->above[above++]) = i;
    }
    if (below == 0) {
        while (above > 0)
            mpq_set_ui(e->x[e->above[--above]], 0, 1);
        return;
    }
    int row = e->below[chosen];
    e->below[chosen] = e->below[--below];
    for (int l = 0; l < below; l++)
        mpq_div(e->x[e->below[l]], e->x[e->below[l]], e->x[row]);
    if (below > 0) append(B, take_step(B, row, false, below, e->below, e->x));
    e->U[e->pivots++] = take_step(B, row, true, above, e->above, e->x);
    B->head[row] = k;
}

/* Factors the columns of these variables in floating point. */
static factors rehearse(arena *mem, const rational *r, int count, const int *member)
{
    int m = r->p->m;
    column *given = NEW(mem, column, count);
    for (int l = 0; l < count; l++) {
        int k = member[l];
        given[l] = k < r->p->n
                       ? matrix_column(r->p->A, k)
                       : (column){1, r->rows + (k - r->p->n), vector_filled(mem, 1, -1)};
    }
    factors f = {pool_new(mem, m), pool_new(mem, m), vector_new(mem, m), NEW(mem, int, m),
                 NEW(mem, int, m)};
    markowitz_factor(markowitz_new(mem, m), count, given, THRESHOLD, &f);
    return f;
}

void exact_basis_factor(exact_basis *B, standing *stands)
{
    int m = B->r->p->m, n = B->r->p->n, count = 0;
    arena_free(B->held);
    B->held = arena_child(B->mem);
    B->count = 0;
    B->size = 0;

    arena *mem = arena_child(B->mem);
    int *member = NEW(mem, int, m);
    for (int k = 0; k < n + m; k++) {
        if (stands[k] != BASIC) continue;
        if (count < m) member[count++] = k;
        stands[k] = AT_LOWER;
    }
    factors f = rehearse(mem, B->r, count, member);

    elimination e = {B,
                     fractions_new(mem, (size_t)m),
                     NEW(mem, int, m),
                     0,
                     NEW(mem, bool, m),
                     NEW(mem, int, m),
                     NEW(mem, int, m),
                     NEW(mem, eta, m)};
    for (int i = 0; i < m; i++)
        B->head[i] = NONE;
    for (int l = 0; l < m; l++) {
        int i = f.order[l];
        if (f.source[i] == NONE) continue;
        eliminate(&e, member[f.source[i]], i);
        member[f.source[i]] = NONE;
    }
    for (int l = 0; l < count; l++) /* those that rounding made look dependent */
        if (member[l] != NONE) eliminate(&e, member[l], NONE);
    for (int i = 0; i < m; i++) {
        if (B->head[i] == NONE) eliminate(&e, n + i, i);
        if (B->head[i] == NONE) B->head[i] = n + i; /* time ran out */
        stands[B->head[i]] = BASIC;
    }
    while (e.pivots > 0)
        append(B, e.U[--e.pivots]);
    B->size_when_new = B->size;
    arena_free(mem);
}
