/* Some of a fit's rows, with all the others folded into one sum. */
#ifndef FIT_SCREENING_BAND_H
#define FIT_SCREENING_BAND_H

#include "fit/core/fit_run.h"

/* A jump to tied rows changes the sides of many that were folded, so it spoils any bands. */
typedef enum { NOT_REACHED, BANDS_OBSOLETE, REACHED } tie_state;

/* What all the bands of one fit share. */
typedef struct {
    arena *mem;
    estimate *e;
    fit_run *run;
    int p;
    double *gamma;  /* p: how far the fit has moved from e's coefficients */
    double *spare;  /* p */
    double *escape; /* p: after a failure, a direction in which the folded loss is unbounded */
    double tolerance; /* a residual this far across zero has not changed side */
    double jitter;    /* the most that was added to a response */
    tie_state ties;
    bool concluded; /* e is at the optimum, and refreshed */
    int basic_count;
    int *basic_rows; /* the rows in the basis of the last program solved: at most p + 1 */
} screening;

typedef struct {
    screening *s;
    arena *mem; /* owns the band, and is freed with it */
    int n;
    whitened Z;
    int *id;              /* n: its row of the sample; NULL if the band is the whole sample */
    double *r;            /* n: the residuals at `gamma`, which may lag behind the fit's */
    double *gamma;        /* p */
    const double *w;      /* n */
    double *inverse_norm; /* n: a rough, relative 1/‖z_k‖; or NULL */
    double *lambda;       /* n: the slopes */
    double *fold;         /* p: Σ λ_k z_k over the rows that are not here */
    bool deferred;        /* r is still the response, from which no fit has been subtracted */
} band;

/* All of e's rows. It works in e's residuals and slopes. */
band band_of_all(arena *mem, estimate *e, fit_run *run);

/* A copy of some rows, in ascending order, with the same fold. */
band band_pick(const band *b, int count, const int *rows);

/* Sets `lag` so that r + X lag are the fit's residuals, and says whether it is other than zero.
   Whoever adds that to r then calls `band_caught_up`. */
bool band_lag(const band *b, double *lag);
void band_caught_up(band *b);

/* Brings the residuals up to date with the fit. */
void band_catch_up(band *b);

/* Gives each row the slope of the side that it is on. */
void band_take_sides(band *b);

/* Solves the band's dual program by the simplex method, warm if its slopes show a basis. Moves
   the fit to the optimum and sets the slopes. False if there is none, as when no slopes within
   their bounds can balance the fold. */
bool band_solve(band *b);

/* Whether the band's program keeps the zeros of a sparse table, so that its pivots are cheap.
 */
bool band_is_sparse(const band *b);

/* Tells the observer what has just been done, to which rows. */
void band_report(const band *b, const char *action, const detail *more);

#endif
