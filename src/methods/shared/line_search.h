/* The exact minimum of a convex, piecewise quadratic function along a half-line. */
#ifndef METHODS_SHARED_LINE_SEARCH_H
#define METHODS_SHARED_LINE_SEARCH_H

#include "linalg/compensated.h"

/* The function is a sum of terms, and is known by its derivative at t = 0, its second
   derivative just after, and the kinks at which that changes. */
typedef struct {
    compensated slope, curvature; /* most of what is added to them is later taken away */
    int count;
    struct kink {
        double t, jump;
    } * kinks; /* the caller provides room for two per term */
} line_search;

/* Adds a term whose derivative is  weight × rate × clamp(value + t rate, lower, upper). */
void line_search_add(line_search *s, double weight, double value, double rate, double lower,
                     double upper);

/* The least t ≥ 0 at which the derivative is not negative, or INFINITY. Takes time linear in
   the number of kinks, and reorders them. */
double line_search_minimum(line_search *s);

#endif
