/* Approximating a quantile fit by Newton's method, on a loss whose corner is rounded off.

   Distances are counted in rows. Row k's *key* is |r_k| × inverse_norm_k, how far the fit must
   move to pass through it; "within K rows" means a move no larger than the Kth smallest key. */
#ifndef FIT_SCREENING_SMOOTHING_H
#define FIT_SCREENING_SMOOTHING_H

#include "fit/screening/band.h"

/* About the Kth smallest key, from a sample. */
double smoothing_width(const band *b, double K);

/* Given that the optimum is within about `doubt` rows, takes Newton steps until it is within
   `wanted` or they no longer help. Returns the doubt that is left, which is infinite if the
   band is too thin to contain the optimum, or has become obsolete. */
double smoothing_approach(band *b, double doubt, double wanted);

/* About `wanted` of the rows, drawn with chances in proportion to weight and leverage, and
   reweighted to stand for them all. Overwrites the slopes. */
band smoothing_sample(const band *b, int wanted);

/* Moves still closer, and marks p rows as a likely basis by giving them the slope zero. */
void smoothing_guess_basis(band *b);

#endif
