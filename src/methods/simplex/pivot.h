/* The parts of a pivot, which are the same in both simplex methods, and the loop around it. */
#ifndef METHODS_SIMPLEX_PIVOT_H
#define METHODS_SIMPLEX_PIVOT_H

#include "methods/simplex/simplex.h"

/* A column of the tableau, in s->edge: if z_q rises by t, then z_B falls by t ā_q. */
void pivot_find_column(simplex *s, int q);

/* The row of basic variable k, in s->row: z_k = −αᵀz_N. Its ρ is left in s->rho. */
void pivot_find_row(simplex *s, int k);

/* s->row = [A −I]ᵀv, for the variables that can move. */
void pivot_price(simplex *s, const indexed *v);

/* The pivot has been computed twice, in its row and in its column. If the two disagree the
   workspace goes stale, and the pivot must not be made. */
bool pivot_is_stable(simplex *s, move mv);

/* Counts a pivot against the budget. False if there is no room for it, or the hook refuses. */
bool pivot_is_allowed(simplex *s);

/* Changes z_q by t, and z_B to match, along s->edge. */
void pivot_advance(simplex *s, int q, double t);

/* Updates d and the basis. The leaving variable stays at the bound that it is nearer to. */
void pivot_exchange(simplex *s, move mv);

/* Alternates `rebuild`, which computes z, d and the candidates from scratch, with as many calls
   of `step` as the updates can be trusted for. A `rebuild` that does less must unset `fresh`. A
   step returns RUNNING to go on. The loop returns UNDECIDED if the objective, times `sense`,
   has long ceased to fall. */
status pivot_until_verdict(simplex *s, double sense, void rebuild(simplex *),
                           status step(simplex *));

#endif
