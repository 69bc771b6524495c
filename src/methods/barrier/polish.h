/* The final active-set solve.

   An interior point only approaches its bounds. Where a bound is tight and its multiplier is
   zero as well, both are still about √μ, so half the digits are missing. But once we know which
   bounds are tight, the conditions for optimality are linear equations. */
#ifndef METHODS_BARRIER_POLISH_H
#define METHODS_BARRIER_POLISH_H

#include "methods/shared/newton.h"
#include "task/task.h"

/* For t->p in equality form, with `system` made from its A and Q, a nearly optimal pair, and a
   guess for each column: AT_LOWER, AT_UPPER, or BASIC for neither. Corrects the guess, and if
   that leads to a pair with every sign right, offers it. True if it did, and the problem is
   proved optimal. The system's factors are overwritten. */
bool polish(task *t, newton *system, const standing *guess, const double *x, const double *y);

#endif
