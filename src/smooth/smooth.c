#include "smooth/smooth.h"

#include <float.h>
#include <math.h>

/* Where x or the objective vanishes, errors count against this share of its unit. With the
   tolerance it forgives 1e-12 of a unit, which is enough for rounding. */
static const double VANISHING = 1e-4;

/* The share of a linked variable's scale that counts. It forgives 1e-14 of that scale. */
static const double SHARED = 1e-6;

smooth_point smooth_point_new(arena *mem, const smooth *p)
{
    smooth_point at = {.x = vector_new(mem, p->n), .gradient = vector_new(mem, p->n)};
    at.terms = vector_new(mem, p->n);
    at.g = vector_new(mem, p->m);
    at.J = matrix_dense(mem, p->m, p->n);
    return at;
}

bool smooth_evaluate(const smooth *p, smooth_point *at)
{
    vector_fill(p->n, 0, at->terms);
    return isfinite(vector_largest(p->n, at->x)) && p->evaluate(p->context, at) &&
           isfinite(at->f + vector_largest(p->n, at->gradient) + vector_largest(p->m, at->g) +
                    vector_largest(p->m * p->n, at->J->value));
}

double smooth_size(const smooth *p, const smooth_point *at, int j)
{
    return fabs(at->x[j]) + p->unit[j];
}

static double row_size(const smooth *p, const smooth_point *at, int i, double share)
{
    double size = DBL_MIN;
    for (int j = 0; j < p->n; j++)
        size += fabs(matrix_column(at->J, j).value[i]) * (fabs(at->x[j]) + share * p->unit[j]);
    return size;
}

double smooth_row_size(const smooth *p, const smooth_point *at, int i)
{
    return row_size(p, at, i, 1);
}

double smooth_row_scale(const smooth *p, const smooth_point *at, int i)
{
    double size = smooth_row_size(p, at, i) + fabs(at->g[i]);
    return size > DBL_MIN ? size : 1;
}

/* An objective in tiny units shows itself by a tiny gradient at the start. A huge gradient may
   only mean a distant start, so it does not raise the floor. */
kkt kkt_new(arena *mem, const smooth *p, const smooth_point *first)
{
    double change = 0;
    for (int j = 0; j < p->n; j++)
        change += larger(fabs(first->gradient[j]), first->terms[j]) * p->unit[j];
    kkt k = {vector_new(mem, p->n), vector_new(mem, p->n), change > 0 ? smaller(change, 1) : 1};
    k.floor *= VANISHING;
    return k;
}

double kkt_share(const kkt *k, const smooth_point *at, int i, double lambda)
{
    double share = 0;
    for (int j = 0; j < at->J->n; j++)
        share = larger(share, fabs(lambda * matrix_column(at->J, j).value[i]) / k->scale[j]);
    return share;
}

/* An active constraint passes the rounding in one entry of the gradient on to the others,
   through its multiplier. */
static void share_rounding(kkt *k, const smooth *p, const smooth_point *at, int i)
{
    double size = smooth_row_size(p, at, i), mean = 0;
    if (i < p->q && fabs(at->g[i]) > CERTIFICATE_TOLERANCE * size) return;
    for (int j = 0; j < p->n; j++) {
        double x = smooth_size(p, at, j);
        mean += fabs(matrix_column(at->J, j).value[i]) * x / size * k->scale[j] * x;
    }
    for (int j = 0; j < p->n; j++)
        k->scale[j] += SHARED * mean * (fabs(matrix_column(at->J, j).value[i]) / size);
}

void kkt_measure(kkt *k, const smooth *p, const smooth_point *at, const double *lambda,
                 const matrix *H)
{
    vector_copy(p->n, at->gradient, k->d);
    matrix_add_transposed_times(at->J, 1, lambda, k->d);
    for (int j = 0; j < p->n; j++) {
        double curvature = H ? fabs(matrix_column(H, j).value[j] * at->x[j]) : 0;
        k->scale[j] = larger(fabs(at->gradient[j]), at->terms[j]) + curvature +
                      k->floor / smooth_size(p, at, j);
    }
    matrix_add_transposed_sizes(at->J, lambda, k->scale);
    for (int i = 0; i < p->m; i++)
        share_rounding(k, p, at, i);

    certificate c = {0, 0, 0};
    for (int j = 0; j < p->n; j++) {
        double x = at->x[j], size = smooth_size(p, at, j), error = fabs(k->d[j]) / k->scale[j];
        double room = fabs(x - (k->d[j] > 0 ? p->lower[j] : p->upper[j])) / size;
        c.primal = larger(c.primal, fabs(x - clamp(x, p->lower[j], p->upper[j])) / size);
        if (room < 1)
            c.gap = larger(c.gap, error * room);
        else
            c.dual = larger(c.dual, error);
    }
    for (int i = 0; i < p->m; i++) {
        double g = at->g[i] / row_size(p, at, i, VANISHING),
               share = kkt_share(k, at, i, lambda[i]);
        c.primal = larger(c.primal, i < p->q ? g : fabs(g));
        if (i < p->q && lambda[i] < 0) c.dual = larger(c.dual, share);
        if (i < p->q) c.gap = larger(c.gap, share * smaller(fabs(g), 1));
    }
    if (!isfinite(vector_largest(p->n, k->scale))) c.dual = INFINITY;
    k->error = c;
}
