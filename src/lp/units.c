/* Curtis and Reid's scaling, with the bounds and costs taking part.

   Let t_k be the logarithm of variable k's unit, and t_0 that of the objective. A datum v
   becomes v · 2^(±t ± t…) in the new units, and we minimise the sum of the squared logarithms
   of all of them: a linear least-squares problem in t, solved by conjugate gradients. */
#include "lp/units.h"

#include <limits.h>
#include <math.h>

/* The matrix matters most. Bounds and costs only stop the units from drifting along a chain
   of rows, and tie together blocks that share no row. */
static const double ANCHOR = 1.0 / 32;

/* Stop when one more sweep would move the logarithms by this many bits, in the mean. */
static const double SETTLED = 1e-3;
enum { MAX_SWEEPS = 24 };

/* An entry may be a stray if it is below this share of the largest in its row and its column.
   A fit is bad if it leaves some datum this many bits from 1. */
static const double STRAY = 1e-6, UNEXPLAINED = 6;

static bool is_datum(double value)
{
    return value != 0 && isfinite(value);
}

/* The smaller of a variable's bounds that says something about its size, or 0. */
static double telling_bound(const problem *p, int k)
{
    double lower = fabs(p->lower[k]), upper = fabs(p->upper[k]);
    if (is_datum(lower)) return is_datum(upper) ? smaller(lower, upper) : lower;
    return is_datum(upper) ? upper : 0;
}

/* A bound, cost or diagonal entry of Q: in the new units its logarithm is
   size + power t_k − priced t_0. */
typedef struct {
    int k, power, priced;
    double size;
} anchor;

typedef struct {
    const problem *p;
    int last; /* the index of t_0 */
    int count;
    anchor *anchors;
} fitting;

static void add_anchor(fitting *f, int k, int power, double value)
{
    if (is_datum(value))
        f->anchors[f->count++] = (anchor){k, power, power > 0, log2(fabs(value))};
}

static double anchor_misfit(const fitting *f, anchor a, const double *t)
{
    return a.size + a.power * t[a.k] - a.priced * t[f->last];
}

/* The normal equations. Each says that diagonal[k] t_k, less the t of every row or column that
   k shares an entry with, less its tie to the objective, is rhs[k]. */
typedef struct {
    const matrix *A; /* the entries that take part; none is zero */
    double *diagonal, *rhs;
    double *tie, *inverse; /* n: the weight that joins t_j to t_0; and 1 / diagonal[j] */
} equations;

static equations normal_equations(arena *mem, const fitting *f, const matrix *A)
{
    int n = A->n;
    equations e = {A, vector_new(mem, f->last + 1), vector_new(mem, f->last + 1),
                   vector_new(mem, n), vector_new(mem, n)};
    for (int l = 0; l < f->count; l++) {
        anchor a = f->anchors[l];
        e.diagonal[a.k] += ANCHOR * a.power * a.power;
        e.rhs[a.k] -= ANCHOR * a.power * a.size;
        if (!a.priced) continue;
        e.tie[a.k] += ANCHOR * a.power;
        e.diagonal[f->last] += ANCHOR;
        e.rhs[f->last] += ANCHOR * a.size;
    }
    for (int j = 0; j < n; j++) {
        column a = matrix_column(A, j);
        for (int k = 0; k < a.count; k++) {
            double size = log2(fabs(a.value[k]));
            e.rhs[j] -= size;
            e.rhs[n + a.row[k]] += size;
            e.diagonal[n + a.row[k]]++;
        }
        e.diagonal[j] += a.count;
        e.inverse[j] = e.diagonal[j] > 0 ? 1 / e.diagonal[j] : 0;
    }
    return e;
}

/* No two columns share an equation. So given the m + 1 values v for the rows and the objective,
   one sweep finds each column's t_j, and then the residuals of the other equations. Without
   `data` the right-hand sides count as zero. */
static void sweep(const equations *e, bool data, const double *v, double *t, double *residual)
{
    int m = e->A->m, n = e->A->n;
    for (int i = 0; i <= m; i++)
        residual[i] = e->diagonal[n + i] * v[i] - (data ? e->rhs[n + i] : 0);
    double tied = 0;
    for (int j = 0; j < n; j++) {
        column a = matrix_column(e->A, j);
        double sum = e->tie[j] * v[m] + (data ? e->rhs[j] : 0);
        for (int k = 0; k < a.count; k++)
            sum += v[a.row[k]];
        double tj = t[j] = sum * e->inverse[j];
        for (int k = 0; k < a.count; k++)
            residual[a.row[k]] -= tj;
        tied += e->tie[j] * tj;
    }
    residual[m] -= tied;
}

