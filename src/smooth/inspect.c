/* Tests of supplied derivatives, against finite differences. */
#include "smooth/inspect.h"

#include <math.h>

#include "base/random.h"

/* A derivative is wrong if it misses by this share of its size, and also by MARGIN times the
   estimated error of the finite difference, and by CANCELLED of the terms that went into it. */
static const double MISMATCH = 1e-5, MARGIN = 100, CANCELLED = 1e-10;

/* Over this share of x's size, a central difference usually has six digits. */
static const double QUICK_STEP = 1e-6;

static const double CLOSE = 0.2; /* two measures of a real slope agree to this share */
enum { RANDOM_POINTS = 2 };

/* `terms` is the size of what may have cancelled in the given value. */
static bool disagrees(double given, difference d, double terms)
{
    double allowed = MISMATCH * fabs(d.value) + MARGIN * d.error + CANCELLED * terms;
    return d.central && !(fabs(given - d.value) <= allowed);
}

/* One short central difference is too rough to show that a derivative is wrong. But a wrong one
   would not match it to all these digits, unless both are zero. z is x, and is left so. */
static bool is_plainly_right(const function *f, double *z, int j, double given)
{
    const box *b = f->within;
    double x = z[j], h = QUICK_STEP * box_size(b, z, j), rise = 0;
    if (given == 0 || x - h < b->lower[j] || x + h > b->upper[j]) return false;
    for (int sign = -1; sign <= 1; sign += 2) {
        z[j] = x + sign * h;
        rise += sign * f->value(f->context, z);
    }
    z[j] = x;
    return fabs(rise / (2 * h) - given) < MISMATCH / 2 * fabs(given);
}

void inspect_gradient(arena *mem, const function *f, const double *x)
{
    if (!f->gradient) return;
    int n = f->within->n;
    double *g = vector_new(mem, n), *beside = vector_new(mem, n), *z = vector_clone(mem, n, x);
    f->gradient(f->context, x, g);
    for (int j = 0; j < n; j++) {
        if (is_plainly_right(f, z, j, g[j])) continue;
        difference d = function_slope(mem, f, NONE, x, j);
        if (!disagrees(g[j], d, 0)) continue;

        /* Near a zero of the derivative, it is enough to be right for a point very near x. */
        double nudge = MISMATCH * box_size(f->within, x, j);
        z[j] = clamp(x[j] + copysign(nudge, d.value - g[j]), f->within->lower[j],
                     f->within->upper[j]);
        vector_copy(n, g, beside);
        double rise = f->value(f->context, z) - f->value(f->context, x), run = z[j] - x[j];
        if (isfinite(rise)) f->gradient(f->context, z, beside);
        z[j] = x[j];

        /* Where x_j cancels out of f, differences see only rounding, with no steady slope. */
        if (g[j] == 0 && !(fabs(rise / run - d.value) < CLOSE * fabs(d.value))) continue;
        if (disagrees(g[j], d, fabs(beside[j] - g[j]) / CANCELLED))
            fail(mem,
                 "the gradient of %s is wrong in entry %d: at x = %s it gives %.8g, but finite "
                 "differences give %.8g",
                 f->name, j + 1, point_text(mem, n, x), g[j], d.value);
    }
}

/* A quick estimate finds the most suspect entry of each column, and a careful one judges it. */
static void inspect_hessian(arena *mem, const function *f, const double *x)
{
    int n = f->within->n;
    matrix *H = matrix_dense(mem, n, n), *rough = matrix_dense(mem, n, n);
    f->hessian(f->context, x, H);
    function_estimate_hessian(mem, f, x, rough);
    double *root = vector_new(mem, n);
    for (int j = 0; j < n; j++)
        root[j] = sqrt(fabs(matrix_values(rough, j)[j]));

    for (int j = 0; j < n; j++) {
        const double *h = matrix_values(H, j), *r = matrix_values(rough, j);
        int i = j;
        double worst = 0;
        for (int k = 0; k < n; k++) {
            double miss = fabs(h[k] - r[k]) / (fabs(h[k]) + fabs(r[k]) + root[j] * root[k]);
            if (box_size(f->within, x, k) == 0 || h[k] == r[k] || miss <= worst) continue;
            worst = miss;
            i = k;
        }
        difference d = function_slope(mem, f, i, x, j);
        if (disagrees(h[i], d, root[i] * root[j]))
            fail(
                mem,
                "the Hessian of %s is wrong in row %d, column %d: at x = %s it gives %.8g, but "
                "finite differences give %.8g",
                f->name, i + 1, j + 1, point_text(mem, n, x), h[i], d.value);
    }
}

/* A random point within a tenth of x's size and strictly inside the box. False if the domain
   is too thin to find one. */
static bool random_point_near(const function *f, const double *x, rng *g, double *z)
{
    const box *b = f->within;
    for (int digits = 1; digits < 12; digits++) {
        for (int j = 0; j < b->n; j++) {
            double reach = pow(10, -digits) * box_size(b, x, j);
            double from = larger(x[j] - reach, b->lower[j]);
            z[j] = from + random_uniform(g) * (smaller(x[j] + reach, b->upper[j]) - from);
        }
        if (isfinite(f->value(f->context, z))) return true;
    }
    return false;
}

void inspect_derivatives(arena *mem, const function *f, const double *x)
{
    arena *scratch = arena_child(mem);
    double *z = vector_new(scratch, f->within->n);
    rng g = {1};
    for (int k = 0; k < RANDOM_POINTS && f->gradient && random_point_near(f, x, &g, z); k++) {
        inspect_gradient(scratch, f, z);
        if (f->hessian) inspect_hessian(scratch, f, z);
    }
    arena_free(scratch);
}
