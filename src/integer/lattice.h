/* Equations that have solutions, but none in whole numbers: n = 2a and n = 2b + 1, say.
   Dividing the region would discover that one value at a time. */
#ifndef INTEGER_LATTICE_H
#define INTEGER_LATTICE_H

#include "lp/problem.h"

/* True if the equations that are linked to column j are proved to have no solution that is
   whole where p demands it. Bounds are ignored, and so are equations that are too large or
   whose numbers are not short decimals. */
bool lattice_is_empty(arena *mem, const problem *p, int j);

#endif
