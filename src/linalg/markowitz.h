/* Sparse Gaussian elimination, B = LU, with pivots chosen to keep L and U sparse. */
#ifndef LINALG_MARKOWITZ_H
#define LINALG_MARKOWITZ_H

#include "linalg/singletons.h"

typedef struct markowitz markowitz;

/* Room to factor matrices of m rows. */
markowitz *markowitz_new(arena *mem, int m);

/* Factors `count` ≤ m columns. A pivot that is no singleton is at least `threshold` times the
   largest entry left in its column. Columns that depend on the others are left out, and each
   row i that finds no pivot gets the column −e_i, with NONE for its source. */
void markowitz_factor(markowitz *e, int count, const column *given, double threshold,
                      factors *f);

#endif
