/* From a floating-point answer to one that is proved in fractions. */
#ifndef EXACT_EXACT_H
#define EXACT_EXACT_H

#include "exact/rational.h"
#include "task/task.h"

typedef struct {
    status status;   /* proved by the judge of exact/rational.h, or LIMIT */
    long pivots;     /* made in fractions: none if the given basis was right */
    standing *basis; /* n + m */

    /* As in the `evidence` of a task, and NULL where the status has no use for them. */
    mpq_ptr objective; /* if optimal */
    mpq_t *x, *y, *farkas, *ray;

    /* n + m, if infeasible: −1 or +1 where the proof uses a lower or an upper bound. Without
       any one of those bounds, the others can be met. Bounds that cross have no such list. */
    int *blamed;
    int crossed; /* a variable whose bounds cross, or NONE */
} exact_solution;

/* Starts from the basis of `guess`, or from the slacks if it has none; its Farkas vector or
   ray, if it has one, suggests where to look first. Nothing in it is trusted. */
exact_solution exact_solve(arena *mem, const rational *r, const evidence *guess, budget *b);

#endif
