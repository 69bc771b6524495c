#include "methods/shared/line_search.h"

#include <float.h>
#include <math.h>

#include "base/random.h"
#include "linalg/vector.h"

/* At a far kink the derivative is a small difference of large terms. Its sign is not believed
   if it is within this share of them. */
static const double SLOPE_NOISE = DBL_EPSILON / 512;

void line_search_add(line_search *s, double weight, double value, double rate, double lower,
                     double upper)
{
    if (rate == 0) return;
    compensated_add(&s->slope, weight * rate * clamp(value, lower, upper));

    /* The term is curved between these two times. */
    double enters = ((rate > 0 ? lower : upper) - value) / rate;
    double leaves = ((rate > 0 ? upper : lower) - value) / rate;
    double jump = weight * rate * rate;
    if (leaves <= 0) return;
    if (enters > 0)
        s->kinks[s->count++] = (struct kink){enters, jump};
    else
        compensated_add(&s->curvature, jump);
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
   the minimum lies in [from, to], and just after `from` the derivative is a + b t. */
double line_search_minimum(line_search *s)
{
    compensated a = s->slope, b = s->curvature;
    double from = 0, to = INFINITY;
    struct kink *kinks = s->kinks;
    rng g = {0};
    if (!(compensated_value(a) < 0)) return 0;

    for (int count = s->count; count > 0;) {
        double t = kinks[random_integer(&g, 0, count - 1)].t, terms = 0;
        int passed = partition(kinks, count, t, true);
        compensated next_a = a, next_b = b;
        for (int k = 0; k < passed; k++) {
            compensated_add_product(&next_a, kinks[k].jump, -kinks[k].t);
            compensated_add(&next_b, kinks[k].jump);
            terms += fabs(kinks[k].jump) * (t - kinks[k].t);
        }
        compensated slope = next_a;
        compensated_add_multiple(&slope, t, next_b);
        if (compensated_value(slope) < -SLOPE_NOISE * terms) {
            from = t;
            a = next_a;
            b = next_b;
            kinks += passed;
            count -= passed;
        } else {
            to = t;
            count = partition(kinks, passed, t, false);
        }
    }
    double curvature = compensated_value(b);
    return curvature > 0 ? clamp(-compensated_value(a) / curvature, from, to) : to;
}
