/* How every method for a smooth program ends: the final active-set solve, and the verdict. */
#include "methods/convex/smooth_task.h"

#include <math.h>

/* A relative error that is small, though it proves nothing. */
static const double NEARLY = 1e-4;

/* A fall in the Lagrangian is real if it exceeds this share of the terms that were summed. It
   is well above the tolerance, since a proved λ may leave that much in the gradient. */
static const double LEAST_FALL = 1e-6;

/* The share of a value that may be rounding. */
static const double NOISE = 1e-12;

/* When both are small, a bound is rather taken to be active. If that is wrong it is let go at
   the next step, whereas the opposite mistake can leave Newton's equations singular. */
static const double ACTIVE_BIAS = 100;

/* The final solve gives up early if its first guesses do not bring it near. */
enum { POLISH_STEPS = 30, FIRST_GUESSES = 3 };

/* Guesses that a bound or an inequality is active when its multiplier is relatively larger than
   its slack. Writes the guess as D and E, and in dx the move onto the active bounds. */
static void guess_active(smooth_task *t)
{
    const smooth *p = t->p;
    const kkt *k = &t->residual;
    for (int j = 0; j < p->n; j++) {
        double move = (k->d[j] > 0 ? p->lower[j] : p->upper[j]) - t->at.x[j];
        double slack = fabs(move) / smooth_size(p, &t->at, j),
               share = fabs(k->d[j]) / k->scale[j];
        bool active = slack <= (slack < NEARLY ? ACTIVE_BIAS : 1) * share;
        /* Curvature may stop x short of the bound, as it does for x log x. */
        if (t->H) active &= fabs(k->d[j]) >= fabs(matrix_column(t->H, j).value[j] * move) / 2;
        t->D[j] = active ? INFINITY : 0;
        t->dx[j] = active ? move : 0;
    }
    vector_fill(p->m, 0, t->E);
    for (int i = 0; i < p->q; i++) {
        double slack = -t->at.g[i] / smooth_row_size(p, &t->at, i);
        double share = copysign(kkt_share(k, &t->at, i, t->lambda[i]), t->lambda[i]);
        t->E[i] = slack <= share ? 0 : INFINITY;
    }
}

/* Newton's step on the KKT equations of that guess, with t->h as the rows' residuals. */
static void solve_active(smooth_task *t, double *lambda)
{
    for (int j = 0; j < t->p->n; j++)
        t->rhs[j] = -t->at.gradient[j];
    smooth_newton(t, lambda);
}

/* Along a flat direction, Newton's step is noise divided by noise, and may be of any length.
   From a proved pair, go further than x's own size only for a real gain. */
static bool is_needless_step(const smooth_task *t)
{
    double length = smooth_length(t), gain = t->at.f - t->trial.f;
    return certificate_error(t->best.proof) <= CERTIFICATE_TOLERANCE && length > 1 &&
           gain <=
               CERTIFICATE_TOLERANCE * (fabs(t->at.f) + smooth_constraint_terms(t)) * length;
}

/* Where a bound is reached and its multiplier is zero too, an interior method finds x only to
   the square root of its tolerance. So guess the active set, take a Newton step on its
   equations, and repeat until x stops moving. */
static void polish(smooth_task *t)
{
    double error = INFINITY;
    for (int step = 0; step < POLISH_STEPS && budget_take_inner(&t->budget); step++) {
        guess_active(t);
        if (smooth_try(t, 1)) smooth_accept(t);
        vector_copy(t->p->m, t->at.g, t->h);
        solve_active(t, t->lambda);
        if (!smooth_try(t, 1) || is_needless_step(t)) return;
        smooth_accept(t);

        bool still = smooth_length(t) <= sqrt(KKT_NOISE);
        double before = error;
        error = smooth_measure(t);
        if (still && (error <= KKT_NOISE || error >= before)) {
            /* The error is rounding, so prefer this pair to an earlier one with less. */
            if (error <= CERTIFICATE_TOLERANCE) smooth_keep(t);
            return;
        }
        if (error > NEARLY && step >= FIRST_GUESSES) return;
    }
}

