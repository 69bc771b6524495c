#include "fit/huber/scale_search.h"

#include <math.h>

#include "linalg/select.h"

static const double SETTLED = 1e-11; /* a relative change in the scale */
static const double STRIDE = 4;      /* the most that it changes in one step, as a factor */

double residual_scale(arena *mem, const sample *s, const double *r)
{
    if (s->unweighted) return select_median_size(mem, s->n, r) / GAUSSIAN_MEDIAN;
    arena *scratch = arena_child(mem);
    double *size = ROOM(scratch, double, s->n);
    for (int k = 0; k < s->n; k++)
        size[k] = fabs(r[k]);
    double median = sample_median(scratch, s, size);
    arena_free(scratch);
    return median / GAUSSIAN_MEDIAN;
}

scale_search scale_search_from(double s)
{
    return (scale_search){s, NAN, NAN, 0, INFINITY};
}

bool scale_search_step(scale_search *search, double outcome, bool exact)
{
    double s = search->s, excess = outcome - s;
    if (exact) *(excess > 0 ? &search->below : &search->above) = s;
    if (exact && smaller(fabs(excess), search->above - search->below) <= SETTLED * s)
        return true;

    double slope = (excess - search->excess) / (s - search->tried);
    search->tried = s;
    search->excess = excess;
    s = clamp(s - excess / (slope < 0 ? slope : -1), s / STRIDE, s * STRIDE);
    search->s =
        s > search->below && s < search->above ? s : (search->below + search->above) / 2;
    return false;
}
