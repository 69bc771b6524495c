/* A fit as a linear or quadratic program. */
#ifndef FIT_CORE_FORMULATE_H
#define FIT_CORE_FORMULATE_H

#include "fit/core/loss.h"
#include "fit/core/sample.h"
#include "lp/problem.h"

/* The program as one would write it down. Its first p columns are β, which is free. They are
   followed by z (L1 and quantile: one for each observation; minimax: one in all), by the
   residuals (least squares), or by u and then v (Huber). */
problem *fit_primal(arena *mem, const sample *s, loss l);

/* Its dual, which is what gets solved: only p rows, and a column λ_k for each observation.
   Xt is Xᵀ, dense and borrowed. The multipliers of the first p rows are β. */
problem *fit_dual(arena *mem, const matrix *Xt, const double *y, const double *w, loss l);

/* The n slopes λ, from a point x of the dual. */
void fit_dual_slopes(int n, loss l, const double *x, double *lambda);

#endif
