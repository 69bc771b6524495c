/* The matrix that newton.c factors.

   A column that Q ties to no other can be eliminated, at the price of adding its outer product
   to the normal matrix. The others are kept, and so are columns long enough to make that
   matrix, or a short row of it, dense. With h_j = 1/(Q_jj + 1/w_j), and each kept column scaled
   by t_j = √h_j, what remains is

       [ A_E H A_Eᵀ + δI    A_K T            ]
       [ T A_Kᵀ             −T (Q + W⁻¹)_K T ]

   whose second block has −1 on its diagonal.

   The columns of a block of weights are eliminated together. If the block is large, its terms
   uuᵀ − vvᵀ would make the matrix dense, so Au and Av are appended as two more columns, with −1
   and +1 on the diagonal. */
#ifndef METHODS_SHARED_NEWTON_MATRIX_H
#define METHODS_SHARED_NEWTON_MATRIX_H

#include "methods/shared/dense_parts.h"
#include "methods/shared/newton.h"

typedef struct {
    arena *mem;
    const matrix *A, *Q;
    matrix *upper; /* the upper triangle; each column ends with its diagonal entry */
    int kept;      /* how many columns are kept */
    int *which;    /* kept: their numbers, ascending */
    int *place;    /* n: where a kept column stands in `upper`; NONE for the rest */
    bool daring;   /* some are kept only to spare short rows, which is less stable */

    const weight_blocks *blocks; /* or NULL */
    int *small;                  /* n: the small block that a column is in, or NONE */
    int large, *which_large;     /* how many blocks are large, and their numbers */

    const matrix
        *rows;    /* Aᵀ, which may lack the kept columns; or NULL if BLAS forms the product */
    matrix *gram; /* that product */
    const dense_parts *dense; /* of a sparse A */
    double *sum;              /* the column in hand */
    int *passed;              /* n: how many entries of each column of A lie in earlier rows */
} newton_matrix;

/* At most how many entries the matrix of a linear program would have, without forming it. */
double newton_matrix_bound(arena *mem, const matrix *A);

/* Borrows A and Q, and finds the pattern. `keep` marks further columns to keep, or is NULL. If
 * `daring`, so may be the columns that would make short rows long. */
newton_matrix *newton_matrix_new(arena *mem, const matrix *A, const matrix *Q, const bool *keep,
                                 const weight_blocks *blocks, bool daring);

/* Fills in the values for these h, with δ = 0. */
void newton_matrix_fill(newton_matrix *N, const double *h);

#endif
