/* Chapter 14. The methods for the smooth convex programs of smooth/smooth.h. In reading order:

       smooth_task.c         what they share: the current pair, and Newton's equations at it
       convex.c              the interior-point method
       convex_lagrangian.c   the augmented Lagrangian method
       smooth_finish.c       the final active-set solve, and the verdict */
#ifndef METHODS_CONVEX_CONVEX_H
#define METHODS_CONVEX_CONVEX_H

#include "methods/convex/smooth_task.h"

typedef smooth_solution smooth_method(arena *mem, const smooth *p, const settings *s);

smooth_method convex_interior_point;
smooth_method convex_lagrangian;

extern const option convex_lagrangian_options[];

#endif
