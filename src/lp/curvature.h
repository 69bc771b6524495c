/* The sizes that a quadratic objective gives to the variables. They come from Q and A alone, so
   no bound affects them. */
#ifndef LP_CURVATURE_H
#define LP_CURVATURE_H

#include "lp/problem.h"

/* n + m: for a column with Q_jj ≠ 0, the value at which Q_jj x_j² is 1. A row, or a column
   without curvature, has the least that its neighbours suggest; or 0 if it is far from any. */
double *curvature_units(arena *mem, const problem *p);

/* The largest entry of x in those units, among the columns with curvature. */
double curvature_size(const problem *p, const double *x);

#endif
