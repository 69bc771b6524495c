/* A matrix is a list of columns, stored sparse or dense.

   `matrix_column` looks the same for both, so code that walks columns never asks which it has.
   The products ask, and give dense storage to BLAS. */
#ifndef LINALG_MATRIX_H
#define LINALG_MATRIX_H

#include <stdbool.h>

#include "base/arena.h"

typedef struct {
    int m, n;      /* rows and columns */
    int *start;    /* sparse: column j is entries start[j] to start[j+1] - 1; dense: NULL */
    int *row;      /* sparse: each entry's row; dense: 0 … m-1, shared by all columns */
    double *value; /* column after column */
} matrix;

/* value[k] stands in row[k]. Rows ascend; a value may be zero. */
typedef struct {
    int count;
    const int *row;
    const double *value;
} column;

static inline bool matrix_is_dense(const matrix *A)
{
    return !A->start;
}

static inline size_t matrix_offset(const matrix *A, int j)
{
    return A->start ? (size_t)A->start[j] : (size_t)j * (size_t)A->m;
}

static inline size_t matrix_entries(const matrix *A)
{
    return matrix_offset(A, A->n);
}

static inline column matrix_column(const matrix *A, int j)
{
    size_t at = matrix_offset(A, j);
    if (!A->start) return (column){A->m, A->row, A->value + at};
    return (column){A->start[j + 1] - A->start[j], A->row + at, A->value + at};
}

/* The writable values of column j; for dense storage, all m of them in order. */
static inline double *matrix_values(matrix *A, int j)
{
    return A->value + matrix_offset(A, j);
}

static inline double column_dot(column a, const double *y)
{
    double sum = 0;
    for (int k = 0; k < a.count; k++)
        sum += a.value[k] * y[a.row[k]];
    return sum;
}

/* y += t a */
static inline void column_add(column a, double t, double *y)
{
    for (int k = 0; k < a.count; k++)
        y[a.row[k]] += t * a.value[k];
}

matrix *matrix_dense(arena *mem, int m, int n); /* of zeros */
matrix *matrix_identity(arena *mem, int n);     /* dense */
matrix *matrix_clone(arena *mem, const matrix *A);
matrix *matrix_to_dense(arena *mem, const matrix *A);
matrix *matrix_transpose(arena *mem, const matrix *A); /* stored as A is */
matrix *matrix_diagonal(arena *mem, int n, const double *diagonal);
matrix *matrix_product(arena *mem, const matrix *A, const matrix *B); /* sparse */
matrix *matrix_symmetric_part(arena *mem, double t, const matrix *A); /* t (A + Aᵀ)/2, sparse */
double matrix_at(const matrix *A, int i, int j);

/* A copy of the m listed rows and n listed columns (NULL: the first n) of a dense matrix. */
matrix *matrix_pick(arena *mem, const matrix *A, int m, const int *rows, int n,
                    const int *columns);

void matrix_add_times(const matrix *A, double t, const double *x, double *y); /* y += t A x */
void matrix_add_transposed_times(const matrix *A, double t, const double *y,
                                 double *x); /* x += t Aᵀy */

/* The same products in absolute values, y += |A||x| and x += |A|ᵀ|y|: the size of the terms
   that were summed, against which rounding error is measured. */
void matrix_add_sizes(const matrix *A, const double *x, double *y);
void matrix_add_transposed_sizes(const matrix *A, const double *y, double *x);

/* Entries on their way to becoming a sparse matrix. Start from `(triplets){.mem = mem}`. */
typedef struct {
    arena *mem;
    int count, room;
    struct triplet {
        int i, j;
        double value;
    } * entry;
} triplets;

void triplets_add(triplets *t, int i, int j, double value);

/* Adds t A with its top left corner at (i, j). */
void triplets_add_block(triplets *list, int i, int j, double t, const matrix *A);

/* Entries at the same place are summed, and zeros are dropped. */
matrix *matrix_sparse(arena *mem, int m, int n, const triplets *t);

#endif
