/* Small changes to the working bounds and costs, which break ties and absorb rounding error.
   Each sets s->altered; a method takes them back before it gives a verdict. */
#ifndef METHODS_SIMPLEX_PERTURBATION_H
#define METHODS_SIMPLEX_PERTURBATION_H

#include "methods/simplex/simplex.h"

/* Widens the bounds of the basic variables by random amounts, so that none is at a bound. */
void perturb_bounds(simplex *s);

/* Makes z_k dearer to move, by a random amount, if it rests at one of its true bounds. */
void perturb_cost(simplex *s, int k);

/* Moves the bound that z_k has overshot to where z_k is. */
void shift_bound(simplex *s, int k);

/* Changes the cost of a nonbasic variable so that d_k = 0. */
void shift_cost(simplex *s, int k);

#endif
