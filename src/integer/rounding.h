/* Mixed-integer rounding: from a combination of rows, an inequality that every integer solution
   satisfies and the relaxation's optimum may not. Any multipliers will do, so errors in them
   cannot make it false; and it gives way by the rounding error of the combination. */
#ifndef INTEGER_ROUNDING_H
#define INTEGER_ROUNDING_H

#include "methods/simplex/simplex.h"

/* Σ value[l] x_index[l] ≥ lower, with a Euclidean length near 1. */
typedef struct {
    column a;
    double lower;
    double depth; /* the distance by which it cuts off the optimum */
} cut;

typedef struct {
    arena *mem;
    const simplex *s;   /* at the optimum of a sparse program with integer marks */
    const double *step; /* n + m: each variable is a whole multiple of this; or 0 */
    indexed equation;   /* n + m: Σ equation_k z_k = 0 on every solution */
    int longest;        /* the most entries that a cut may have */

    /* The rest is for rounding.c. */
    double *extent; /* n + m: the most that each variable's terms can be */
    double size;    /* of all the terms that made the equation */
    indexed result;
    struct shifted *terms;
} rounder;

rounder rounder_new(arena *mem, const simplex *s);

/* Empties the equation. */
void rounder_clear(rounder *r);

/* Adds t × (row i of [A −I]) to the equation. */
void rounder_add_row(rounder *r, int i, double t);

/* The cut from the equation over `divisor`, or with 0 over the best that can be found. Its
   depth is 0 if there is none that is both safe and of use. */
cut rounder_cut(rounder *r, double divisor);

#endif
