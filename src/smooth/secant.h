/* A Hessian from few gradients: at most one for each column, and if it is diagonal, a handful
   in all. */
#ifndef SMOOTH_SECANT_H
#define SMOOTH_SECANT_H

#include "smooth/function.h"

/* Fills in the columns of a zeroed, dense H that it can, to five digits or so, and returns
   which those are. f must have its gradient. */
bool *secant_hessian(arena *mem, const function *f, const double *x, matrix *H);

#endif
