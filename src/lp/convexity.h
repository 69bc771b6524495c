#ifndef LP_CONVEXITY_H
#define LP_CONVEXITY_H

#include "lp/problem.h"

/* Returns p if Q is positive semidefinite to rounding; for a maximum, negative semidefinite.
   If Q is a singular one written to 8 digits, returns a copy in which it is singular again.
   Otherwise fails. The answer does not depend on the units of the columns or the objective. */
const problem *require_convex(arena *mem, const problem *p);

#endif
