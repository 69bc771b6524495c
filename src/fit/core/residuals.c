#include "fit/core/residuals.h"

#include <float.h>
#include <math.h>

#include "base/simd.h"
#include "linalg/panel.h"
#include "linalg/select.h"

enum { PROBE = 63 }; /* rows enough for a rough median */

double residual_places(int p)
{
    return 16 + p;
}

double ordinary_response(const sample *s)
{
    double size[PROBE];
    int count = select_nonzero_sizes(s->n, s->y, PROBE, size);
    return count > 0 ? select_rank(count, size, (count - 1) / 2) : 0;
}

/* Turns each Xβ + r into |Xβ + r − y|, less the share `rounding` of |y| + |r| + `common`. Says
   whether any is left positive. */
VECTORISED static bool measure_misses(const sample *s, const double *r, double rounding,
                                      double common, double *restrict miss)
{
    const double *y = s->y;
    double doubtful = 0;
    int n = s->n;
#pragma omp simd reduction(+ : doubtful)
    for (int k = 0; k < n; k++) {
        miss[k] = fabs(miss[k] - y[k]) - rounding * (fabs(y[k]) + fabs(r[k]) + common);
        doubtful += miss[k] <= 0 ? 0 : 1;
    }
    return doubtful > 0;
}

/* A fit is found with the columns measured from their means, so the terms of the mean row are
   common to all. A row's own are summed only if those do not explain its miss. */
double residual_error(arena *mem, const sample *s, const double *coefficients, const double *r)
{
    arena *scratch = arena_child(mem);
    int *used = NEW(scratch, int, s->p), count = 0;
    double *beta = vector_new(scratch, s->p), *miss = vector_clone(scratch, s->n, r);
    double rounding = residual_places(s->p) * DBL_EPSILON, common = ordinary_response(s);
    for (int j = 0; j < s->p; j++) {
        if (coefficients[j] == 0 || isnan(coefficients[j])) continue;
        common += fabs(coefficients[j] * s->mean[j]);
        beta[count] = coefficients[j];
        used[count++] = j;
    }
    panel X = panel_of(scratch, s->X, count, used, NULL);
    panel_add_times(&X, beta, miss);

    double error = 0;
    bool doubtful = measure_misses(s, r, rounding, common, miss);
    for (int k = 0; doubtful && k < s->n; k++) {
        for (int j = 0; j < count && miss[k] > 0; j++)
            miss[k] -= rounding * fabs(X.column[j][k] * beta[j]);
        if (miss[k] > 0) error = larger(error, miss[k] / (fabs(r[k]) + miss[k]));
        if (!isfinite(miss[k])) error = INFINITY;
    }
    arena_free(scratch);
    return error;
}
