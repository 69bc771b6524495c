/* The Huber objective is one quadratic for each way of sorting the residuals into three zones:
   below −M, between, and above M. Newton's step goes to the minimum of the current quadratic.
   If it arrives with every residual still in its zone, that is the minimum of the whole. */
#include "fit/huber/huber_newton.h"

#include <float.h>
#include <math.h>

#include "base/simd.h"
#include "linalg/symmetric.h"
#include "methods/shared/line_search.h"

/* A direction without curvature is followed if it holds more than this share of the gradient.
   Less could be the rounding of the Hessian. */
static const double UNMATCHED = 1e-9;

/* Along such a direction the minimum can be a flat stretch with no new residual in the middle
   zone. So the step ends while this share of the slope is left, and one is crossing it. */
static const double SLOPE_LEFT = 1e-2;

struct huber_newton {
    arena *mem;
    estimate *e;
    fit_run *run;
    int n, p;
    const double *w;
    signed char *zone; /* n: −1, 0 or 1 */
    matrix *H;         /* Σ w z zᵀ over the rows in zone 0 */
    int inliers;
    int *rows;       /* n: room for a list */
    double *rate;    /* n: how fast the residuals change along the step */
    double *descent; /* p: minus the gradient */
    double noise;    /* the rounding error in its length */
    double *step, *spare;
    double moved;
};

huber_newton *huber_newton_new(arena *mem, estimate *e, fit_run *run)
{
    int n = e->d->s.n, p = e->d->rank;
    huber_newton *s = NEW(mem, huber_newton, 1);
    *s = (huber_newton){mem, e, run, n, p, e->d->s.w, NEW(mem, signed char, n), .inliers = n};
    s->H = matrix_identity(mem, p); /* the columns are orthonormal */
    s->rows = ROOM(mem, int, n + 1);
    s->rate = ROOM(mem, double, n);
    s->descent = vector_new(mem, p);
    s->step = vector_new(mem, p);
    s->spare = vector_new(mem, p);
    return s;
}

/* Sets the slopes, and says whether any row has changed zone. */
VECTORISED static bool clip_residuals(huber_newton *s)
{
    const double *r = s->e->r, *w = s->w, M = s->e->l.M;
    const signed char *zone = s->zone;
    double *restrict lambda = s->e->lambda, most = 0, changed = 0;
    int n = s->n;
#pragma omp simd reduction(max : most) reduction(+ : changed)
    for (int k = 0; k < n; k++) {
        double clipped = clamp(r[k], -M, M), side = (r[k] > M ? 1 : 0) - (r[k] < -M ? 1 : 0);
        lambda[k] = 2 * w[k] * clipped;
        changed += fabs(side - zone[k]);
        most = larger(most, fabs(clipped));
    }
    s->noise = 8 * DBL_EPSILON * s->e->Z->condition * most * sqrt(s->e->d->s.total);
    return changed > 0;
}

/* Adds the rows that have come inside and subtracts those that have left; or starts afresh, if
   that is fewer rows. */
static void update_hessian(huber_newton *s)
{
    const double *r = s->e->r, M = s->e->l.M;
    double *weight = s->rate;
    int count = 0;
    for (int k = 0; k < s->n; k++) {
        signed char zone = (signed char)((r[k] > M) - (r[k] < -M));
        s->rows[count] = k;
        count += !zone != !s->zone[k];
        s->zone[k] = zone;
    }
    for (int l = 0; l < count; l++)
        s->inliers += s->zone[s->rows[l]] ? -1 : 1;
    if (count >= s->inliers) {
        vector_fill(s->p * s->p, 0, s->H->value);
        count = 0;
        for (int k = 0; k < s->n; k++) {
            s->rows[count] = k;
            count += !s->zone[k];
        }
    }
    for (int l = 0; l < count; l++)
        weight[l] = s->zone[s->rows[l]] ? -s->w[s->rows[l]] : s->w[s->rows[l]];
    arena *scratch = arena_child(s->mem);
    vector_add(s->p * s->p, 1, whitened_gram(scratch, s->e->Z, count, s->rows, weight)->value,
               s->H->value);
    arena_free(scratch);
}

/* Sorts the residuals into zones. True if any has changed. */
static bool update_zones(huber_newton *s)
{
    bool changed = clip_residuals(s);
    if (changed) update_hessian(s);
    return changed;
}

