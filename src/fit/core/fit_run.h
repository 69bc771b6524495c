/* How a fit's programs are to be solved, and what they have cost so far. */
#ifndef FIT_CORE_FIT_RUN_H
#define FIT_CORE_FIT_RUN_H

#include "fit/core/estimate.h"
#include "solve/solve.h"

/* No scaled residual is let be larger than this, so that sums of them cannot overflow. */
#define WILDEST 1e100

typedef struct {
    const method *how; /* for the dual program; NULL chooses */
    settings settings;
    budget budget;
    const char *used; /* the method that last ran */
} effort;

/* Gives the settings for one more run, within what is left of the budget. False if nothing is.
 */
bool effort_remains(effort *work, settings *s);

/* Counts that run. */
void effort_record(effort *work, const char *used, long iterations, status outcome);

/* Solves p within what is left of the budget. */
solution effort_solve(arena *mem, effort *work, const problem *p, observer watch);

/* Shows the observer an iteration, with the user's coefficients as x and their loss as the
   objective. The coefficients are e's, moved by `unit` γ if gamma is not NULL. */
bool effort_report(arena *mem, effort *work, const estimate *e, double unit,
                   const double *gamma, iteration it);

#endif
