/* The search for Huber's scale: the s at which the fit with M = HUBER_K s has residuals whose
   scale is s again.

   That scale is piecewise linear in s, so the secant method lands on the answer once it is on
   the right piece. No step changes s by more than a small factor, so as to reach the fixed
   point that reweighting from the same start reaches. */
#ifndef FIT_HUBER_SCALE_SEARCH_H
#define FIT_HUBER_SCALE_SEARCH_H

#include "fit/core/sample.h"

#define HUBER_K 1.345 /* 95% as efficient as least squares when the noise is Gaussian */
#define GAUSSIAN_MEDIAN 0.6745 /* of |r|, for unit variance */

/* median |r| / 0.6745, with the sample's weights. */
double residual_scale(arena *mem, const sample *s, const double *r);

typedef struct {
    double s;             /* the scale to try next */
    double tried, excess; /* the last one tried, and by how much its outcome exceeded it */
    double below, above;  /* a bracket for the answer */
} scale_search;

scale_search scale_search_from(double s);

/* Takes the scale that the fit for search->s had. True if that s is the answer; otherwise moves
   it. Only the outcome of an `exact` fit narrows the bracket, or can end the search. */
bool scale_search_step(scale_search *search, double outcome, bool exact);

#endif
