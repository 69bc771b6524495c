#include "methods/convex/smooth_task.h"

#include <float.h>
#include <math.h>

#include "linalg/dense.h"
#include "methods/shared/workspace.h"

/* Added to the equilibrated Newton matrix, so that flat directions and dependent equations do
   not make it singular. */
static const double RIDGE = 1e-13;

/* A variable with no curvature is equilibrated as if it had this share of a natural one. */
static const double LEAST_CURVATURE = 1e-4;

/* The KKT error at which the final solve takes over. */
static const double ACCURATE = 1e-11;

/* A relative difference in f that is too large for two optimal pairs. */
static const double CLEAR_DIFFERENCE = 1e-6;

/* Over a longer relative step than this, a change in f is not estimated from gradients. */
static const double LONG_STEP = 0.1;

/* How many times its first size x may grow. */
static const double MOST_GROWTH = 1e30;

/* A start is moved this share of its size, or of its interval, inside a bound. */
static const double MARGIN = 0.01;

/* How many iterations in a row may fail to halve the error of a proved pair. */
enum { PATIENCE = 5 };

static double inside(const smooth *p, int j)
{
    double lower = p->lower[j], upper = p->upper[j], x = clamp(p->start[j], lower, upper);
    if (lower < x && x < upper) return x;
    double margin = MARGIN * smaller(fabs(x) + p->unit[j], upper - lower);
    return clamp(x, lower + margin, upper - margin);
}

double *smooth_start(arena *mem, const smooth *p)
{
    if (!p->newton && p->n + p->m > SMOOTH_MOST)
        fail(mem, "a smooth program may have %d variables and constraints in all, not %d",
             SMOOTH_MOST, p->n + p->m);
    double *x = vector_new(mem, p->n);
    for (int j = 0; j < p->n; j++) {
        if (!(p->lower[j] <= p->upper[j]))
            fail(mem, "the lower bound of x[%d] is above its upper bound", j + 1);
        x[j] = inside(p, j);
    }
    return x;
}

smooth_task smooth_task_new(arena *mem, const smooth *p, const char *method, const settings *s)
{
    smooth_task t = {arena_child(mem), p, method, s, .budget = budget_of(s)};
    t.last_error = t.upper_bound = INFINITY;
    t.first = smooth_start(t.mem, p);
    t.at = smooth_point_new(t.mem, p);
    t.trial = smooth_point_new(t.mem, p);
    NEW_VECTORS(t.mem, p->n, &t.D, &t.rhs, &t.dx);
    NEW_VECTORS(t.mem, p->m, &t.E, &t.h, &t.lambda);
    t.H = p->newton ? NULL : matrix_dense(t.mem, p->n, p->n);
    vector_copy(p->n, t.first, t.at.x);
    if (!smooth_evaluate(p, &t.at))
        fail(mem, "the functions and their gradients must be finite at the starting point");
    t.residual = kkt_new(t.mem, p, &t.at);
    t.best = (smooth_solution){.objective = t.at.f, .proof = {INFINITY, INFINITY, INFINITY}};
    t.best.x = vector_clone(mem, p->n, t.at.x);
    t.best.lambda = vector_new(mem, p->m);
    t.best.g = vector_clone(mem, p->m, t.at.g);
    t.best.d = vector_new(mem, p->n);
    return t;
}

bool smooth_try(smooth_task *t, double step)
{
    for (int j = 0; j < t->p->n; j++)
        t->trial.x[j] = clamp(t->at.x[j] + step * t->dx[j], t->p->lower[j], t->p->upper[j]);
    return smooth_evaluate(t->p, &t->trial);
}

/* A change in f that is lost in rounding is estimated from the two gradients. Over a short step
   the new gradient also gives an upper bound on it, by convexity. */
double smooth_rise(const smooth_task *t)
{
    double by_old = 0, by_new = 0, length = 0, seen = t->trial.f - t->at.f;
    for (int j = 0; j < t->p->n; j++) {
        length =
            larger(length, fabs(t->trial.x[j] - t->at.x[j]) / smooth_size(t->p, &t->at, j));
        by_old += t->at.gradient[j] * (t->trial.x[j] - t->at.x[j]);
        by_new += t->trial.gradient[j] * (t->trial.x[j] - t->at.x[j]);
    }
    if (fabs(seen) <= 16 * DBL_EPSILON * fabs(t->at.f)) return (by_old + by_new) / 2;
    return length > LONG_STEP ? seen : smaller(by_new, seen);
}

double smooth_length(const smooth_task *t)
{
    double length = 0;
    for (int j = 0; j < t->p->n; j++)
        length = larger(length, fabs(t->dx[j]) / smooth_size(t->p, &t->at, j));
    return length;
}

void smooth_accept(smooth_task *t)
{
    smooth_point old = t->at;
    t->at = t->trial;
    t->trial = old;
}

double smooth_constraint_terms(const smooth_task *t)
{
    double sum = 0;
    for (int i = 0; i < t->p->m; i++)
        sum += fabs(t->lambda[i]) * smooth_row_size(t->p, &t->at, i);
    return sum;
}

double smooth_curvature_terms(const smooth_task *t)
{
    double sum = 0;
    for (int j = 0; j < t->p->n && t->H; j++)
        sum += fabs(matrix_column(t->H, j).value[j]) * t->at.x[j] * t->at.x[j];
    return sum;
}

/* Far out along a flat direction, rounding hides the gradient and any point looks stationary.
   But it is not optimal if an earlier pair was proved, and did clearly better. */
