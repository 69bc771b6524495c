/* More measures of the evidence that the judge last saw, by which the solver steers. None of
   them can prove anything. */
#ifndef TASK_RESIDUALS_H
#define TASK_RESIDUALS_H

#include "lp/certificate.h"

/* The judge's three errors, with a natural unit added to each scale and with huge terms
   discounted. They fall steadily as a method converges, whereas the judge finds a row wholly
   wrong until terms that tend to zero have reached it. And they stay large for an iterate that
   has diverged so far that its errors are lost among its terms. */
certificate scaled_residuals(const judge *j);

/* The largest share of its own terms by which a bound is violated; and the larger of that and
   the same for complementary slackness. At a true vertex both are rounding error. */
double primal_backward_error(const judge *j);
double backward_error(const judge *j);

/* Whether some row's value, or some reduced cost, has a term too small beside the others to be
   told from their rounding. No check in floating point can then vouch for that sum. */
bool values_swallow_a_term(const judge *j);
bool prices_swallow_a_term(const judge *j);

/* A backward error this small is put down to rounding. */
#define SHARP 1e-13

#endif
