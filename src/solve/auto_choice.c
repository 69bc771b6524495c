/* The cost of the interior-point method is known beforehand: a few dozen factorisations, whose
   size follows from the pattern. That of the simplex method is not. So let the second begin,
   and go on while its pivots are few and cheap. Failing that, take the first if it is cheap; if
   it is dear, let the second try again for the same price. No clock is consulted,
   so that a program always gets the same answer. */
#include "solve/auto_choice.h"

#include "methods/barrier/interior_point.h"
#include "methods/methods.h"
#include "methods/shared/newton_matrix.h"
#include "methods/simplex/crossover.h"
#include "methods/simplex/dual_simplex.h"
#include "methods/simplex/simplex_answer.h"

/* The pivots needed go with the lesser of m and n. Up to this they are too few to beat. */
enum { FEW = 200 };

/* Beyond this many entries, a Newton matrix or its factor takes gigabytes. */
static const double ROOMY = 2e8;

/* A factorisation is dear when it costs this many solves. */
static const double DEAR = 100;

/* Then the simplex method may spend this much effort for each flop of one factorisation, which
   is about as long as the interior-point method would take. */
static const double TRIAL = 0.1;

/* Before any of that is known, the simplex method may spend this much for each entry of A,
   which is about what the passes of the interior-point method would cost. But it stops as soon
   as this many pivots for each candidate would take it over, and that is usually at once. */
static const double FIRST_TRIAL = 200, FORESIGHT = 12;

/* With this many columns to a row, each pivot looks dear but few are needed. So it may first
   spend this much for each entry, come what may. */
static const double WIDE = 20, WIDE_TRIAL = 30;

/* Crossover is quickest from an error of the first size, and is still worth trying from the
   second. */
static const double NEAR = 1e-8, FAIR = 1e-5;

/* False if it gave up on reaching that effort. Its pivots then count as inner iterations, and
   the next call goes on from where it stopped. */
static bool pivot_within(simplex *s, double effort, double foresight)
{
    budget *b = s->task->budget;
    long before = b->iterations;
    s->task->method = dual_simplex_method.name;
    s->most_effort = effort;
    s->foresight = foresight;
    bool gave_up = isfinite(effort) && dual_simplex(s) == LIMIT && !b->spent;
    s->most_effort = INFINITY;
    if (gave_up) {
        b->inner_iterations += b->iterations - before;
        b->iterations = before;
    } else {
        simplex_answer(s, dual_simplex);
    }
    return !gave_up;
}

/* The steps of a chain that come after `origin`, as a chain of their own. */
static const conversion *steps_since(arena *mem, const conversion *c, const conversion *origin)
{
    conversion *last = NEW(mem, conversion, 1), *copy = last;
    for (; c != origin; c = c->before) {
        conversion *earlier = NEW(mem, conversion, 1);
        *copy = *c;
        copy->before = earlier;
        copy = earlier;
    }
    copy->p = origin->p;
    return last;
}

/* The barrier methods work on a form of the problem that is their own. */
static void pose(task *t, const conversion *form)
{
    t->back = form;
    t->p = form->p;
}

static double trial_effort(const barrier *b)
{
    if (newton_entries(b->system) > ROOMY) return INFINITY;
    return newton_solves_per_factor(b->system) < DEAR ? 0 : TRIAL * newton_flops(b->system);
}

static void run(task *t)
{
    const problem *p = t->p;
    simplex *s = simplex_new(t, p);
    if (p->m <= FEW || p->n <= FEW || newton_matrix_bound(t->mem, p->A) > ROOMY) {
        pivot_within(s, INFINITY, 0);
        return;
    }
    double entries = (double)matrix_entries(p->A);
    if (p->n >= WIDE * p->m && pivot_within(s, WIDE_TRIAL * entries, 0)) return;
    bool rationed = t->settings->max_iterations; /* a trial could use them all up */
    if (!rationed && pivot_within(s, FIRST_TRIAL * entries, FORESIGHT)) return;

    const conversion *given = t->back;
    barrier *b = barrier_new(t);
    const conversion *equalities = t->back;
    pose(t, given);
    if (trial_effort(b) > 0 && pivot_within(s, trial_effort(b), 0)) return;

    pose(t, equalities);
    t->method = interior_point_method.name;
    bool arrived = interior_point_approach(b, NEAR, FAIR);
    pose(t, given);
    if (arrived) {
        const conversion *back = steps_since(t->mem, equalities, given);
        crossover(s, vector_clone(t->mem, p->n, conversion_point(back, b->at.x)),
                  vector_clone(t->mem, p->m, conversion_duals(back, b->at.y)));
    } else if (task_status(t) == UNDECIDED && !t->budget->spent) {
        pivot_within(s, INFINITY, 0);
    }
}

const method quickest_method = {"auto", "chooses by the structure of the program", run};