/* The logarithms v of the units of a cone's rows must leave the cone as it is. They are all the
   same, but that those of a rotated cone's heads may differ from the rest by +b and −b. Moves v
   to the nearest such, with these weights. */
static void tie_cones(const problem *p, const double *weight, double *v)
{
    for (const cone *K = p->cone; K < p->cone + p->cones; K++) {
        const double *w = weight + K->first;
        double *t = v + K->first, sum = 0, total = 0;
        double heads = K->rotated ? w[0] + w[1] : 0;
        if (heads > 0) {
            total = 4 * w[0] * w[1] / heads;
            sum = total * (t[0] + t[1]) / 2;
        }
        for (int i = K->rotated ? 2 : 0; i < K->size; i++) {
            total += w[i];
            sum += w[i] * t[i];
        }
        double a = total > 0 ? sum / total : 0;
        double b = heads > 0 ? (w[0] * (t[0] - a) - w[1] * (t[1] - a)) / heads : 0;
        vector_fill(K->size, a, t);
        t[0] += b;
        t[K->rotated] -= b;
    }
}

static double *minimise(arena *mem, const fitting *f, const matrix *A)
{
    equations e = normal_equations(mem, f, A);
    int size = A->m + 1;
    double *t = vector_new(mem, f->last + 1), *v = t + A->n, *g = vector_new(mem, size);
    double *d = vector_new(mem, size), *Hd = vector_new(mem, size),
           *per = vector_new(mem, size);
    double enough = SETTLED * SETTLED * ANCHOR * (f->last + 1), previous = INFINITY;
    for (int i = 0; i < size; i++)
        per[i] = e.diagonal[A->n + i] > 0 ? 1 / e.diagonal[A->n + i] : 0;

    sweep(&e, true, v, t, g);
    for (int count = 0; count < MAX_SWEEPS; count++) {
        double progress = 0;
        vector_multiply(size, g, per, Hd);
        tie_cones(f->p, e.diagonal + A->n, Hd);
        for (int i = 0; i < size; i++)
            progress += f->p->cones ? g[i] * Hd[i] : g[i] * g[i] * per[i];
        if (progress <= enough) break;
        double memory = progress / previous;
        for (int i = 0; i < size; i++)
            d[i] = memory * d[i] - Hd[i];
        sweep(&e, false, d, t, Hd);
        double step = progress / vector_dot(size, d, Hd);
        vector_add(size, step, d, v);
        vector_add(size, step, Hd, g);
        previous = progress;
    }
    sweep(&e, true, v, t, g);
    return t;
}

/* A without the entries that are at most `share` of the largest in both their row and their
   column. It is A itself if there are none. */
static const matrix *without_small(arena *mem, const matrix *A, double share)
{
    double *in_row = vector_new(mem, A->m), *in_column = vector_new(mem, A->n);
    for (int j = 0; j < A->n && share > 0; j++) {
        column a = matrix_column(A, j);
        for (int k = 0; k < a.count; k++) {
            in_column[j] = larger(in_column[j], share * fabs(a.value[k]));
            in_row[a.row[k]] = larger(in_row[a.row[k]], share * fabs(a.value[k]));
        }
    }
    size_t kept = 0;
    for (int j = 0; j < A->n; j++) {
        column a = matrix_column(A, j);
        for (int k = 0; k < a.count; k++)
            kept += fabs(a.value[k]) > smaller(in_column[j], in_row[a.row[k]]);
    }
    if (kept == matrix_entries(A)) return A;
    if (kept > INT_MAX)
        fail(mem, "a matrix with zeros may have at most two billion other entries");

    matrix *B = NEW(mem, matrix, 1);
    *B = (matrix){A->m, A->n, NEW(mem, int, A->n + 1), NEW(mem, int, kept),
                  NEW(mem, double, kept)};
    for (int j = 0, at = 0; j < A->n; B->start[++j] = at) {
        column a = matrix_column(A, j);
        for (int k = 0; k < a.count; k++) {
            if (!(fabs(a.value[k]) > smaller(in_column[j], in_row[a.row[k]]))) continue;
            B->row[at] = a.row[k];
            B->value[at++] = a.value[k];
        }
    }
    return B;
}

