/* From a pair that is optimal, or nearly, to a basis that is. */
#ifndef METHODS_SIMPLEX_PUSH_H
#define METHODS_SIMPLEX_PUSH_H

#include "methods/simplex/simplex.h"

/* Leaves in s the basis that x and y lead to. The pivots are counted as s counts its own. If
   the pair is exactly optimal then so is the basis, and otherwise it is a start for a simplex
   method. */
void push_to_basis(simplex *s, const double *x, const double *y);

#endif
