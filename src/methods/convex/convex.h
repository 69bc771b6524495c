/* The methods for smooth convex programs. */
#ifndef METHODS_CONVEX_CONVEX_H
#define METHODS_CONVEX_CONVEX_H

#include "methods/convex/smooth_task.h"

typedef smooth_solution smooth_method(arena *mem, const smooth *p, const settings *s);

smooth_method convex_interior_point;
smooth_method convex_lagrangian;

extern const option convex_lagrangian_options[];

#endif