/* Whether the Lagrangian is clearly lower at a distance along dx. At a minimum it is lower
   nowhere within the bounds. */
static bool falls_along(smooth_task *t, double distance)
{
    const smooth *p = t->p;
    double length = smooth_length(t);
    if (!(length > 0) || !smooth_try(t, distance / length)) return false;
    double fall = t->at.f - t->trial.f;
    for (int i = 0; i < p->m; i++) {
        double size = smooth_row_size(p, &t->at, i);
        if (i < p->q && t->trial.g[i] > NEARLY * size)
            return false; /* f may be anything there */
        fall += t->lambda[i] * (t->at.g[i] - t->trial.g[i]);
    }

    /* Allow for the rounding of terms that cancel in f, up to a small share of f itself. */
    double cancelled =
        smaller(NOISE * smooth_curvature_terms(t), NEARLY * fabs(t->at.f) + t->residual.floor);
    return fall > CERTIFICATE_TOLERANCE * fabs(t->at.f) +
                      LEAST_FALL * smooth_constraint_terms(t) + cancelled;
}

/* Far out on e⁻ˣ the gradient is as small as at any minimum. So test points further on,
   along Newton's direction and along the line from the start through x. */
static bool is_still_falling(smooth_task *t)
{
    const smooth *p = t->p;
    guess_active(t);
    vector_fill(p->m, 0, t->h);
    solve_active(t, vector_new(t->mem, p->m));
    if (falls_along(t, 1) || falls_along(t, 0.01)) return true;
    for (int j = 0; j < p->n; j++)
        t->dx[j] = t->at.x[j] - t->first[j];
    return falls_along(t, 1);
}

static double return_to_best(smooth_task *t)
{
    vector_copy(t->p->n, t->best.x, t->at.x);
    vector_copy(t->p->m, t->best.lambda, t->lambda);
    return smooth_evaluate(t->p, &t->at) ? smooth_measure(t) : INFINITY;
}

/* Why the best pair is not proved optimal, or NULL if it is. */
static const char *reason_unproved(smooth_task *t, bool diverged)
{
    static const char FALLING[] =
        "the objective is still falling: it may be unbounded, or never reach its infimum";
    if (return_to_best(t) <= CERTIFICATE_TOLERANCE) return is_still_falling(t) ? FALLING : NULL;
    if (!t->met_constraints) return "no feasible point was found: the constraints may conflict";
    if (diverged) return FALLING;
    return "the KKT conditions were not met: there may be no minimum, a function may not be "
           "smooth, or the constraints may leave no interior";
}

/* A multiplier is reported only for a bound that x has reached. */
static void release_bounds(const smooth_task *t, double *d)
{
    for (int j = 0; j < t->p->n; j++) {
        double bound = d[j] > 0 ? t->p->lower[j] : t->p->upper[j];
        if (fabs(t->at.x[j] - bound) > NEARLY * smooth_size(t->p, &t->at, j) ||
            fabs(d[j]) <= KKT_NOISE * t->residual.scale[j])
            d[j] = 0;
    }
}

smooth_solution smooth_finish(smooth_task *t)
{
    bool diverged = smooth_has_diverged(t), stopped = t->budget.spent;
    if (!t->settings->textbook && !stopped && isfinite(return_to_best(t))) polish(t);
    const char *reason = reason_unproved(t, diverged);

    smooth_solution r = t->best;
    r.status = !reason ? OPTIMAL : t->budget.spent ? LIMIT : UNDECIDED;
    r.reason = r.status == UNDECIDED ? reason : NULL;
    r.iterations = t->budget.iterations;
    r.inner_iterations = t->budget.inner_iterations;
    release_bounds(t, r.d);
    arena_free(t->mem);
    return r;
}
