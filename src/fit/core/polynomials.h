/* Polynomials in a column x that are orthonormal over some of its rows, by the recurrence

       norm[k] q[k] = (x − centre[k]) q[k−1] − norm[k−1] q[k−2],   q[0] = 1 / norm[0]. */
#ifndef FIT_CORE_POLYNOMIALS_H
#define FIT_CORE_POLYNOMIALS_H

#include "base/arena.h"

typedef struct {
    int degree;
    double *centre, *norm; /* indexed by k; centre[0] is not used */
} recurrence;

/* Fills q[1] to q[degree], each of n entries. If `row` is NULL the recurrence is followed;
   otherwise it is found, from those `count` rows. */
void polynomials_fill(arena *mem, int n, const double *x, int count, const int *row,
                      recurrence r, double *const *q);

#endif
