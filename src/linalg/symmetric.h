/* Small dense symmetric systems, as Newton's method meets them in a fit. Only the upper
   triangle of H is read. */
#ifndef LINALG_SYMMETRIC_H
#define LINALG_SYMMETRIC_H

#include "linalg/matrix.h"

/* H = A diag(weight) Aᵀ, upper triangle only. A and H are dense, and no weight is negative. */
void symmetric_gram(arena *mem, const matrix *A, const double *weight, matrix *H);

/* Overwrites the positive semidefinite H with its eigenvectors, from the smallest eigenvalue
   up. Returns how many eigenvalues are zero to rounding: those columns span the null space. */
int symmetric_eigen(arena *mem, matrix *H, double *eigenvalue);

/* The same count, with the null space in the first columns of H; quick if it is zero. */
int symmetric_nullity(arena *mem, matrix *H);

/* The shortest x that minimises ‖Hx − b‖ for a positive semidefinite H, which is destroyed.
   Leaves in b what could not be matched: its part in the null space. */
void symmetric_solve(arena *mem, matrix *H, double *b, double *x);

#endif
