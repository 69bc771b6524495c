/* The least sum of absolute residuals that a few columns can reach on all but a few rows. */
#ifndef FIT_SELECTION_SELECTION_H
#define FIT_SELECTION_SELECTION_H

#include "fit/core/fit.h"

typedef struct {
    status status;  /* OPTIMAL, LIMIT or UNDECIDED; there is a fit in every case */
    fit_result fit; /* of the rows that stay, with 0 for each column that is not used */
    double *r;      /* n: the residuals of all the rows */
    double *lambda; /* n: the slopes, with 0 for a row that is out */
    bool *used;     /* p: the columns with a coefficient, besides the intercept */
    bool *out;      /* n: the rows discarded. None is on the fit. */
    double bound;   /* no choice has a smaller loss */
    double gap;     /* see `tree_gap` */
    long nodes, pivots;
} selection;

/* Uses at most `features` columns besides the intercept, and discards at most `outliers` rows,
   whatever their weights. Fails unless a row is left.

   The observer sees the nodes. Variable j < p is 1 if column j may be used; variable p + k is 1
   if row k is out; and any later one is the number of a row that the fit passes through. The
   textbook's search has none of those. */
selection select_best(arena *mem, const sample *s, int features, int outliers,
                      const settings *asked);

#endif
