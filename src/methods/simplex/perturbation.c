#include "methods/simplex/perturbation.h"

/* A perturbation is about this many tolerances, so that the ratio test can tell it from a tie.
 */
static const double CLEARANCE = 50;

static double random_perturbation(simplex *s, double tolerance, double value)
{
    s->altered = true;
    return CLEARANCE * tolerance * (1 + fabs(value)) * (1 + random_uniform(&s->random));
}

/* A fixed variable is left alone: once it leaves the basis it never returns. */
void perturb_bounds(simplex *s)
{
    if (!s->options.perturbs) return;
    for (int i = 0; i < s->m; i++) {
        int k = s->B.head[i];
        if (s->lower[k] == s->upper[k]) continue;
        if (fabs(s->z[k] - s->lower[k]) <= s->tolerance.primal)
            s->lower[k] -= random_perturbation(s, s->tolerance.primal, s->lower[k]);
        if (fabs(s->z[k] - s->upper[k]) <= s->tolerance.primal)
            s->upper[k] += random_perturbation(s, s->tolerance.primal, s->upper[k]);
    }
}

void perturb_cost(simplex *s, int k)
{
    bool at_lower = s->freedom[k] == RISES && s->p->lower[k] > -s->options.huge_bound;
    bool at_upper = s->freedom[k] == FALLS && s->p->upper[k] < s->options.huge_bound;
    if (!s->options.perturbs || !(at_lower || at_upper)) return;
    double change = (at_lower ? 1 : -1) * random_perturbation(s, s->tolerance.dual, s->cost[k]);
    s->cost[k] += change;
    s->d[k] += change;
}

void shift_bound(simplex *s, int k)
{
    bool fixed = s->lower[k] == s->upper[k];
    if (fixed || s->z[k] < s->lower[k]) s->lower[k] = s->z[k];
    if (fixed || s->z[k] > s->upper[k]) s->upper[k] = s->z[k];
    s->altered = true;
}

void shift_cost(simplex *s, int k)
{
    s->cost[k] -= s->d[k];
    s->d[k] = 0;
    s->altered = true;
}
