/* L1 fits of some rows by some columns, one after another, and the best of them so far. */
#ifndef FIT_SELECTION_SELECTION_FIT_H
#define FIT_SELECTION_SELECTION_FIT_H

#include "fit/core/fit.h"
#include "integer/branch_and_bound.h"
#include "integer/relaxation.h"

typedef struct {
    bool *used; /* p: columns, with the intercept among them */
    bool *in;   /* n: rows */
} subset;

/* The sample without its units: each column, and y, is centred if there is an intercept and
   divided by its typical size. Every loss below is in these terms. */
typedef struct {
    arena *mem;
    const sample *s;
    int n, p;
    int first;              /* the first column that is not the intercept */
    int features, outliers; /* the most that are allowed */
    matrix *Xt;             /* p × n */
    double *y, *w;
    double unit;  /* the user's loss is this many times ours */
    double noise; /* the rounding of y, summed */
    double *work; /* n */

    tree *tree;
    subset best; /* the incumbent */
} selector;

/* The dual program, in which leaving out row k fixes λ_k at 0 and leaving out a column frees a
   row. */
typedef struct {
    selector *of;
    relaxation *lp;
    double *free_bound, *sum, *terms; /* p */
    double loss, bound;               /* the optimum lies between these */
} subset_fit;

selector selector_new(arena *mem, const sample *s, int features, int outliers);
subset subset_new(const selector *c); /* of everything */

subset_fit subset_fit_new(selector *c, budget *b);
void subset_fit_solve(subset_fit *f, subset of);

/* w_k |r_k| under the last fit, for any row. */
double subset_fit_error(const subset_fit *f, int k);

/* Fits a choice that is allowed, and makes it the incumbent if it is better. Returns a bound on
   its loss, which is then not below the cutoff unless no method could prove that. */
double subset_fit_offer(subset_fit *f, subset allowed);

/* The fit with a certificate, from the user's own numbers. */
fit_result subset_refit(arena *mem, const sample *s, subset of);

/* Marks all the rows but those with the largest errors, and returns the sum of their errors. */
double selector_trim(selector *c, const double *error, bool *in);

/* ---- selection_start.c */

/* Looks for a good incumbent. Returns the columns besides the intercept, most useful first. */
int *selection_start(subset_fit *f);

/* ---- selection_anchors.c */

/* The fits that pass through some rows, which are called anchors. */
typedef struct {
    selector *of;
    int columns;      /* in use */
    matrix **left;    /* for each count of anchors: w r, then the ways it can still move */
    double *size;     /* n: of each row, against which a pivot is measured */
    double *error;    /* n */
    double threshold; /* the largest error that a good fit keeps */
    subset trial;
} anchors;

/* For fits with at most that many columns. */
anchors anchors_new(selector *c, int columns);

/* No anchors yet, and these columns. */
void anchors_start(anchors *a, const bool *used);

/* Makes row k the next anchor after `count` others. False if they already decide its residual.
 */
bool anchors_add(anchors *a, int count, int k);

/* Offers the fit through `count` anchors, if it could be the best. False if that left doubt. */
bool anchors_offer(anchors *a, int count, subset_fit *f);

#endif
