#include "lp/curvature.h"

#include <math.h>

enum { STEPS = 7 }; /* from a column to a row, or back */

/* Gives a unit to each row (or column) that has none, from the columns (or rows) that it meets.
 */
static void spread(const problem *p, bool to_rows, double *unit, double *least)
{
    vector_fill(p->n + p->m, INFINITY, least);
    for (int j = 0; j < p->n; j++) {
        column a = matrix_column(p->A, j);
        for (int l = 0; l < a.count; l++) {
            int i = p->n + a.row[l], to = to_rows ? i : j;
            double size = to_rows ? fabs(a.value[l]) * unit[j] : unit[i] / fabs(a.value[l]);
            if (size > 0) least[to] = smaller(least[to], size);
        }
    }
    for (int k = 0; k < p->n + p->m; k++)
        if (unit[k] == 0 && isfinite(least[k])) unit[k] = least[k];
}

double *curvature_units(arena *mem, const problem *p)
{
    double *unit = vector_new(mem, p->n + p->m), *work = vector_new(mem, p->n + p->m);
    for (int j = 0; j < p->n; j++) {
        double q = fabs(matrix_at(p->Q, j, j));
        if (q > 0) unit[j] = 1 / sqrt(q);
    }
    for (int step = 0; step < STEPS; step++)
        spread(p, step % 2 == 0, unit, work);
    return unit;
}

double curvature_size(const problem *p, const double *x)
{
    double size = 0;
    for (int j = 0; j < p->n; j++)
        size = larger(size, fabs(x[j]) * sqrt(fabs(matrix_at(p->Q, j, j))));
    return size;
}
