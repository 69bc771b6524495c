/* Tests of the derivatives that a user has supplied. Each looks at a few points near x, so it
   can find a mistake but never rule one out. The function must be finite at x. */
#ifndef SMOOTH_INSPECT_H
#define SMOOTH_INSPECT_H

#include "smooth/function.h"

/* Fails, naming the entry, if a supplied gradient disagrees with finite differences at x. */
void inspect_gradient(arena *mem, const function *f, const double *x);

/* The same for the gradient and the Hessian, at random points near x. At x itself a mistake
   may vanish, as at 0, and a second derivative may jump. */
void inspect_derivatives(arena *mem, const function *f, const double *x);

#endif
