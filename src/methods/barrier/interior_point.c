/* Chapter 11. The primal–dual interior-point method, with Mehrotra's predictor and corrector.

   Newton's method is applied to the equations of the central path: Ax = b, Aᵀy + d = c + Qx,
   and s d = μ for each bound. The invariant is only that s > 0 and d > 0. The linear equations
   need not hold at the start, and a step of length α leaves 1 − α of their residuals. */
#include "methods/barrier/interior_point.h"

#include <math.h>
#include <string.h>

#include "methods/barrier/direction.h"
#include "methods/barrier/polish.h"
#include "methods/cone/cone.h"
#include "methods/methods.h"

/* A step goes at least the first share of the way to the boundary, and at most the second. */
static const double LEAST_SHARE = 0.99, MOST_SHARE = 0.9999;

/* Iterations without progress before giving up: on the problem, and on polishing it. */
enum { PATIENCE = 20, POLISH_PATIENCE = 3 };

/* Below this error, a guess at the tight bounds that has stopped changing is worth a polish. */
static const double WORTH_GUESSING = 1e-4;

typedef struct {
    barrier *b;
    direction predictor, corrector, spare;
    standing *guess;     /* where each column seems to be heading */
    standing *earlier;   /* the guess before that */
    bool guessed_early;  /* a polish has been tried before the point was near */
    double sigma;        /* the corrector aims at σμ */
    double primal, dual; /* the lengths of the last step */
    int recentrings;
    double *predicted; /* where the predictor alone would have led, if anyone is watching */
    double enough;     /* if positive: stop at this error, and leave the rest to the caller */
} solver;

/* Aims straight at the optimum: every product s d is to become zero. */
static void predict(solver *w)
{
    const barrier *b = w->b;
    for (int k = 0; k < b->count; k++)
        w->predictor.change[k] = -b->at.s[k] * b->at.d[k];
    direction_find(w->b, &w->predictor, false);
}

/* The further the predictor could lower μ, the less centring is needed. */
static double choose_sigma(const solver *w)
{
    const barrier *b = w->b;
    const direction *v = &w->predictor;
    if (b->count == 0) return 0;
    double primal = smaller(v->primal, 1), dual = smaller(v->dual, 1), gap = 0;
    for (int k = 0; k < b->count; k++)
        gap += direction_product(b, v, k, primal, dual);
    return pow(clamp(gap / b->count / b->mu, 0, 1), 3);
}

/* Aims at the centre for σμ, allowing for the term Δs Δd that Newton's method leaves out. */
static void correct(solver *w)
{
    const barrier *b = w->b;
    const barrier_point *guess = &w->predictor.step;
    double trust = smaller(smaller(w->predictor.primal, w->predictor.dual) / SHORT, 1);
    for (int k = 0; k < b->count; k++)
        w->corrector.change[k] =
            w->sigma * b->mu - b->at.s[k] * b->at.d[k] - trust * guess->s[k] * guess->d[k];
    direction_find(w->b, &w->corrector, true);
}

/* Stops short of the boundary, and less short as the predictor comes to be trusted. */
static void advance(solver *w)
{
    barrier *b = w->b;
    const barrier_point *step = &w->corrector.step;
    double share = clamp(1 - cbrt(w->sigma), LEAST_SHARE, MOST_SHARE);
    w->primal = smaller(share * w->corrector.primal, 1);
    w->dual = smaller(share * w->corrector.dual, 1);
    barrier_move(b, step, w->primal, w->dual);
    barrier_measure(b);
    if (b->p->Q && !b->t->settings->textbook) barrier_raise_multipliers(b, w->primal);
}

/* The predictor has Δs/s + Δd/d = −1 at each bound. The bound will be tight if its slack takes
   the larger part of that fall. This test has no units, unlike s < d. */
static void guess_tight_bounds(solver *w)
{
    const barrier *b = w->b;
    for (int j = 0; j < b->p->n; j++) {
        w->earlier[j] = w->guess[j];
        w->guess[j] = BASIC;
    }
    for (int k = 0; k < b->count; k++)
        if (w->predictor.step.s[k] < -b->at.s[k] / 2)
            w->guess[b->bounds[k].column] = b->bounds[k].sign > 0 ? AT_LOWER : AT_UPPER;
}

static void note_prediction(solver *w)
{
    const barrier *b = w->b;
    if (w->enough == 0) guess_tight_bounds(w); /* only the polish needs it */
    if (!task_watched(b->t)) return;
    vector_copy(b->p->n, b->at.x, w->predicted);
    vector_add(b->p->n, smaller(w->predictor.primal, 1), w->predictor.step.x, w->predicted);
}

