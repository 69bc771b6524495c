/* The dense parts of a sparse matrix: groups of long columns that share most of their rows.
   BLAS forms their share of AHAᵀ many times faster than a loop over entries does. */
#ifndef METHODS_SHARED_DENSE_PARTS_H
#define METHODS_SHARED_DENSE_PARTS_H

#include "linalg/matrix.h"

typedef struct dense_part dense_part;

typedef struct {
    int count;
    dense_part *part;
    bool *holds; /* n: the column is in some part */

    /* Column i of their share, down to its diagonal, is the sum of the terms from start[i] to
       start[i + 1] − 1. At first an entry is zero only if it always will be. */
    int *start;
    column *term;
} dense_parts;

/* Takes columns from `first` onwards, whose `place` is NONE. */
const dense_parts *dense_parts_of(arena *mem, const matrix *A, int first, const int *place);

/* Sets the terms for H = diag(h). */
void dense_parts_multiply(arena *mem, const dense_parts *D, const double *h);

#endif