static bool fits_badly(const fitting *f, const matrix *A, const double *t)
{
    for (int j = 0; j < A->n; j++) {
        column a = matrix_column(A, j);
        for (int k = 0; k < a.count; k++)
            if (fabs(log2(fabs(a.value[k])) + t[j] - t[A->n + a.row[k]]) > UNEXPLAINED)
                return true;
    }
    for (int l = 0; l < f->count; l++)
        if (fabs(anchor_misfit(f, f->anchors[l], t)) > UNEXPLAINED) return true;
    return false;
}

/* An entry like 1e-17, left by rounding where a zero was meant, is a wild point that drags the
   whole fit. If there are such entries and the fit is bad, fits again without them. */
static double *fit_robustly(arena *mem, const fitting *f)
{
    const matrix *sound = without_small(mem, f->p->A, STRAY);
    const matrix *all = sound == f->p->A ? sound : without_small(mem, f->p->A, 0);
    double *t = minimise(mem, f, all);
    bool has_strays = matrix_entries(sound) < matrix_entries(all);
    return has_strays && fits_badly(f, all, t) ? minimise(mem, f, sound) : t;
}

/* Small entries do less harm than large ones, so finish by making the largest entry of each
   column 1, and then of each row. */
static void equilibrate(arena *mem, const problem *p, double *t)
{
    double *per_row = vector_new(mem, p->m), *row_largest = vector_new(mem, p->m);
    for (int i = 0; i < p->m; i++)
        per_row[i] = exp2(-t[p->n + i]);
    for (int j = 0; j < p->n; j++) {
        column a = matrix_column(p->A, j);
        double largest = 0;
        for (int k = 0; k < a.count; k++)
            largest = larger(largest, fabs(a.value[k]) * per_row[a.row[k]]);
        if (!isnormal(largest)) continue;
        t[j] = -log2(largest);
        for (int k = 0; k < a.count; k++)
            row_largest[a.row[k]] = larger(row_largest[a.row[k]], fabs(a.value[k]) / largest);
    }
    for (int i = 0; i < p->m; i++)
        if (isnormal(row_largest[i])) t[p->n + i] = log2(row_largest[i]);
    for (const cone *K = p->cone; K < p->cone + p->cones; K++) {
        double most = 0;
        for (int i = K->first; i < K->first + K->size; i++)
            most = larger(most, row_largest[i] * per_row[i]);
        for (int i = K->first; i < K->first + K->size; i++)
            t[p->n + i] = log2((isnormal(most) ? most : 1) / per_row[i]);
    }
}

/* The median logarithm among the anchors with this power and first ≤ k < end, or +∞ if there
   are none. */
static double median_anchor(const fitting *f, const double *t, int power, int first, int end,
                            double *work)
{
    int count = 0;
    for (int l = 0; l < f->count; l++) {
        anchor a = f->anchors[l];
        if (a.power == power && a.k >= first && a.k < end)
            work[count++] = anchor_misfit(f, a, t);
    }
    return count ? vector_median(count, work) : INFINITY;
}

/* A mean is dragged by bounds like 1e9 that stand for "none". So shift all the units together,
   until the median right-hand side and the median cost are 1. */
static void centre(arena *mem, const fitting *f, double *t)
{
    int n = f->p->n;
    double *work = vector_new(mem, f->last);
    double of_rows = median_anchor(f, t, -1, n, f->last, work);
    double of_columns = median_anchor(f, t, -1, 0, n, work);
    double shift = isfinite(of_rows) ? of_rows : isfinite(of_columns) ? of_columns : 0;
    for (int k = 0; k < f->last; k++)
        t[k] += shift;

    double linear = median_anchor(f, t, 1, 0, n, work);
    double typical = smaller(linear, median_anchor(f, t, 2, 0, n, work));
    if (isfinite(typical)) t[f->last] += typical;
}

units units_of(arena *mem, const problem *p)
{
    arena *scratch = arena_child(mem);
    fitting f = {p, p->n + p->m, 0, NEW(scratch, anchor, 3 * (size_t)p->n + (size_t)p->m)};
    for (int k = 0; k < f.last; k++)
        add_anchor(&f, k, -1, telling_bound(p, k));
    for (int j = 0; j < p->n; j++) {
        add_anchor(&f, j, 1, p->c[j]);
        if (p->Q) add_anchor(&f, j, 2, matrix_at(p->Q, j, j));
    }

    units u = {.variable = vector_new(mem, f.last)};
    double *t = fit_robustly(scratch, &f);
    equilibrate(scratch, p, t);
    centre(scratch, &f, t);
    for (int k = 0; k < f.last; k++)
        u.variable[k] = exp2(clamp(t[k], -1000, 1000));
    u.objective = exp2(clamp(t[f.last], -1000, 1000));
    arena_free(scratch);
    return u;
}
