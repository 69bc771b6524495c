/* Finite differences that choose their own step.

   A long step errs by the function's higher derivatives, and a short one by its rounding. No
   fixed step suits both x log x at 10⁻⁹ and 10¹² + x². So we start long and shorten, and stop
   when successive estimates agree as well as rounding allows. */
#include "smooth/function.h"

#include <float.h>
#include <math.h>

#include "base/random.h"
#include "smooth/secant.h"

static const double SHORTEN = 4;     /* each step is this many times shorter than the last */
static const double VISIBLE = 1e-4;  /* the share of its terms by which f should change */
static const double LENGTHEN = 4096; /* where it does not, the step grows by this factor */
static const double LONGEST = 1e9;   /* until it is this many times 1 + |x| */

/* Estimates that start to drift apart have met noise, if they agreed to AGREED already or the
   drift is within NOISE of the values. But a drift that grows exactly as 1/h is a corner, not
   yet resolved. */
static const double AGREED = 1e-6, NOISE = 1e-11, STEADY = 0.01;

/* Terms that cancel in a value are taken to be at most this many times its change. */
static const double HIDDEN = 1e6;

static const double NUDGE = 1e-8; /* too small a share of x for curvature to matter */

/* Newton's method needs second derivatives to a few digits only. */
static const double ENOUGH = 1e-5;

enum { MAX_LEVELS = 60, ORDERS = 5, MOST_SHOWN = 4 };

double box_size(const box *b, const double *x, int j)
{
    return smaller(fabs(x[j]) + b->unit[j], b->upper[j] - b->lower[j]);
}

const char *point_text(arena *mem, int n, const double *x)
{
    const char *text = arena_printf(mem, "%.6g", x[0] + 0.0);
    for (int j = 1; j < n && j < MOST_SHOWN; j++)
        text = arena_printf(mem, "%s, %.6g", text, x[j] + 0.0);
    return arena_printf(mem, "(%s%s)", text, n > MOST_SHOWN ? ", …" : "");
}

/* The function, or one entry of its gradient, along coordinate j through x. */
typedef struct {
    const function *f;
    int entry, j;
    double *x, *g; /* a copy of the point, and room for a gradient */
    double centre; /* the value at x */
    double terms;  /* and the size of what was summed for it, so far as that can be seen */
} line;

/* The parabola through x and two more points: at ±h, or if need be at h and 2h on one side. */
typedef struct {
    double h, ahead, behind; /* the step, and the two offsets of a first difference */
    double slope, curvature; /* NaN if neither side has room */
    double change, rounding; /* the smaller change in value, and the error in one value */
} stencil;

static double value_at(const line *l, double offset)
{
    const function *f = l->f;
    double saved = l->x[l->j], value = NAN;
    l->x[l->j] += offset;
    if (l->x[l->j] >= f->within->lower[l->j] && l->x[l->j] <= f->within->upper[l->j])
        value = f->value(f->context, l->x);
    if (l->entry != NONE && isfinite(value)) {
        f->gradient(f->context, l->x, l->g);
        value = l->g[l->entry];
    }
    l->x[l->j] = saved;
    return isfinite(value) ? value : NAN;
}

/* A value near zero may be the difference of large terms. They show themselves when every
   coordinate is nudged in proportion, by irregular amounts so that they do not cancel again. */
static void centre_line(line *l, const double *x)
{
    const box *b = l->f->within;
    l->centre = value_at(l, 0);
    rng g = {0};
    for (int j = 0; j < b->n; j++)
        l->x[j] = clamp(x[j] * (1 + NUDGE * random_normal(&g)), b->lower[j], b->upper[j]);
    l->terms = fabs(l->centre) + larger(fabs(value_at(l, 0) - l->centre) / NUDGE, 0);
    vector_copy(b->n, x, l->x);
}

static line line_through(arena *mem, const function *f, int entry, const double *x, int j)
{
    int n = f->within->n;
    line l = {f, entry, j, vector_clone(mem, n, x), vector_new(mem, n)};
    centre_line(&l, x);
    return l;
}

static bool is_central(stencil s)
{
    return s.behind != 0;
}

