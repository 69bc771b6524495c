/* Choosing a step for each coordinate in turn takes a dozen gradients a coordinate. Here all
   the coordinates move at once, by irregular amounts so that their effects do not cancel, and
   each keeps the first step over which its entry of the gradient is straight. An entry with a
   corner or much noise finds none, and is left to the caller. */
#include "smooth/secant.h"

#include <math.h>

#include "base/random.h"

static const double FIRST = 0.25; /* the first step, as a share of x's size */
static const double SHORTEN = 16; /* each step is this many times shorter than the last */

/* Two slopes are the same if they agree to this share, which is enough for Newton's method. */
static const double ENOUGH = 1e-5;

/* The two estimates of an entry off the diagonal may differ by this share of √(H_jj H_kk). */
static const double ASYMMETRY = 1e-4;

/* A change by less than this share of a number has too few digits to be compared so closely. */
static const double VISIBLE = 1e-10;

enum { MAX_LEVELS = 30 };

typedef struct {
    arena *mem;
    const function *f;
    int n;
    const double *x;
    double *g;      /* the gradient at x */
    double *z;      /* a point nearby */
    double *change; /* the gradient there, less g */
    double *step;   /* for each coordinate; 0 if it has none */
    rng random;
} probe;

/* Measures the change at z. Outside the domain it is NaN, and the answer false. */
static bool measure(probe *p)
{
    if (!isfinite(p->f->value(p->f->context, p->z))) {
        vector_fill(p->n, NAN, p->change);
        return false;
    }
    p->f->gradient(p->f->context, p->z, p->change);
    vector_add(p->n, -1, p->g, p->change);
    return true;
}

static double slope(const probe *p, int j)
{
    return p->change[j] / (p->z[j] - p->x[j]);
}

static bool is_same(double a, double b)
{
    return isfinite(a) && fabs(a - b) <= ENOUGH * fabs(a);
}

static double irregular(probe *p)
{
    return (1 + random_uniform(&p->random)) / 2;
}

/* Towards the further bound, and well short of it. */
static double first_step(probe *p, int j)
{
    const box *b = p->f->within;
    double above = b->upper[j] - p->x[j], below = p->x[j] - b->lower[j];
    double reach = smaller(fabs(p->x[j]) + b->unit[j], larger(above, below));
    return (above >= below ? FIRST : -FIRST) * irregular(p) * reach;
}

/* An entry that stays still over the long steps is constant. Over short ones it may only be
   lost in rounding. */
static bool is_lost(const probe *p, int j, int level)
{
    if (fabs(p->z[j] - p->x[j]) <= VISIBLE * fabs(p->x[j])) return true;
    return p->change[j] == 0 ? level > 1 : fabs(p->change[j]) <= VISIBLE * fabs(p->g[j]);
}

static void choose_steps(probe *p)
{
    double *move = vector_new(p->mem, p->n), *last = vector_filled(p->mem, p->n, NAN);
    bool *decided = NEW(p->mem, bool, p->n);
    for (int j = 0; j < p->n; j++)
        move[j] = first_step(p, j);

    for (int level = 0, open = p->n; level < MAX_LEVELS && open > 0; level++) {
        vector_copy(p->n, p->x, p->z);
        vector_add(p->n, 1, move, p->z);
        measure(p);
        for (int j = 0; j < p->n; j++) {
            if (decided[j]) continue;
            bool lost = is_lost(p, j, level), straight = !lost && is_same(slope(p, j), last[j]);
            if (straight) p->step[j] = move[j];
            decided[j] = lost || straight;
            open -= decided[j];
            last[j] = slope(p, j);
        }
        vector_scale(p->n, 1 / SHORTEN, move);
    }
}

/* If each entry of the gradient depends on its own coordinate alone, its slope is the same
   however far the others move. Leaves those slopes in `diagonal`. */
static bool is_separable(probe *p, double *diagonal)
{
    for (int trial = 0; trial < 3; trial++) {
        for (int j = 0; j < p->n; j++)
            p->z[j] = p->x[j] + irregular(p) * p->step[j];
        if (!measure(p)) return false;
        for (int j = 0; j < p->n; j++) {
            double own = p->step[j] != 0 ? slope(p, j) : 0;
            if (p->step[j] == 0 && p->change[j] != 0) return false;
            if (trial > 0 && !is_same(own, diagonal[j])) return false;
            diagonal[j] = own;
        }
    }
    return true;
}

static bool fill_column(probe *p, int j, double *column_j)
{
    vector_copy(p->n, p->x, p->z);
    p->z[j] += p->step[j];
    if (!measure(p)) return false;
    vector_add(p->n, 1 / (p->z[j] - p->x[j]), p->change, column_j);
    return true;
}

/* A coordinate that moves alone may turn a corner that all of them together did not. Its column
   then belongs to another piece of the function, and H is not symmetric. */
static void drop_asymmetric_columns(arena *mem, matrix *H, bool *filled)
{
    bool *asymmetric = NEW(mem, bool, H->n);
    for (int j = 0; j < H->n; j++)
        for (int k = 0; filled[j] && k < j; k++) {
            const double *a = matrix_values(H, j), *b = matrix_values(H, k);
            double most = larger(sqrt(fabs(a[j] * b[k])), fabs(a[k]));
            if (filled[k] && fabs(a[k] - b[j]) > ASYMMETRY * most)
                asymmetric[j] = asymmetric[k] = true;
        }
    for (int j = 0; j < H->n; j++) {
        if (!asymmetric[j]) continue;
        filled[j] = false;
        vector_fill(H->n, 0, matrix_values(H, j));
    }
}

bool *secant_hessian(arena *mem, const function *f, const double *x, matrix *H)
{
    int n = f->within->n;
    probe p = {mem, f, n, x, .g = vector_new(mem, n), .z = vector_new(mem, n)};
    p.change = vector_new(mem, n);
    p.step = vector_new(mem, n);
    f->gradient(f->context, x, p.g);
    choose_steps(&p);

    double *diagonal = vector_new(mem, n);
    bool separable = is_separable(&p, diagonal), *filled = NEW(mem, bool, n);
    for (int j = 0; j < n; j++) {
        if (p.step[j] == 0) continue;
        if (separable) matrix_values(H, j)[j] = diagonal[j];
        filled[j] = separable || fill_column(&p, j, matrix_values(H, j));
    }
    if (!separable) drop_asymmetric_columns(mem, H, filled);
    return filled;
}
