/* What the simplex methods tell an observer. Beside x and y, in the scaled problem's terms:

       phase          1 or 2
       basis          the basic variables, in ascending order
       at_upper       the nonbasic variables that are at their upper bounds
       values         z, for the columns and then the rows
       reduced_costs  d likewise, for the costs in force (phase one's, or perturbed)
       entering, leaving, step, flips    the pivot just made; see `move`
       factors        the entries of the factors, their updates, and the nonzeros of the edge

   All that can cost a hundred sparse pivots. A brief report has the phase and the pivot alone.
 */
#ifndef METHODS_SIMPLEX_SIMPLEX_REPORT_H
#define METHODS_SIMPLEX_SIMPLEX_REPORT_H

#include "methods/simplex/simplex.h"

/* Reports the starting point, the first time that it is called. */
void simplex_announce(simplex *s);

void simplex_report(simplex *s, move mv);

#endif
