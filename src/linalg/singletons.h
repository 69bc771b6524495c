/* Sparse Gaussian elimination, B = LU, in progress; and its first pivots, the singletons. */
#ifndef LINALG_SINGLETONS_H
#define LINALG_SINGLETONS_H

#include "linalg/line_pool.h"
#include "linalg/vector.h"

/* A column takes the number of the row in which it was pivoted. So L and U need no permutation:
   they are triangular when rows and columns are both read in `order`. */
typedef struct {
    line_pool L, U;   /* by columns, without their diagonals; L's is all ones */
    double *diagonal; /* of U */
    int *order;       /* the rows, in the order of their pivots */
    int *source;      /* which of the given columns each one is, or NONE */
} factors;

typedef struct {
    int m, pivots;
    const column *given;
    factors *f;
    int *in_row, *in_column; /* entries left by the singletons; NONE once the line is pivoted */
    int *waiting;            /* a stack of singletons */
    line_pool rows;          /* the pattern only */
} partial_lu;

partial_lu partial_lu_new(arena *mem, int m);

/* Starts f afresh from `count` ≤ m columns, and pivots on singletons until there are none. */
void singletons_peel(partial_lu *e, int count, const column *given, factors *f);

/* Makes (i, j) the next pivot, with room for its columns of L and U. */
static inline void record_pivot(partial_lu *e, int i, int j, double pivot, int in_L, int in_U)
{
    factors *f = e->f;
    f->order[e->pivots++] = i;
    f->source[i] = j;
    f->diagonal[i] = pivot;
    pool_open(&f->L, i, in_L);
    pool_open(&f->U, i, in_U);
    e->in_row[i] = NONE;
    if (j != NONE) e->in_column[j] = NONE;
}

/* Entry k of a given column is a nonzero in a row that has no pivot yet. */
static inline bool is_active(const partial_lu *e, column a, int k)
{
    return a.value[k] != 0 && e->in_row[a.row[k]] != NONE;
}

#endif
