#ifndef LINALG_NONNEGATIVE_H
#define LINALG_NONNEGATIVE_H

#include "linalg/matrix.h"

/* The x ≥ 0 that minimises ‖Ax − b‖, by Lawson and Hanson's method. A is dense, and its columns
   are no longer than about 1. The columns with x_j > 0 are linearly independent. */
double *nonnegative_least_squares(arena *mem, const matrix *A, const double *b);

#endif
