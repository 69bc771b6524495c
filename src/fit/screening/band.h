/* Some of a fit's rows, with all the others folded into one sum. */
#ifndef FIT_SCREENING_BAND_H
#define FIT_SCREENING_BAND_H

#include "fit/core/fit_run.h"

/* What all the bands of one fit share. */
typedef struct {
    arena *mem;
    const estimate *e;
    effort *work;
    int p;
    double *gamma;    /* p: how far the fit has moved from e's coefficients */
    double *spare;    /* p */
    double *escape;   /* p: after a failure, a way along which the folded loss falls for ever */
    double tolerance; /* a residual this far across zero has not changed side */
    int held;
    int *holding; /* the rows in the basis of the last program solved: at most p + 1 */
} search;

typedef struct {
    search *s;
    arena *mem; /* owns the band, and is freed with it */
    int n;
    whitened Z;
    int *id;         /* n: its row of the sample; NULL if the band is the whole sample */
    double *r;       /* n: the residuals at `gamma`, which may lag behind the search's */
    double *gamma;   /* p */
    const double *w; /* n */
    double *inertia; /* n: 1 over how fast each residual changes as the fit moves; or NULL */
    double *lambda;  /* n: the slopes */
    double *fold;    /* p: Σ λ_k z_k over the rows that are not here */
} band;

/* All of e's rows. It works in e's residuals and slopes. */
band band_of_all(arena *mem, estimate *e, effort *work);

/* A copy of some rows, in ascending order, with the same fold. */
band band_pick(const band *b, int count, const int *rows);

/* Brings the residuals up to date with the search. */
void band_catch_up(band *b);

/* Gives each row the slope of the side that it is on. */
void band_take_sides(band *b);

/* Solves the band's dual program by the simplex method, warm if its slopes show a basis. Moves
   the search to the optimum and sets the slopes. False if there is none, as when the folded
   rows pull harder than these can resist. */
bool band_solve(band *b);

/* Whether the band's program keeps the zeros of a sparse table, so that its pivots are cheap.
 */
bool band_is_sparse(const band *b);

/* Tells the observer what has just been done, to which rows. */
void band_report(const band *b, const char *action, const detail *more);

#endif
