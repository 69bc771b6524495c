/* Sparse symmetric factorisation, LDLᵀ: order once, then factor as the values change. The
   matrix should be quasi-definite, and so have such a factorisation in every order,
   with each pivot of the sign of its diagonal entry. */
#ifndef LINALG_LDL_H
#define LINALG_LDL_H

#include "linalg/ldl_order.h"

typedef struct ldl ldl;

/* Borrows `upper`, the sparse upper triangle with all of its diagonal, whose rows may stand in
   any order within a column. Finds a first order for the pivots. */
ldl *ldl_new(arena *mem, const matrix *upper);
ldl_plan ldl_plan_of(const ldl *f);

/* Looks for a better order, if that is worth while, and finds the pattern of L. The first
   factorisation does so unasked. */
void ldl_analyse(ldl *f);

/* Factors the present values. A pivot that has been lost to cancellation, or has the wrong
   sign, is replaced. False if the numbers have overflowed. */
bool ldl_factor(ldl *f);
int ldl_replaced(const ldl *f); /* how many were */

/* Overwrites the right-hand side with the solution. */
void ldl_solve(ldl *f, double *b);

#endif