static void report(const solver *w, bool moved)
{
    const barrier *b = w->b;
    ldl_plan plan = newton_plan(b->system);
    detail details[] = {A_NUMBER("mu", b->mu),
                        A_VECTOR("slacks", b->count, b->at.s),
                        A_VECTOR("multipliers", b->count, b->at.d),
                        AN_INDEX_LIST("order", plan.n, plan.order),
                        A_VECTOR(moved ? "predictor" : NULL, b->p->n, w->predicted),
                        A_NUMBER("sigma", w->sigma),
                        A_NUMBER("primal_step", w->primal),
                        A_NUMBER("dual_step", w->dual),
                        A_COUNT("recentrings", w->recentrings),
                        {0}}; /* at the start, the list ends before the predictor */
    task_report(b->t, b->at.x, b->at.y, details);
}

static bool try_polish(solver *w)
{
    const barrier *b = w->b;
    return polish(b->t, b->system, w->guess, b->at.x, b->at.y);
}

/* The polish needs only the right guess, which often comes some iterations before the point is
   near, and without any bounds is known from the start. There is one such try, and it must
   leave nothing to improve. */
static bool try_early_polish(solver *w)
{
    const barrier *b = w->b;
    if (!b->p->Q || b->t->settings->textbook || w->guessed_early) return false;
    w->guessed_early = memcmp(w->guess, w->earlier, (size_t)b->p->n * sizeof *w->guess) == 0;
    return w->guessed_early && try_polish(w) && task_is_sharp(b->t);
}

/* The objective of a quadratic program converges long before its x does. So it goes on until
   the polish succeeds, and an unpolished point is offered only as a last resort. */
static bool is_finished(solver *w, bool polishing)
{
    barrier *b = w->b;
    if (w->enough > 0) {
        if (b->error <= w->enough) return true;
    } else if (barrier_is_near(b)) {
        if (!polishing || !b->p->Q) {
            if (task_offer(b->t, b->at.x, b->at.y)) return true;
        } else if (try_polish(w)) {
            return true;
        } else if (b->stalled > POLISH_PATIENCE) {
            barrier_offer_all(b, &w->corrector.step);
            if (task_status(b->t) != UNDECIDED) return true;
        }
    } else if (polishing && b->error <= WORTH_GUESSING && try_early_polish(w)) {
        return true;
    }
    return barrier_should_stop(b, &w->corrector.step, PATIENCE);
}

static void follow_path(solver *w, bool polishing)
{
    barrier *b = w->b;
    report(w, false);
    do {
        if (!budget_take(b->t->budget) || !barrier_factor(b)) return;
        predict(w);
        note_prediction(w);
        w->sigma = choose_sigma(w);
        correct(w);
        if (!b->t->settings->textbook)
            w->recentrings = direction_recentre(b, &w->corrector, &w->spare, w->sigma * b->mu);
        advance(w);
        report(w, true);
    } while (!is_finished(w, polishing));
}

static solver solver_new(barrier *b)
{
    solver w = {b, direction_new(b), direction_new(b), direction_new(b)};
    w.guess = NEW(b->t->mem, standing, b->p->n);
    w.earlier = NEW(b->t->mem, standing, b->p->n);
    w.predicted = vector_new(b->t->mem, b->p->n);
    return w;
}

bool interior_point_approach(barrier *b, double enough, double fair)
{
    solver w = solver_new(b);
    w.enough = enough;
    if (!barrier_start(b)) return false;
    follow_path(&w, false);
    if (b->error <= fair && !b->t->budget->spent) return task_status(b->t) == UNDECIDED;
    barrier_offer_all(b, &w.corrector.step);
    return false;
}

static void run(task *t)
{
    if (t->p->cones) {
        cone_run(t);
        return;
    }
    barrier *b = barrier_new(t);
    solver w = solver_new(b);
    bool polishing = settings_choice(t->settings, "finish", 0) == 0;
    if (polishing && b->count == 0 && try_early_polish(&w)) return;
    if (!barrier_start(b)) return;

    follow_path(&w, polishing);
    barrier_offer_all(b, &w.corrector.step);
    if (polishing && task_status(t) == UNDECIDED && !t->budget->spent) try_polish(&w);
}

static const char *const finishes[] = {"polish", "interior", NULL};
static const option options[] = {{"finish", finishes}, {"mu", NULL, 0, 1e100}, {0}};

const method interior_point_method = {
    "interior-point",
    "Mehrotra's primal-dual predictor-corrector, for LPs, QPs and cones",
    run,
    .quadratic = true,
    .options = options,
    .conic = true};
