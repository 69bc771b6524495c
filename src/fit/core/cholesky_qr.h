/* A quicker way to QR's triangle, for a tall table whose columns are far from dependent. */
#ifndef FIT_CORE_CHOLESKY_QR_H
#define FIT_CORE_CHOLESKY_QR_H

#include "fit/core/sample.h"

/* Up to this condition number, squaring it still leaves eight digits. */
#define WELL_CONDITIONED 1e4

/* An estimate of the condition number of T's first p columns, once they have equal lengths. */
double triangle_condition(arena *mem, const matrix *T, int p);

/* The triangular factor of √w [X − centre, y] but for its last diagonal entry, as the Cholesky
   factor of their Gram matrix. NULL if the table is short, or not well conditioned. */
matrix *cholesky_triangle(arena *mem, const sample *s, const double *centre);

#endif
