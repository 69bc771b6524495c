/* The Newton system that the barrier methods and the augmented Lagrangian share:

       (Q + W⁻¹) Δx − AᵀΔy = f
              A Δx +  δ Δy = g

   for a diagonal W ≥ 0 and a number δ ≥ 0 that change, and an A and a Q that do not. A column's
   weight w_j says how freely it moves: zero holds it still, and a large one leaves it to Q.
   Without Q and with f = 0 this is (AWAᵀ + δI) Δy = g. The rows may be dependent. For cones, W
   may also have blocks. */
#ifndef METHODS_SHARED_NEWTON_H
#define METHODS_SHARED_NEWTON_H

#include "linalg/ldl.h"

typedef struct newton newton;

/* Runs of the leading columns, on each of which W is its diagonal plus uuᵀ − vvᵀ. The diagonal
   less vvᵀ is positive definite, Q has nothing in those columns, and A is sparse. */
typedef struct {
    int count, *start; /* block l is columns start[l] to start[l + 1] − 1 */
    double *up, *down; /* u and v */
} weight_blocks;

static inline int weight_blocks_end(const weight_blocks *B)
{
    return B ? B->start[B->count] : 0;
}

/* Any of these may be left out. What they point to is borrowed. */
typedef struct {
    const bool *keep;            /* the columns that are not to be eliminated */
    bool daring;                 /* keep too, while it is stable, those that swamp short rows */
    const weight_blocks *blocks; /* whose values are read in every factorisation and solve */
} newton_options;

/* Borrows A, and Q, which is positive semidefinite or NULL. Chooses the pivot order. */
newton *newton_new(arena *mem, const matrix *A, const matrix *Q, newton_options options);

/* Copies the n weights, which are finite. False if the numbers have overflowed. */
bool newton_factor(newton *s, const double *weight, double delta);

/* Solves, then refines until the residual's norm is at most `enough` or stops falling, and
   returns that norm. INFINITY asks for no refinement, and measures nothing. f or g may be NULL
   for zero. The outputs must not overlap the inputs. */
double newton_solve(newton *s, const double *f, const double *g, double enough, double *dx,
                    double *dy);

/* The refinement alone, for a sum of multiples of unrefined solutions. */
double newton_refine(newton *s, const double *f, const double *g, double enough, double *dx,
                     double *dy);

/* What is known of the factor so far; factoring may change it. In its order, kept columns
 * follow the rows. */
ldl_plan newton_plan(const newton *s);

/* About how many unrefined solves cost as much as one factorisation. */
double newton_solves_per_factor(const newton *s);

#endif
