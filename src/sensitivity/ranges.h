/* Sensitivity analysis: how far one cost, or one bound, can move before a basis must change. */
#ifndef SENSITIVITY_RANGES_H
#define SENSITIVITY_RANGES_H

#include "solve/solve.h"

/* Each array has an entry for every column and then every row. An end may be infinite. */
typedef struct {
    double *value;
    double *price; /* the objective's derivative in `bound`: a reduced cost or a shadow price */
    double *cost_from, *cost_to; /* between these costs the point stays optimal */

    /* The bound at which the variable rests, or if it is basic the nearer one; NaN if it has
       none. Between the two ends the prices hold. Equal bounds move together. */
    double *bound, *bound_from, *bound_to;

    bool degenerate; /* a basic variable is at a bound, so a price may hold on one side only */
} ranges;

/* `optimal` must be an optimal basis of the linear program p. NULL if the budget runs out. */
ranges *ranges_of(arena *mem, const problem *p, const standing *optimal, budget *b);

#endif
