/* Some best fit passes through as many rows as it has independent columns. Each such anchor is
   one step of Gaussian elimination: it spends a column on making that row's residual zero, and
   leaves the other columns unable to change it. */
#include "fit/selection/selection_fit.h"

#include "base/simd.h"

/* A pivot under this share of its row is rounding error. */
static const double DEPENDENT = 1e-13;

/* Elimination loses digits, so a fit that comes within this share of the incumbent is checked.
 */
static const double CLOSE = 1e-6;

anchors anchors_new(selector *c, int columns)
{
    anchors a = {c,
                 0,
                 NEW(c->mem, matrix *, columns + 1),
                 vector_new(c->mem, c->n),
                 vector_new(c->mem, c->n),
                 .trial = subset_new(c)};
    for (int count = 0; count <= columns; count++)
        a.left[count] = matrix_dense(c->mem, c->n, 1 + columns - count);
    return a;
}

void anchors_start(anchors *a, const bool *used)
{
    const selector *c = a->of;
    a->columns = 0;
    for (int k = 0; k < c->n; k++) {
        a->left[0]->value[k] = c->w[k] * c->y[k];
        a->size[k] = 0;
    }
    for (int j = 0; j < c->p; j++) {
        a->trial.used[j] = used[j];
        if (!used[j]) continue;
        double *x = matrix_values(a->left[0], ++a->columns);
        for (int k = 0; k < c->n; k++) {
            x[k] = c->w[k] * matrix_column(c->Xt, k).value[j];
            a->size[k] = larger(a->size[k], fabs(x[k]));
        }
    }
}

VECTORISED static void take(int n, const double *from, double t, const double *x, double *to)
{
#pragma omp simd
    for (int k = 0; k < n; k++)
        to[k] = from[k] - t * x[k];
}

bool anchors_add(anchors *a, int count, int k)
{
    matrix *from = a->left[count];
    int last = a->columns - count, pivot = 1;
    for (int j = 2; j <= last; j++)
        if (fabs(matrix_values(from, j)[k]) > fabs(matrix_values(from, pivot)[k])) pivot = j;
    const double *spent = matrix_values(from, pivot);
    if (fabs(spent[k]) <= DEPENDENT * a->size[k]) return false;
    for (int j = 0; j <= last; j++) {
        const double *x = matrix_values(from, j);
        if (j != pivot)
            take(from->m, x, x[k] / spent[k], spent,
                 matrix_values(a->left[count + 1], j - (j > pivot)));
    }
    return true;
}

VECTORISED static double capped_sum(int n, const double *r, double cap)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int k = 0; k < n; k++)
        sum += smaller(fabs(r[k]), cap);
    return sum;
}

/* With every error capped at θ, discarding a row saves at most θ. That dismisses most fits in
   one pass, before their errors are ranked. */
bool anchors_offer(anchors *a, int count, subset_fit *f)
{
    selector *c = a->of;
    const double *r = a->left[count]->value;
    double enough = c->tree->incumbent * (1 + CLOSE);
    if (c->tree->cutoff <= 0) return true;
    if (capped_sum(c->n, r, a->threshold) - c->outliers * a->threshold > enough) return true;

    for (int k = 0; k < c->n; k++)
        a->error[k] = smaller(fabs(r[k]), INFINITY);
    double kept = selector_trim(c, a->error, a->trial.in);
    a->threshold = c->work[c->n - c->outliers - 1];
    return kept > enough || subset_fit_offer(f, a->trial) >= c->tree->cutoff;
}
