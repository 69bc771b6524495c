/* What is left of an integer program when its integers are confined. */
#ifndef INTEGER_CONFINE_H
#define INTEGER_CONFINE_H

#include "lp/problem.h"

/* p with its integer columns between these bounds. The terms of those that are thereby fixed
   move to the rows' bounds, so that a big M takes no part in any tolerance. `rows` is Aᵀ. */
problem *confine(arena *mem, const problem *p, const matrix *rows, const double *lower,
                 const double *upper);

#endif
