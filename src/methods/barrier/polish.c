/* The guessed equations may have many solutions, or none. So each Newton step is proximal: it
   has a small penalty on moving x and y. With many solutions, such steps converge to the
   nearest. With none, they run off in the direction that shows which part of the guess is
   wrong. */
#include "methods/barrier/polish.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "methods/shared/workspace.h"

/* The proximal weight, relative to Q. Each step leaves about this share of the residual, and
   loses about its reciprocal to rounding. */
static const double PROXIMAL = 1e-9;

/* A sum is zero when it is within this share of its terms. */
static const double RESIDUAL_NOISE = 4 * DBL_EPSILON;

/* A sign is wrong when it is wrong by more than this share of the terms. Each new guess is more
   lenient, since a sign that keeps changing is being set by rounding. */
static const double SIGN_TOLERANCE = 2e-15, WIDENING = 4;

/* Where the answer is exactly zero, the terms vanish too. Stop at this share of x. */
static const double VANISHED = 1e-24;

enum { MAX_GUESSES = 8, MAX_STEPS = 20 };

/* A guess that needs more changes than this must halve them, or a later iterate's is better. */
enum { FEW_CHANGES = 20 };

typedef struct {
    const problem *p;
    newton *system;
    standing *guess;
    double *x, *y;
    double *d, *d_terms; /* n: the reduced costs, and the size of their terms */
    double *f, *g;       /* n and m: the residuals of the guessed equations */
    double *g_terms, *x_terms;
    double *q; /* n: the diagonal of Q */
    double *dx, *dy;
    double curvature; /* the geometric mean of the q that are not zero */
} polisher;

/* Sets the diagonal of Q, and the curvature that stands in where that is zero. */
static void measure_curvature(polisher *w)
{
    double logs = 0, count = 0;
    for (int j = 0; w->p->Q && j < w->p->n; j++) {
        w->q[j] = matrix_at(w->p->Q, j, j);
        if (w->q[j] <= 0) continue;
        logs += log(w->q[j]);
        count++;
    }
    w->curvature = count > 0 ? exp(logs / count) : 1;
}

static bool factor_active_set(polisher *w)
{
    const problem *p = w->p;
    double *weight = w->dx;
    for (int j = 0; j < p->n; j++) {
        double proximal = PROXIMAL * (w->q[j] > 0 ? w->q[j] : w->curvature);
        weight[j] = w->guess[j] == BASIC ? 1 / proximal : 0;
        if (w->guess[j] != BASIC) w->x[j] = w->guess[j] == AT_LOWER ? p->lower[j] : p->upper[j];
    }
    /* Nearly dependent rows make y large, and its moves must be penalised that much less. */
    double y_for_x = vector_largest(p->m, w->y) / (1 + vector_largest(p->n, w->x));
    return newton_factor(w->system, weight, PROXIMAL / larger(w->curvature, y_for_x));
}

static double beyond_rounding(double sum, double terms)
{
    return fabs(sum) > RESIDUAL_NOISE * terms ? sum : 0;
}

static void measure_terms(polisher *w)
{
    const problem *p = w->p;
    for (int j = 0; j < p->n; j++)
        w->d_terms[j] = fabs(p->c[j]);
    if (p->Q) matrix_add_sizes(p->Q, w->x, w->d_terms);
    matrix_add_transposed_sizes(p->A, w->y, w->d_terms);
    vector_fill(p->m, 0, w->g_terms);
    matrix_add_sizes(p->A, w->x, w->g_terms);
}

/* Sets d, f and g, and returns the size of the residual. */
static double measure(polisher *w)
{
    const problem *p = w->p;
    problem_gradient(p, w->x, w->d);
    matrix_add_transposed_times(p->A, -1, w->y, w->d);
    for (int j = 0; j < p->n; j++)
        w->f[j] = w->guess[j] == BASIC ? -beyond_rounding(w->d[j], w->d_terms[j]) : 0;

    vector_copy(p->m, problem_rhs(p), w->g);
    matrix_add_times(p->A, -1, w->x, w->g);
    for (int i = 0; i < p->m; i++)
        w->g[i] = beyond_rounding(w->g[i], w->g_terms[i]);
    return vector_norm(p->n, w->f) / w->curvature + vector_norm(p->m, w->g);
}

