/* A band's rows, sorted into those that are kept and those that are folded. A folded row's
   slope is that of the side on which it is supposed to stay. The kept set only grows. */
#ifndef FIT_SCREENING_FOLDING_H
#define FIT_SCREENING_FOLDING_H

#include "fit/screening/band.h"

typedef struct {
    band *b;
    bool *kept; /* n */
    int count;
    int *rows;    /* the kept ones, in order */
    double *from; /* p: where the fit was when they were last folded */
    double *sum;  /* p: Σ λ_k z_k over the folded rows; then room for its parts */
} folding;

/* Keeps the rows whose keys are within `width`, and those of high leverage from further out.
   Catches up with the fit first. If the band `takes_sides`, gives each row the slope of the
   side that it is on; and otherwise keeps also the rows that are on the wrong side. */
folding folding_new(band *b, double width, bool takes_sides);
void folding_keep_within(folding *f, double width, bool takes_sides);

/* The kept rows as a band, with all the others added to its fold. */
band folding_band(folding *f);

/* Catches up with the fit, and counts the folded rows that are now on the wrong side. */
int folding_count_crossed(folding *f);
void folding_keep_crossed(folding *f);

/* Undoes the last move, and keeps the rows whose residuals it would have taken to zero first.
   The move is the one to the band's optimum if the solver `arrived` at one, and otherwise the
   direction in which the folded loss is unbounded. False if the whole band's is too, and so
   no more of its rows would help. Otherwise follow it with `folding_keep_within`. */
bool folding_block_escape(folding *f, bool arrived);

#endif
