/* A factor with many levels gives a table that is nearly all zeros. Centring hides them, but
   each column still has one value in nearly every row, and work need only be done where it has
   another. */
#ifndef LINALG_SPARSE_PANEL_H
#define LINALG_SPARSE_PANEL_H

#include "linalg/panel.h"

/* The same columns, measured from their usual values; the first, and any that has none, keeps
   its origin. NULL if, judging by a few rows, too few entries would then be zero to be worth
   it. */
const panel *sparse_panel_of(arena *mem, const panel *X);

/* The listed rows (NULL: the first `count`), as the columns of a sparse matrix. */
matrix *sparse_panel_rows(arena *mem, const panel *X, int count, const int *rows);

/* Fills G as `panel_gram` does. False if X is not sparse, or if digits would be lost. */
bool sparse_panel_gram(arena *mem, const panel *X, int count, const int *rows,
                       const double *weight, matrix *G);

#endif