static void solve_equations(polisher *w)
{
    measure_terms(w);
    double residual = measure(w), before = INFINITY;
    double vanished = VANISHED * vector_largest(w->p->n, w->x);
    for (int k = 0; k < MAX_STEPS && residual > vanished && residual < before / 2; k++) {
        newton_solve(w->system, w->f, w->g, PROXIMAL * residual, w->dx, w->dy);
        vector_add(w->p->n, 1, w->dx, w->x);
        vector_add(w->p->m, 1, w->dy, w->y);
        if (k == 0) measure_terms(w); /* the later steps are too short to change them */
        before = residual;
        residual = measure(w);
    }
}

/* How large x_j would have to be to match the terms of the equations that decide it. */
static double value_terms(const polisher *w, int j)
{
    column a = matrix_column(w->p->A, j);
    double least = INFINITY;
    for (int k = 0; k < a.count; k++)
        if (a.value[k] != 0) least = smaller(least, w->g_terms[a.row[k]] / fabs(a.value[k]));
    return (isinf(least) ? fabs(w->x[j]) : least) + (w->q[j] > 0 ? w->d_terms[j] / w->q[j] : 0);
}

/* Rounding in x passes through Q into y, and so into every reduced cost. This matters where y
   is zero, for then its own terms say nothing. */
static void widen_reduced_cost_terms(polisher *w)
{
    const problem *p = w->p;
    double *y_terms = w->dy;
    vector_fill(p->m, 0, y_terms);
    for (int j = 0; j < p->n; j++) {
        column a = matrix_column(p->A, j);
        for (int k = 0; w->q[j] > 0 && k < a.count; k++) {
            double *least = y_terms + a.row[k],
                   terms = w->q[j] * w->x_terms[j] / fabs(a.value[k]);
            if (a.value[k] != 0 && (*least == 0 || terms < *least)) *least = terms;
        }
    }
    matrix_add_transposed_sizes(p->A, y_terms, w->d_terms);
}

/* Holds the columns that have crossed a bound, frees those whose reduced cost has the wrong
   sign, and returns how many changed. */
static int update_active_set(polisher *w, double wrong)
{
    const problem *p = w->p;
    for (int j = 0; j < p->n; j++)
        w->x_terms[j] = value_terms(w, j);
    widen_reduced_cost_terms(w);

    int changes = 0;
    for (int j = 0; j < p->n; j++) {
        standing was = w->guess[j];
        if (was != BASIC) {
            double descent = was == AT_LOWER ? -w->d[j] : w->d[j];
            if (descent > wrong * w->d_terms[j]) w->guess[j] = BASIC;
        } else if (fabs(w->x[j] - clamp(w->x[j], p->lower[j], p->upper[j])) >
                   wrong * w->x_terms[j]) {
            w->guess[j] = w->x[j] < p->lower[j] ? AT_LOWER : AT_UPPER;
        }
        changes += w->guess[j] != was;
    }
    return changes;
}

bool polish(task *t, newton *system, const standing *guess, const double *x, const double *y)
{
    int m = t->p->m, n = t->p->n;
    arena *mem = arena_child(t->mem);
    polisher w = {t->p, system, NEW(mem, standing, n)};
    memcpy(w.guess, guess, (size_t)n * sizeof *guess);
    NEW_VECTORS(mem, n, &w.x, &w.dx, &w.x_terms, &w.d, &w.d_terms, &w.f, &w.q);
    NEW_VECTORS(mem, m, &w.y, &w.dy, &w.g, &w.g_terms);
    measure_curvature(&w);

    int changes = INT_MAX;
    for (int k = 0, most = INT_MAX; k < MAX_GUESSES && 0 < changes && changes <= most; k++) {
        vector_copy(n, x, w.x);
        vector_copy(m, y, w.y);
        if (!budget_take_inner(t->budget) || !factor_active_set(&w)) break;
        solve_equations(&w);
        most = changes <= FEW_CHANGES ? changes : (int)larger(changes / 2.0, FEW_CHANGES);
        changes = update_active_set(&w, SIGN_TOLERANCE * pow(WIDENING, k));
    }
    if (changes == 0) task_offer(t, w.x, w.y);
    arena_free(mem);
    return changes == 0 && task_status(t) == OPTIMAL;
}
