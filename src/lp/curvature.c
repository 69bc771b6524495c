#include "lp/curvature.h"

#include <math.h>

enum { ROUNDS = 3 }; /* from the rows to the columns, and back */

/* Gives a unit to each row that has none, from the columns that it meets. */
static void spread_to_rows(const problem *p, double *unit, double *least)
{
    vector_fill(p->m, INFINITY, least);
    for (int j = 0; j < p->n; j++) {
        column a = matrix_column(p->A, j);
        for (int l = 0; unit[j] > 0 && l < a.count; l++) {
            double size = fabs(a.value[l]) * unit[j];
            if (size > 0) least[a.row[l]] = smaller(least[a.row[l]], size);
        }
    }
    for (int i = 0; i < p->m; i++)
        if (unit[p->n + i] == 0 && isfinite(least[i])) unit[p->n + i] = least[i];
}

/* The other way. False if no column has gained one. */
static bool spread_to_columns(const problem *p, double *unit)
{
    bool gained = false;
    for (int j = 0; j < p->n; j++) {
        if (unit[j] != 0) continue;
        column a = matrix_column(p->A, j);
        double least = INFINITY;
        for (int l = 0; l < a.count; l++) {
            double size = unit[p->n + a.row[l]] / fabs(a.value[l]);
            if (size > 0) least = smaller(least, size);
        }
        if (isfinite(least)) unit[j] = least;
        gained |= isfinite(least);
    }
    return gained;
}

double *curvature_units(arena *mem, const problem *p)
{
    double *unit = vector_new(mem, p->n + p->m), *work = ROOM(mem, double, p->m);
    for (int j = 0; j < p->n; j++) {
        double q = fabs(matrix_at(p->Q, j, j));
        if (q > 0) unit[j] = 1 / sqrt(q);
    }
    spread_to_rows(p, unit, work);
    for (int k = 0; k < ROUNDS && spread_to_columns(p, unit); k++)
        spread_to_rows(p, unit, work);
    return unit;
}

double curvature_size(const problem *p, const double *x)
{
    double size = 0;
    for (int j = 0; j < p->n; j++)
        size = larger(size, fabs(x[j]) * sqrt(fabs(matrix_at(p->Q, j, j))));
    return size;
}
