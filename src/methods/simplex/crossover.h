/* From the interior to a vertex. */
#ifndef METHODS_SIMPLEX_CROSSOVER_H
#define METHODS_SIMPLEX_CROSSOVER_H

#include "methods/simplex/simplex.h"

/* Goes from a pair of the linear program s->p to an optimal basis, and answers the task as a
   simplex method would. The workspace may have been used before. The nearer the pair is to
   optimal, the fewer the pivots. All of them are inner iterations. */
void crossover(simplex *s, const double *x, const double *y);

#endif
