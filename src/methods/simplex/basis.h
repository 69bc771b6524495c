/* A basis of [A −I]: m independent columns B, and their factors.

   The rows of a problem say that z = (x, Ax), which is [A −I] z = 0. So variable k < n has
   column k of A, and variable n + i, the value of row i, has the column −e_i. */
#ifndef METHODS_SIMPLEX_BASIS_H
#define METHODS_SIMPLEX_BASIS_H

#include "linalg/compensated.h"
#include "linalg/lu.h"
#include "task/settings.h"

typedef struct {
    const matrix *A;
    int *head;  /* m: the variable of each column of B. Factoring reorders it. */
    int *place; /* n + m: where a basic variable is in `head` */
    lu *F;
    bool factored;    /* F is up to date with the standings */
    double threshold; /* for the pivots of F */

    /* The rest is for basis.c. */
    double update_work; /* the work that solves have spent on updates */
    int *rows, *members;
    column *columns;
    indexed work;
    compensated *residual;
} basis;

/* Borrows A. */
basis basis_new(arena *mem, const matrix *A);

static inline column basis_column(const basis *B, int k)
{
    static const double minus_one = -1;
    if (k < B->A->n) return matrix_column(B->A, k);
    return (column){1, B->rows + (k - B->A->n), &minus_one};
}

/* Factors the columns marked BASIC. If they are not a basis, it makes them one: rows' variables
   come in, and those that go out are marked AT_LOWER. False if it had to. */
bool basis_factor(basis *B, standing *stands);

/* Variable q takes place r, after `lu_solve_entering` and `lu_solve_leaving`. */
void basis_exchange(basis *B, int r, int q, double pivot);

/* The updates have come to cost more than factoring again would. */
bool basis_is_worn(const basis *B);

/* These two refine their answers once, from residuals in doubled precision. */
void basis_values(basis *B, double *z); /* sets z_B from z_N, so that [A −I] z = 0 */
void basis_multipliers(basis *B, const double *cost, double *y); /* Bᵀy = cost_B */

#endif
