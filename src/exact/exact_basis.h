/* A basis of [A −I], factored in fractions. */
#ifndef EXACT_EXACT_BASIS_H
#define EXACT_EXACT_BASIS_H

#include "exact/rational.h"
#include "task/settings.h"

/* One elementary step of a solve: x_row /= pivot, and then x_i −= value × x_row for each entry.
 */
typedef struct {
    int row;
    mpq_ptr pivot; /* or NULL for 1 */
    rational_column entries;
} eta;

/* Once the budget is spent, every function here returns early, and its result means nothing. */
typedef struct {
    arena *mem;
    const rational *r;
    budget *budget;
    int *head; /* m: the variable of each column of B. Factoring reorders it. */

    /* The rest is for exact_basis.c. */
    arena *held; /* the factors */
    eta *steps;  /* B⁻¹: those of L, then of U, then of the updates */
    int count, room;
    size_t size, size_when_new; /* in machine words */
    mpq_ptr term;
} exact_basis;

/* Borrows r and the budget. */
exact_basis exact_basis_new(arena *mem, const rational *r, budget *b);

/* Charges the budget for multiplying so many entries by x. */
void exact_basis_charge(exact_basis *B, int count, mpq_srcptr x);

/* Factors the columns marked BASIC. If they are not a basis, it makes them one: rows' variables
   come in, and those that go out are marked AT_LOWER. */
void exact_basis_factor(exact_basis *B, standing *stands);

void exact_basis_solve(exact_basis *B, mpq_t *x);            /* x ← B⁻¹x */
void exact_basis_solve_transposed(exact_basis *B, mpq_t *x); /* x ← B⁻ᵀx */

/* Variable q takes place r, where w = B⁻¹a_q. Leaves w zero. */
void exact_basis_exchange(exact_basis *B, int r, int q, mpq_t *w);

/* The updates have come to cost more than factoring again would. */
bool exact_basis_is_worn(const exact_basis *B);

#endif
