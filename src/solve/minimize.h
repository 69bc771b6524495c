/* The front door for smooth convex programs that come as separate functions. */
#ifndef SOLVE_MINIMIZE_H
#define SOLVE_MINIMIZE_H

#include "methods/convex/convex.h"
#include "smooth/function.h"

/* Without a gradient a Hessian costs 2n² values, so beyond this size one must be supplied. */
enum { DIFFERENCES_MOST = 300 };

typedef struct {
    const box *within;
    const double *start;
    int m, q;          /* constraints, of which the first q are inequalities */
    const function *f; /* 1 + m: the objective, then the constraints */
} smooth_functions;

/* Fails on a wrong derivative, a curved equation, or a start outside the functions' domain.
   A program that is seen not to be convex is UNDECIDED, with a reason. */
smooth_solution minimize(arena *mem, const smooth_functions *given, smooth_method *how,
                         const settings *s);

#endif