static void compare_with_earlier(smooth_task *t)
{
    certificate *c = &t->residual.error;
    double f = t->at.f, terms = fabs(f) + smooth_constraint_terms(t) + t->residual.floor;
    if (f > t->upper_bound)
        c->gap = larger(c->gap, CLEAR_DIFFERENCE +
                                    (f - t->upper_bound) / (fabs(f) + fabs(t->upper_bound)));
    if (certificate_error(*c) <= CERTIFICATE_TOLERANCE)
        t->upper_bound = smaller(t->upper_bound, f + CLEAR_DIFFERENCE * terms +
                                                     KKT_NOISE * smooth_curvature_terms(t));
}

void smooth_keep(smooth_task *t)
{
    const smooth *p = t->p;
    t->best.proof = t->residual.error;
    t->best.objective = t->at.f;
    vector_copy(p->n, t->at.x, t->best.x);
    vector_copy(p->m, t->lambda, t->best.lambda);
    vector_copy(p->m, t->at.g, t->best.g);
    vector_copy(p->n, t->residual.d, t->best.d);
}

double smooth_measure(smooth_task *t)
{
    const smooth *p = t->p;
    if (t->H) {
        vector_fill(p->n * p->n, 0, t->H->value);
        p->hessian(p->context, t->at.x, t->lambda, t->H);
    }
    kkt_measure(&t->residual, p, &t->at, t->lambda, t->H);

    compare_with_earlier(t);
    t->met_constraints |= t->residual.error.primal <= CERTIFICATE_TOLERANCE;
    double error = certificate_error(t->residual.error);
    if (error <= larger(certificate_error(t->best.proof), KKT_NOISE)) smooth_keep(t);
    return error;
}

/* Factors that bring the diagonal of the x block, and then each row of J, to about 1. A factor
   of zero takes an unknown out of the system. */
static void equilibrate(const smooth_task *t, double *factor)
{
    int n = t->p->n;
    for (int j = 0; j < n; j++) {
        double natural = t->residual.scale[j] / smooth_size(t->p, &t->at, j);
        factor[j] = 1 / sqrt(fabs(matrix_column(t->H, j).value[j]) + t->D[j] +
                             LEAST_CURVATURE * natural);
    }
    for (int i = 0; i < t->p->m; i++) {
        double size = sqrt(t->E[i]);
        for (int j = 0; j < n; j++)
            size = larger(size, fabs(matrix_column(t->at.J, j).value[i]) * factor[j]);
        factor[n + i] = size > 0 ? 1 / size : 0;
    }
}

/* The lower triangle of the equilibrated system. */
static matrix *newton_matrix(arena *mem, const smooth_task *t, const double *factor)
{
    int n = t->p->n, size = n + t->p->m;
    matrix *K = matrix_dense(mem, size, size);
    for (int j = 0; j < size; j++) {
        double *k = matrix_values(K, j);
        if (j < n) {
            vector_copy(n, matrix_column(t->H, j).value, k);
            vector_copy(size - n, matrix_column(t->at.J, j).value, k + n);
        }
        k[j] += j < n ? t->D[j] : -t->E[j - n];
        for (int i = j; i < size; i++)
            k[i] = factor[i] > 0 && factor[j] > 0 ? k[i] * factor[i] * factor[j] : 0;
        k[j] += j < n ? RIDGE : -RIDGE;
    }
    return K;
}

void smooth_newton(smooth_task *t, double *lambda)
{
    const smooth *p = t->p;
    if (p->newton) {
        p->newton(p->context, t->at.x, t->D, t->rhs, t->dx);
        return;
    }
    int n = p->n, size = n + p->m;
    arena *scratch = arena_child(t->mem);
    double *factor = vector_new(scratch, size), *b = vector_new(scratch, size);
    equilibrate(t, factor);
    matrix *K = newton_matrix(scratch, t, factor);

    /* Solve for the change in λ, so that the ridge does not bias where Newton's method ends. */
    double *old = vector_new(scratch, p->m);
    for (int i = 0; i < p->m; i++) {
        old[i] = factor[n + i] > 0 ? t->lambda[i] : 0;
        b[n + i] = factor[n + i] > 0 ? t->E[i] * old[i] - t->h[i] : 0;
    }
    vector_copy(n, t->rhs, b);
    matrix_add_transposed_times(t->at.J, -1, old, b);
    for (int k = 0; k < size; k++)
        b[k] *= factor[k];
    dense_solve_symmetric(scratch, dense_of(K), b);
    for (int j = 0; j < n; j++)
        t->dx[j] = b[j] * factor[j];
    for (int i = 0; i < p->m; i++)
        lambda[i] = old[i] + b[n + i] * factor[n + i];
    arena_free(scratch);
}

void smooth_report(smooth_task *t, const detail *details)
{
    const observer *watch = &t->settings->watch;
    iteration it = {t->method, "main",  t->budget.iterations, t->p->m, t->p->n, t->at.x,
                    t->lambda, t->at.f, t->residual.error,    details};
    if (watch->notify && !watch->notify(watch->context, &it)) t->budget.spent = true;
}

bool smooth_has_diverged(const smooth_task *t)
{
    for (int j = 0; j < t->p->n; j++)
        if (fabs(t->at.x[j]) > MOST_GROWTH * (fabs(t->first[j]) + larger(t->p->unit[j], 1)))
            return true;
    return false;
}

bool smooth_goes_on(smooth_task *t, long usual)
{
    double error = certificate_error(t->best.proof);
    t->stalled =
        error > CERTIFICATE_TOLERANCE || error < t->last_error / 2 ? 0 : t->stalled + 1;
    t->last_error = error;
    if (error <= ACCURATE || t->stalled >= PATIENCE || smooth_has_diverged(t)) return false;
    if (!t->settings->max_iterations && t->budget.iterations >= usual) return false;
    return budget_take(&t->budget);
}