static stencil stencil_at(const line *l, double h)
{
    double a = value_at(l, h) - l->centre, b = value_at(l, -h) - l->centre;
    stencil s = {h, h, -h, (a - b) / (2 * h), (a + b) / h / h};
    if (isnan(a) != isnan(b)) {
        double side = isnan(a) ? -h : h;
        a = isnan(a) ? b : a;
        b = value_at(l, 2 * side) - l->centre;
        s = (stencil){h, side, 0, (4 * a - b) / (2 * side), (b - 2 * a) / h / h};
    }
    s.change = smaller(fabs(a), fabs(b));
    s.rounding = DBL_EPSILON * (l->terms + fabs(a) + fabs(b) + fabs(l->x[l->j] * s.slope));
    return s;
}

/* A power of two, so that x + h is nearly always exact. */
static stencil first_stencil(const line *l)
{
    double x = fabs(l->x[l->j]);
    stencil s = stencil_at(l, ldexp(1, ilogb(x + l->f->within->unit[l->j]) - 2));
    while (s.rounding > 0 && s.h < LONGEST * (1 + x)) {
        if (fabs(s.slope) * s.h + s.change > VISIBLE * l->terms) break;
        stencil longer = stencil_at(l, s.h * LENGTHEN);
        if (!isfinite(longer.slope)) break;
        s = longer;
    }
    return s;
}

/* `first_change` is that of the first stencil. */
static double noise_in_values(const line *l, stencil s, double first_change)
{
    return NOISE * (l->terms + smaller(first_change, HIDDEN * s.change));
}

static bool can_shorten(const line *l, stencil s, int level)
{
    return level < MAX_LEVELS && s.h > 64 * DBL_EPSILON * fabs(l->x[l->j]);
}

/* Richardson's extrapolation: two estimates whose errors are in a known ratio combine into a
   better one. `row` holds the last level's estimate of each order, and receives this level's.
 */
static difference extrapolate(double *row, int known, stencil s)
{
    difference best = {s.slope, INFINITY, is_central(s)};
    double estimate = s.slope, ratio = SHORTEN * SHORTEN;
    for (int k = 0; k < known; k++) {
        double drift = estimate - row[k];
        row[k] = estimate;
        estimate += drift / (ratio - 1);
        ratio *= is_central(s) ? SHORTEN * SHORTEN : SHORTEN;
        if (fabs(drift) < best.error) best = (difference){estimate, fabs(drift), is_central(s)};
    }
    if (known < ORDERS) row[known] = estimate;
    return best;
}

static difference slope_along(const line *l)
{
    const box *b = l->f->within;
    if (b->lower[l->j] == b->upper[l->j]) return (difference){0};
    difference best = {NAN};
    double row[ORDERS], size = fabs(l->x[l->j]) + b->unit[l->j], first_change = NAN;
    stencil s = first_stencil(l), last = s;
    for (int level = 0, known = 0; can_shorten(l, s, level); level++) {
        if (level > 0) s = stencil_at(l, last.h / SHORTEN);
        if (is_central(s) != is_central(last) || !isfinite(last.slope)) known = 0;
        if (known == 0) first_change = s.change;

        difference d = extrapolate(row, known, s);
        bool quiet = best.error <= AGREED * fabs(best.value) ||
                     d.error * s.h <= noise_in_values(l, s, first_change);
        bool corner = fabs(d.error - SHORTEN * best.error) < STEADY * d.error;
        if (known > 1 && d.error > best.error && quiet && !corner) return best;

        /* While the values shrink with the step, so does their rounding: go on a little. */
        double rounding = 2 * s.rounding / s.h;
        bool floor = rounding >= last.rounding / last.h || s.h <= size / 64;
        if (isfinite(d.value)) best = d;
        if (d.error <= rounding && floor) return (difference){d.value, rounding, d.central};
        known += known < ORDERS;
        last = s;
    }
    return (difference){best.value}; /* no convergence, so no error estimate */
}

difference function_slope(arena *mem, const function *f, int entry, const double *x, int j)
{
    arena *scratch = arena_child(mem);
    line l = line_through(scratch, f, entry, x, j);
    difference d = slope_along(&l);
    arena_free(scratch);
    return d;
}

void function_gradient(arena *mem, const function *f, const double *x, double *g, double *error)
{
    vector_fill(f->within->n, 0, error);
    if (f->gradient) {
        f->gradient(f->context, x, g);
        return;
    }
    arena *scratch = arena_child(mem);
    for (line l = line_through(scratch, f, NONE, x, 0); l.j < f->within->n; l.j++) {
        difference d = slope_along(&l);
        g[l.j] = d.value;
        error[l.j] = d.error;
    }
    arena_free(scratch);
}

