/* A convex function lies on or below each of its chords, and an affine one on it. */
#include "smooth/chords.h"

#include <math.h>

#include "base/random.h"
#include "linalg/dense.h"
#include "linalg/symmetric.h"

/* A bulge above a chord counts once it is this share of the values that went into it. */
static const double BULGE = 1e-10;

/* A curvature below minus this, on a unit diagonal, is worth following up with chords. */
static const double NEGATIVE = 1e-8;

static const double CLOSE = 0.2; /* two measures of a real effect agree to this share */
static const double NEAR = 0.01; /* a chord up to this share of x's size is short */
enum { RANDOM_CHORDS = 12 };

/* Whether a bulge is real, given its height on a slightly different chord. A real one changes
   a little, whereas rounding error stays exactly the same or jumps. */
static bool is_close(double moved, double effect)
{
    return moved != effect && fabs(moved - effect) < CLOSE * fabs(effect);
}

typedef struct {
    const function *f;
    const double *x;
    double value; /* at x */
    double terms; /* how much f changes over x's size: the scale of any cancellation in it */
    double *direction, *end, *middle;
    int count;
    const function *limits;
} chords;

static void place_end(chords *c, double t)
{
    const box *b = c->f->within;
    for (int j = 0; j < b->n; j++)
        c->end[j] = clamp(c->x[j] + t * c->direction[j], b->lower[j], b->upper[j]);
}

/* The size of the change in f from x to x + t direction, which becomes the chord's end. */
static double change_along(chords *c, double t)
{
    place_end(c, t);
    return fabs(c->f->value(c->f->context, c->end) - c->value);
}

static chords chords_from(arena *mem, const function *f, const double *x)
{
    int n = f->within->n;
    chords c = {f,
                x,
                f->value(f->context, x),
                0,
                vector_new(mem, n),
                vector_new(mem, n),
                vector_new(mem, n)};
    for (int j = 0; j < n; j++) {
        c.direction[j] = box_size(f->within, x, j);
        double change = fmax(change_along(&c, NEAR), change_along(&c, -NEAR));
        if (isfinite(change)) c.terms += change / NEAR;
        c.direction[j] = 0;
    }
    return c;
}

static void aim_at_random(chords *c, rng *g)
{
    for (int j = 0; j < c->f->within->n; j++)
        c->direction[j] = (2 * random_uniform(g) - 1) * box_size(c->f->within, c->x, j);
}

/* How far the graph is above the chord from x to a share of the way to `end`, at its middle. */
static double excess(chords *c, double share)
{
    double value[2];
    for (int k = 0; k < 2; k++) {
        for (int j = 0; j < c->f->within->n; j++)
            c->middle[j] = c->x[j] + share / (k + 1) * (c->end[j] - c->x[j]);
        value[k] = c->f->value(c->f->context, c->middle);
    }
    return value[1] - (c->value + value[0]) / 2;
}

/* Whether the graph is clearly above the chord to x + t direction or, if that counts, below. */
static bool bulges(chords *c, double t, bool either_side)
{
    place_end(c, t);
    double height = excess(c, 1 - NEAR);
    if (!either_side && !(height > 0)) return false;
    double noise = BULGE * (change_along(c, t) + c->terms * (1 + t * t));
    noise += BULGE * 1e-3 * fabs(c->value); /* a constant brings only its own rounding */
    return fabs(height) > noise && isfinite(height) &&
           is_close(excess(c, 1 - 2 * NEAR), height);
}

static bool is_straight(chords *c)
{
    rng g = {2};
    for (int k = 0; k < RANDOM_CHORDS; k++) {
        aim_at_random(c, &g);
        if (bulges(c, 1, true) || bulges(c, -NEAR, true)) return false;
    }
    return true;
}

