/* The arithmetic of cross-validation. */
#ifndef FIT_PENALTY_FOLDS_H
#define FIT_PENALTY_FOLDS_H

#include "base/random.h"
#include "fit/core/loss.h"
#include "fit/core/sample.h"

/* Writes the numbers 1 to n in a random order. */
void folds_shuffle(rng *g, int n, double *order);

/* A sample, divided into the rows to be fitted and those that are held out. */
typedef struct {
    sample seen, unseen;
    const int *rows; /* the unseen ones */
} fold;

/* Holds out the rows whose label is `held`. Fails unless that is some, and not all. */
fold fold_of(arena *mem, const sample *s, const double *labels, int held);

/* The mean loss of the unseen rows, or for minimax the largest. A NaN coefficient counts as 0.
 */
double fold_error(arena *mem, const fold *f, loss score, const double *coefficients);

#endif
