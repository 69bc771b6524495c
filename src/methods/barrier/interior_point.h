#ifndef METHODS_BARRIER_INTERIOR_POINT_H
#define METHODS_BARRIER_INTERIOR_POINT_H

#include "methods/barrier/barrier.h"

/* For a caller that will finish the work itself: follows the path until b->error is at most
   `enough` or has stopped falling. True if it is then at most `fair`. Only otherwise, or at a
   limit, is the task offered what was found. */
bool interior_point_approach(barrier *b, double enough, double fair);

#endif