void require_affine(arena *mem, const function *f, const double *x)
{
    chords c = chords_from(mem, f, x);
    if (!is_straight(&c))
        fail(mem,
             "%s is not linear: it bends between x = %s and %s; only an inequality may be "
             "curved",
             f->name, point_text(mem, f->within->n, x), point_text(mem, f->within->n, c.end));
}

static bool ends_within_limits(const chords *c)
{
    for (const function *g = c->limits; g < c->limits + c->count; g++)
        if (!(g->value(g->context, c->end) <= 0)) return false;
    return true;
}

/* Tries chords of several lengths, both ways along the direction. */
static bool is_refuted(chords *c)
{
    static const double lengths[] = {1, 0.1, 10, 1e-2, 1e-3};
    for (size_t k = 0; k < sizeof lengths / sizeof *lengths; k++)
        for (int sign = -1; sign <= 1; sign += 2)
            if (bulges(c, sign * lengths[k], false) &&
                (lengths[k] <= NEAR || ends_within_limits(c)))
                return true;
    return false;
}

double *hessian_equilibrate(arena *mem, matrix *H)
{
    double *factor = vector_new(mem, H->n);
    for (int j = 0; j < H->n; j++) {
        double diagonal = fabs(matrix_values(H, j)[j]);
        factor[j] = diagonal > 0 ? 1 / sqrt(diagonal) : 1;
    }
    for (int j = 0; j < H->n; j++)
        for (int i = 0; i < H->n; i++)
            matrix_values(H, j)[i] = matrix_values(H, j)[i] * factor[i] * factor[j];
    return factor;
}

bool hessian_is_definite(arena *mem, const matrix *H, double shift)
{
    arena *scratch = arena_child(mem);
    matrix *L = matrix_clone(scratch, H);
    for (int j = 0; j < L->n; j++)
        matrix_values(L, j)[j] += shift;
    bool definite = dense_cholesky(dense_of(L));
    arena_free(scratch);
    return definite;
}

/* Aims where the Hessian curves down most. False if it curves down nowhere. */
static bool aim_downwards(arena *mem, chords *c)
{
    const box *b = c->f->within;
    matrix *H = matrix_dense(mem, b->n, b->n);
    (c->f->hessian ? function_hessian : function_estimate_hessian)(mem, c->f, c->x, H);
    double *factor = hessian_equilibrate(mem, H), longest = 0;
    if (hessian_is_definite(mem, H, NEGATIVE)) return false;

    symmetric_eigen(mem, H, vector_new(mem, b->n));
    for (int j = 0; j < b->n; j++) {
        c->direction[j] = H->value[j] * factor[j];
        longest = larger(longest, fabs(c->direction[j]) / (fabs(c->x[j]) + b->unit[j]));
    }
    vector_scale(b->n, 1 / longest, c->direction);
    return isfinite(vector_largest(b->n, c->direction));
}

static bool find_bulge(arena *mem, chords *c)
{
    const box *b = c->f->within;
    if (is_straight(c)) return false;
    for (int j = 0; j < b->n; j++) {
        vector_fill(b->n, 0, c->direction);
        c->direction[j] = box_size(b, c->x, j);
        if (is_refuted(c)) return true;
    }
    rng g = {3};
    for (int k = 0; k < RANDOM_CHORDS; k++) {
        aim_at_random(c, &g);
        if (is_refuted(c)) return true;
    }
    return aim_downwards(mem, c) && is_refuted(c);
}

const char *find_chord_below(arena *mem, const function *f, const double *x, int count,
                             const function *limits)
{
    arena *scratch = arena_child(mem);
    chords c = chords_from(scratch, f, x);
    c.count = count;
    c.limits = limits;
    const char *finding = NULL;
    if (find_bulge(scratch, &c))
        finding = arena_printf(mem, "%s is not convex: it rises above its chord from %s to %s",
                               f->name, point_text(scratch, f->within->n, x),
                               point_text(scratch, f->within->n, c.end));
    arena_free(scratch);
    return finding;
}