/* False if the gradient is zero, to rounding. */
static bool find_gradient(huber_newton *s)
{
    whitened_transposed_times(s->e->Z, s->e->lambda, s->descent);
    return vector_norm(s->p, s->descent) > s->noise;
}

/* With too few residuals in the quadratic zone there are directions without curvature. If the
   objective falls along one, go that way until another residual enters the zone. False then,
   and true for a Newton step. */
static bool choose_step(huber_newton *s)
{
    double whole = vector_norm(s->p, s->descent);
    arena *scratch = arena_child(s->mem);
    symmetric_solve(scratch, matrix_clone(scratch, s->H), s->descent, s->step);
    arena_free(scratch);
    bool is_newton = vector_norm(s->p, s->descent) <= s->noise + UNMATCHED * whole;
    if (!is_newton) vector_copy(s->p, s->descent, s->step);
    vector_scale(s->p, 0.5, s->step); /* the Hessian is 2H */

    vector_fill(s->n, 0, s->rate);
    whitened_add_times(s->e->Z, -1, s->step, s->spare, s->rate);
    return is_newton;
}

/* Whether the objective's slope along the step stays steep for half of it and is nearly gone at
   its end. The whole step is then sure to descend, and is not worth improving on. */
VECTORISED static bool suits_the_quadratic(const huber_newton *s)
{
    const double *r = s->e->r, *rate = s->rate, *w = s->w, M = s->e->l.M;
    double start = 0, half = 0, end = 0;
    int n = s->n;
#pragma omp simd reduction(+ : start, half, end)
    for (int k = 0; k < n; k++) {
        double pull = w[k] * rate[k];
        start += pull * clamp(r[k], -M, M);
        half += pull * clamp(r[k] + rate[k] / 2, -M, M);
        end += pull * clamp(r[k] + rate[k], -M, M);
    }
    return half < 0.3 * start && fabs(end) < -0.1 * start;
}

/* Where the slope along the step has fallen to the share `left` of what it was. The step is
   rescaled to keep its squares finite. */
static double search_line(const huber_newton *s, double left)
{
    arena *scratch = arena_child(s->mem);
    double unit = vector_largest(s->n, s->rate), M = s->e->l.M;
    line_search along = {.kinks = ROOM(scratch, struct kink, 2 * (size_t)s->n)};
    for (int k = 0; k < s->n; k++)
        line_search_add(&along, s->w[k], s->e->r[k], s->rate[k] / unit, -M, M);
    along.slope = (compensated){compensated_value(along.slope) * (1 - left)};
    double length = line_search_minimum(&along) / unit;
    arena_free(scratch);
    return length;
}

static double step_length(const huber_newton *s, bool is_newton)
{
    if (!is_newton) return search_line(s, SLOPE_LEFT);
    return suits_the_quadratic(s) ? 1 : search_line(s, 0);
}

/* False if the step leads nowhere. */
static bool advance(huber_newton *s, double length)
{
    if (!(length > 0 && isfinite(length))) return false;
    design_move(s->mem, s->e->d, length, s->step, s->e->beta);
    vector_add(s->n, length, s->rate, s->e->r);
    s->moved += length * vector_largest(s->n, s->rate);

    iteration it = {"finite-newton", "main", s->run->budget.iterations,
                    .residuals = {0, NAN, NAN}};
    it.details = DETAILS(A_COUNT("inliers", s->inliers), A_NUMBER("step", length));
    fit_run_report(s->mem, s->run, s->e, 0, NULL, it);
    return true;
}

double huber_newton_descend(huber_newton *s)
{
    s->moved = 0;
    update_zones(s);
    /* A tiny M takes a few steps for each coefficient; far more means rounding is cycling. */
    for (int left = 200 + 100 * s->p; left > 0; left--) {
        if (!find_gradient(s) || !budget_take(&s->run->budget)) break;
        bool is_newton = choose_step(s);
        if (!advance(s, step_length(s, is_newton))) break;
        bool changed_zone = update_zones(s);
        if (is_newton && !changed_zone) break;
    }
    return s->moved;
}

double huber_newton_step(huber_newton *s)
{
    s->moved = 0;
    update_zones(s);
    if (find_gradient(s) && budget_take(&s->run->budget))
        advance(s, step_length(s, choose_step(s)));
    return s->moved;
}
