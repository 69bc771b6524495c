#include "fit/core/polynomials.h"

#include <math.h>

#include "linalg/vector.h"

void polynomials_fill(arena *mem, int n, const double *x, int count, const int *row,
                      recurrence r, double *const *q)
{
    if (row) r.norm[0] = sqrt(count);
    double *term = ROOM(mem, double, row ? count : 0);
    const double *last = vector_filled(mem, n, 1 / r.norm[0]), *before = last;
    for (int k = 1; k <= r.degree; k++) {
        if (row) {
            for (int l = 0; l < count; l++)
                term[l] = x[row[l]] * last[row[l]] * last[row[l]];
            r.centre[k] = vector_sum(count, term);
        }
        double *next = q[k], centre = r.centre[k], back = k > 1 ? r.norm[k - 1] : 0;
#pragma omp simd
        for (int i = 0; i < n; i++)
            next[i] = (x[i] - centre) * last[i] - back * before[i];
        if (row) {
            for (int l = 0; l < count; l++)
                term[l] = next[row[l]] * next[row[l]];
            r.norm[k] = sqrt(vector_sum(count, term));
        }
        double norm = r.norm[k];
#pragma omp simd
        for (int i = 0; i < n; i++)
            next[i] /= norm;
        before = last;
        last = next;
    }
}
