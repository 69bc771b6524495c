#include "methods/shared/line_search.h"

#include <float.h>
#include <math.h>

#include "base/random.h"
#include "linalg/vector.h"

void line_search_add(line_search *s, double weight, double value, double rate, double lower,
                     double upper)
{
    if (rate == 0) return;
    s->slope += weight * rate * clamp(value, lower, upper);

    /* The term is curved between these two times. */
    double enters = ((rate > 0 ? lower : upper) - value) / rate;
    double leaves = ((rate > 0 ? upper : lower) - value) / rate;
    double jump = weight * rate * rate;
    if (leaves <= 0) return;
    if (enters > 0)
        s->kinks[s->count++] = (struct kink){enters, jump};
    else
        s->curvature += jump;
    if (isfinite(leaves)) s->kinks[s->count++] = (struct kink){leaves, -jump};
}

/* Moves the kinks before t (or also those at t) to the front, and counts them. */
static int partition(struct kink *kinks, int count, double t, bool inclusive)
{
    int before = 0;
    for (int k = 0; k < count; k++) {
        struct kink next = kinks[k];
        kinks[k] = kinks[before];
        kinks[before] = next;
        before += inclusive ? next.t <= t : next.t < t;
    }
    return before;
}

/* Like finding a median: test the derivative at a random kink, and keep one side. Invariant:
   the minimum lies in [from, to], and `slope` and `curvature` hold just after `from`. */
double line_search_minimum(line_search *s)
{
    long double slope = s->slope, curvature = s->curvature;
    double from = 0, to = INFINITY;
    struct kink *kinks = s->kinks;
    rng g = {0};
    if (!(slope < 0)) return 0;

    for (int count = s->count; count > 0;) {
        double t = kinks[random_integer(&g, 0, count - 1)].t;
        int passed = partition(kinks, count, t, true);
        long double slope_at = slope + curvature * ((long double)t - from), jumps = 0,
                    terms = 0;
        for (int k = 0; k < passed; k++) {
            long double term = kinks[k].jump * ((long double)t - kinks[k].t);
            slope_at += term;
            terms += fabsl(term);
            jumps += kinks[k].jump;
        }
        if (slope_at < -4 * LDBL_EPSILON * terms) { /* at a far kink, the sign may be noise */
            from = t;
            slope = slope_at;
            curvature += jumps;
            kinks += passed;
            count -= passed;
        } else {
            to = t;
            count = partition(kinks, passed, t, false);
        }
    }
    return curvature > 0 ? smaller((double)(from - slope / curvature), to) : to;
}
