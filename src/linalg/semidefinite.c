/* Q is scaled to a unit diagonal, and factored column by column. Pivots are taken in the order
   that keeps the factor sparse, except that one much smaller than the largest must wait. So the
   negligible ones come last, and Q is semidefinite if all that they leave is negligible too. */
#include "linalg/semidefinite.h"

#include <math.h>

#include "linalg/dense.h"
#include "linalg/ldl_order.h"
#include "linalg/vector.h"

/* What may be left of the scaled Q. The least that succeeds is used, so that no true pivot is
   dropped without need. The first allows for rounding, and the last for writing to 8 digits. */
#define EIGHT_DIGITS 5e-7
static const double TOLERANCES[] = {1e-12, 1e-10, 1e-8, EIGHT_DIGITS};

static const double PIVOT_SHARE = 0.1; /* of the largest pivot, below which another waits */

typedef struct {
    const matrix *S; /* the scaled Q */
    triplets L;
    int rank, *start;   /* the columns of L so far, and where each begins */
    int *latest;        /* the last entry of L in each row, or NONE */
    int *earlier, room; /* for each entry of L, the one before it in its row */
    bool *eliminated;
    double *diagonal; /* of S − LLᵀ */
    double *w;        /* one column of S − LLᵀ, in the rows that are not eliminated */
    int count, *nonzero;
    bool *listed;
} elimination;

static void add_to_column(elimination *e, int i, double value)
{
    if (e->eliminated[i]) return;
    if (!e->listed[i]) {
        e->nonzero[e->count++] = i;
        e->listed[i] = true;
        e->w[i] = 0;
    }
    e->w[i] += value;
}

static void find_column(elimination *e, int j)
{
    while (e->count > 0)
        e->listed[e->nonzero[--e->count]] = false;
    column s = matrix_column(e->S, j);
    for (int k = 0; k < s.count; k++)
        add_to_column(e, s.row[k], s.value[k]);
    for (int at = e->latest[j]; at != NONE; at = e->earlier[at]) {
        struct triplet l = e->L.entry[at];
        for (int k = e->start[l.j]; k < e->start[l.j + 1]; k++)
            add_to_column(e, e->L.entry[k].i, -l.value * e->L.entry[k].value);
    }
}

static void eliminate(elimination *e, int j)
{
    find_column(e, j);
    double root = sqrt(e->diagonal[j]);
    for (int k = 0; k < e->count; k++) {
        int i = e->nonzero[k], at = e->L.count;
        double l = e->w[i] / root;
        if (l == 0) continue;
        triplets_add(&e->L, i, e->rank, l);
        RESERVE(e->L.mem, e->earlier, e->room, at + 1);
        e->earlier[at] = e->latest[i];
        e->latest[i] = at;
        e->diagonal[i] -= l * l;
    }
    e->eliminated[j] = true;
    e->diagonal[j] = 0;
    e->start[++e->rank] = e->L.count;
}

/* NULL unless S − LLᵀ is within the tolerance of zero. */
static matrix *pivoted_factor(arena *mem, const matrix *S, const int *order, double tolerance)
{
    int n = S->n;
    elimination e = {S,
                     {mem, 0, n, ROOM(mem, struct triplet, n)},
                     .start = NEW(mem, int, n + 1),
                     .latest = ROOM(mem, int, n),
                     .earlier = NEW(mem, int, n),
                     .room = n,
                     .eliminated = NEW(mem, bool, n),
                     .diagonal = vector_new(mem, n),
                     .w = vector_new(mem, n),
                     .nonzero = ROOM(mem, int, n),
                     .listed = NEW(mem, bool, n)};
    for (int j = 0; j < n; j++) {
        e.latest[j] = NONE;
        e.diagonal[j] = matrix_at(S, j, j);
    }
    for (double largest = 1; largest > tolerance;) {
        for (int k = 0; k < n; k++)
            if (e.diagonal[order[k]] > larger(PIVOT_SHARE * largest, tolerance))
                eliminate(&e, order[k]);
        largest = 0;
        for (int j = 0; j < n; j++)
            largest = larger(e.diagonal[j], largest);
    }
    for (int j = 0; j < n; j++) {
        if (e.eliminated[j]) continue;
        find_column(&e, j);
        for (int k = 0; k < e.count; k++)
            if (!(fabs(e.w[e.nonzero[k]]) <= tolerance)) return NULL;
    }
    return matrix_sparse(mem, n, e.rank, &e.L);
}

/* LAPACK is many times quicker on a dense S. NULL unless S is safely definite. */
static matrix *definite_factor(arena *mem, const matrix *S)
{
    matrix *R = matrix_to_dense(mem, S);
    if (!dense_cholesky(dense_of(R))) return NULL;
    triplets L = {.mem = mem};
    for (int j = 0; j < S->n; j++) {
        const double *r = matrix_values(R, j);
        if (r[j] * r[j] < EIGHT_DIGITS) return NULL;
        for (int i = 0; i <= j; i++)
            triplets_add(&L, j, i, r[i]);
    }
    return matrix_sparse(mem, S->n, S->n, &L);
}

/* Q_ij / (root_i root_j); or NULL if an entry outweighs the diagonal, or that is negative. */
static matrix *scaled(arena *mem, const matrix *Q, const double *root)
{
    triplets S = {.mem = mem};
    for (int j = 0; j < Q->n; j++) {
        column q = matrix_column(Q, j);
        for (int k = 0; k < q.count; k++) {
            if (q.value[k] == 0) continue;
            double s = q.value[k] / root[q.row[k]] / root[j];
            if (!(fabs(s) <= 1 + EIGHT_DIGITS)) return NULL;
            triplets_add(&S, q.row[k], j, s);
        }
    }
    return matrix_sparse(mem, Q->n, Q->n, &S);
}

matrix *semidefinite_factor(arena *mem, const matrix *Q)
{
    arena *scratch = arena_child(mem);
    int n = Q->n;
    double *root = vector_new(scratch, n);
    for (int j = 0; j < n; j++)
        root[j] = sqrt(larger(matrix_at(Q, j, j), 0));
    matrix *S = scaled(scratch, Q, root), *L = NULL, *F = NULL;
    if (S && (double)matrix_entries(S) > 0.5 * n * n) L = definite_factor(scratch, S);
    if (S && !L) {
        const int *order = order_by_degree(scratch, S).order;
        for (size_t k = 0; !L && k < sizeof TOLERANCES / sizeof *TOLERANCES; k++)
            L = pivoted_factor(scratch, S, order, TOLERANCES[k]);
    }
    if (L) {
        F = matrix_clone(mem, L);
        for (size_t at = 0; at < matrix_entries(F); at++)
            F->value[at] *= root[F->row[at]];
    }
    arena_free(scratch);
    return F;
}
