/* Why a program is infeasible: a set of rows and bounds that contradict one another. */
#ifndef SENSITIVITY_CONFLICT_H
#define SENSITIVITY_CONFLICT_H

#include "exact/exact.h"

/* If the status is INFEASIBLE, `blamed` (or `crossed`) is a conflict that is irreducible, as
   proved in fractions. It is OPTIMAL if there is a feasible point. The objective is ignored.
   `farkas` may be NULL; if not, it suggests which rows to look at. */
exact_solution conflict_find(arena *mem, const rational *r, const double *farkas, budget *b);

#endif
