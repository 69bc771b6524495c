/* How the passes of panel.h walk over a table. */
#ifndef LINALG_STRIP_H
#define LINALG_STRIP_H

#include "linalg/panel.h"

/* Rows are taken a strip at a time, so that what is being summed into stays in the nearest
   cache while the columns stream past. */
enum { STRIP = 1024, LANES = 8 };

static inline int strip_length(int n, int first, int most)
{
    return n - first < most ? n - first : most;
}

/* One column of a strip. Several are taken at a time, so that sums are loaded and stored less
   often. Past the last column it is repeated, and `is` is zero. */
typedef struct {
    const double *x;
    double origin, is;
    int j;
} strand;

static inline strand strand_at(const panel *X, int j, int first)
{
    int held = j < X->p ? j : X->p - 1;
    return (strand){X->column[held] + first, X->origin[held], j < X->p, held};
}

#endif
