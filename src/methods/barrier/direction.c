#include "methods/barrier/direction.h"

#include <math.h>

#include "base/simd.h"

enum { MAX_CORRECTORS = 5 };

/* Without a Q there is no polish, so steps are refined from this error on. */
static const double REFINED_FROM = 1e-4;

/* An unrefined step adds its error to the residuals. With a Q, steps of unequal lengths add
   their difference times QΔx as well. Both are allowed while the point is improving, since the
   next step removes them. */
static bool may_be_rough(const barrier *b)
{
    bool early = b->p->Q ? !barrier_is_near(b) : b->error > REFINED_FROM;
    return early && !b->t->settings->textbook && !b->stalled;
}

direction direction_new(const barrier *b)
{
    return (direction){barrier_point_new(b), vector_new(b->t->mem, b->count),
                       .work = vector_new(b->t->mem, b->p->n)};
}

VECTORISED static void divide_changes(int count, const double *change, const double *s,
                                      double *pull)
{
#pragma omp simd
    for (int k = 0; k < count; k++)
        pull[k] = change[k] / s[k];
}

VECTORISED static void find_multiplier_steps(const barrier *b, direction *v)
{
#pragma omp simd
    for (int k = 0; k < b->count; k++)
        v->step.d[k] = (v->change[k] - b->at.d[k] * v->step.s[k]) / b->at.s[k];
}

/* For each bound, Δs = sign Δx and d Δs + s Δd = change. Putting both into the dual
   equation leaves the Newton system in Δx and Δy. */
void direction_find(barrier *b, direction *v, bool refined)
{
    const double *s = b->at.s, *d = b->at.d;
    barrier_point *step = &v->step;
    double *f = v->work, *pull = step->d;
#pragma omp simd
    for (int j = 0; j < b->p->n; j++)
        f[j] = -b->dual[j];
    divide_changes(b->count, v->change, s, pull);
    for (int k = 0; k < b->count; k++)
        f[b->bounds[k].column] += b->bounds[k].sign * pull[k];

    barrier_solve(b, f, b->primal, refined && !may_be_rough(b), step);
    find_multiplier_steps(b, v);
    v->primal = barrier_max_step(b->count, s, step->s);
    v->dual = barrier_max_step(b->count, d, step->d);
    if (b->p->Q && !may_be_rough(b)) v->primal = v->dual = smaller(v->primal, v->dual);
}

static double total_step(const direction *v)
{
    return smaller(v->primal, 1) + smaller(v->dual, 1);
}

int direction_most_correctors(const barrier *b)
{
    return (int)clamp(log2(1 + newton_solves_per_factor(b->system)), 1, MAX_CORRECTORS);
}

VECTORISED static void steer_products(const barrier *b, const direction *v, double primal,
                                      double dual, double target, double *change)
{
#pragma omp simd
    for (int k = 0; k < b->count; k++)
        change[k] =
            v->change[k] + direction_steer(direction_product(b, v, k, primal, dual), target);
}

int direction_recentre(barrier *b, direction *v, direction *spare, double target)
{
    int kept = 0;
    for (int most = direction_most_correctors(b);
         kept < most && total_step(v) < 2 - ASPIRATION / 2; kept++) {
        double primal = smaller(v->primal + ASPIRATION, 1),
               dual = smaller(v->dual + ASPIRATION, 1);
        steer_products(b, v, primal, dual, target, spare->change);
        direction_find(b, spare, true);
        if (!(total_step(spare) > total_step(v) + LEAST_GAIN * (primal + dual - total_step(v))))
            break;

        direction better = *spare;
        *spare = *v;
        *v = better;
    }
    return kept;
}