/* A stencil short enough for ∂²f/∂x_j², which is left in its `curvature`: zero if it is lost in
   rounding, and NaN if there is no room. */
static stencil curved_stencil(const line *l)
{
    stencil last = {.curvature = NAN};
    double first_change = NAN, drift = INFINITY;
    for (int level = 0; level == 0 || can_shorten(l, last, level); level++) {
        stencil s = level ? stencil_at(l, last.h / SHORTEN) : first_stencil(l);
        double per_value = l->entry == NONE ? 1 / s.h / s.h : 1 / s.h;
        if (l->entry != NONE) s.curvature = s.slope;
        if (isnan(first_change)) first_change = s.change;

        double before = drift, noise = 16 * s.rounding * per_value;
        drift = fabs(s.curvature - last.curvature);
        if (drift > before && drift <= noise_in_values(l, s, first_change) * per_value) {
            if (fabs(last.curvature) <= before) last.curvature = 0;
            return last;
        }
        if (drift <= noise + ENOUGH * fabs(s.curvature)) {
            if (fabs(s.curvature) <= noise) s.curvature = 0;
            return s;
        }
        last = s;
    }
    return last;
}

/* Column j, from two gradients. */
static void difference_gradients(line *l, stencil s, double *column_j)
{
    int n = l->f->within->n;
    value_at(l, s.ahead);
    vector_copy(n, l->g, column_j);
    value_at(l, s.behind);
    vector_add(n, -1, l->g, column_j);
    vector_scale(n, 1 / (s.ahead - s.behind), column_j);
}

/* Entry (j, k), from the four corners of a rectangle. */
static double difference_values(line *l, const stencil *s, int k)
{
    const stencil *along = &s[l->j], *across = &s[k];
    double saved = l->x[k];
    l->x[k] = saved + across->ahead;
    double rise = value_at(l, along->ahead) - value_at(l, along->behind);
    l->x[k] = saved + across->behind;
    rise -= value_at(l, along->ahead) - value_at(l, along->behind);
    l->x[k] = saved;
    return rise / (along->ahead - along->behind) / (across->ahead - across->behind);
}

/* Each entry off the diagonal has two estimates, of which the mean is kept. One that could not
   be made, because a corner was outside the domain, counts as zero. */
static void symmetrise(matrix *H)
{
    for (int j = 0; j < H->n; j++)
        for (int k = 0; k <= j; k++) {
            double *a = matrix_values(H, j) + k, *b = matrix_values(H, k) + j;
            *a = *b = isfinite(*a + *b) ? (*a + *b) / 2 : 0;
        }
}

static void estimate_hessian(arena *mem, const function *f, const double *x, bool convex,
                             matrix *H)
{
    const box *b = f->within;
    arena *scratch = arena_child(mem);
    stencil *s = NEW(scratch, stencil, b->n);
    vector_fill(b->n * b->n, 0, H->value);
    const bool *filled = f->gradient ? secant_hessian(scratch, f, x, H) : NULL;
    for (line l = line_through(scratch, f, NONE, x, 0); l.j < b->n; l.j++) {
        int j = l.j;
        s[j].curvature = NAN;
        if (b->lower[j] == b->upper[j] || (filled && filled[j])) continue;
        if (f->gradient) {
            l.entry = j;
            centre_line(&l, x);
        }
        s[j] = curved_stencil(&l);
        if (convex && s[j].curvature == 0) s[j].curvature = NAN;
        if (isnan(s[j].curvature)) continue;

        double *h = matrix_values(H, j);
        if (f->gradient) difference_gradients(&l, s[j], h);
        for (int k = 0; k < j && !f->gradient; k++)
            if (!isnan(s[k].curvature))
                h[k] = matrix_values(H, k)[j] = difference_values(&l, s, k);
        h[j] = s[j].curvature;
    }
    symmetrise(H);
    arena_free(scratch);
}

void function_hessian(arena *mem, const function *f, const double *x, matrix *H)
{
    if (f->hessian)
        f->hessian(f->context, x, H);
    else
        estimate_hessian(mem, f, x, true, H);
}

void function_estimate_hessian(arena *mem, const function *f, const double *x, matrix *H)
{
    estimate_hessian(mem, f, x, false, H);
}
