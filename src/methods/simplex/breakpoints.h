/* The one-dimensional problem inside every ratio test.

   As a step t grows from zero, each of many quantities closes its gap to a bound at its own
   rate, and gets there at t = gap / rate. The objective improves at some slope, which drops at
   each of those breakpoints; at a wall it drops without limit. Where should t stop? */
#ifndef METHODS_SIMPLEX_BREAKPOINTS_H
#define METHODS_SIMPLEX_BREAKPOINTS_H

#include <math.h>

#include "linalg/vector.h"

typedef struct {
    int k;       /* whose it is; NONE when nothing stops the step */
    double step; /* gap / rate, or zero if the gap is negative */
    double gap, rate, drop;
} breakpoint;

#define WALL INFINITY

typedef struct {
    arena *mem;
    breakpoint *point;
    int count, room, next_pruning;
    double slope, tolerance;
    double max_step; /* no breakpoint beyond this can matter */
    int passed;      /* after a choice: the step goes past point[0 … passed−1] */
} breakpoints;

/* Empties a list that began as `(breakpoints){.mem = mem}`. A gap may end as low as
   −tolerance. With a slope of zero, every breakpoint stops the step. */
void breakpoints_start(breakpoints *b, double slope, double tolerance);

void breakpoints_keep(breakpoints *b, int k, double gap, double rate, double drop);

/* False for a breakpoint that comes too late to matter, as most do. */
static inline bool breakpoints_in_range(const breakpoints *b, double gap, double rate)
{
    return gap <= b->max_step * rate;
}

static inline void breakpoints_add(breakpoints *b, int k, double gap, double rate, double drop)
{
    if (breakpoints_in_range(b, gap, rate)) breakpoints_keep(b, k, gap, rate, drop);
}

/* The textbook's choice: the first breakpoint, and the lowest k among ties. */
breakpoint breakpoints_first(breakpoints *b);

/* Goes on until the slope is used up, giving up a little length, or the tolerance, for a
   much larger rate. The expected time is linear, however many are passed. */
breakpoint breakpoints_best(breakpoints *b);

#endif
