#ifndef METHODS_SIMPLEX_PRIMAL_SIMPLEX_H
#define METHODS_SIMPLEX_PRIMAL_SIMPLEX_H

#include "methods/simplex/simplex.h"

/* Solves s->p as it now stands, from the workspace's basis, and returns a claim that no judge
   has seen. OPTIMAL leaves z, y and d; INFEASIBLE a Farkas vector in y; UNBOUNDED a feasible z
   and a ray. LIMIT means that the budget is spent, and UNDECIDED that progress has stopped. It
   is fastest when only costs have changed, or bounds that z still satisfies. */
status primal_simplex(simplex *s);

#endif
