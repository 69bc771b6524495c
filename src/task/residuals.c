#include "task/residuals.h"

#include <float.h>
#include <math.h>

#include "lp/cone.h"

/* Terms count for this share of their size, and huge ones only as their square root. */
static const double TERMS = 1e-4;

/* A term or an error below this share of a sum's terms is near to their rounding. */
static const double SWALLOWED = 1e-12;

static double with_terms(double scale, double terms)
{
    bool huge = 100 * TERMS * TERMS * terms > scale;
    return scale + (huge ? sqrt(terms) * sqrt(scale) / 10 : TERMS * terms);
}

static double violation(const judge *j, int k)
{
    return larger(j->p->lower[k] - j->z[k], j->z[k] - j->p->upper[k]);
}

static double cone_residual(const judge *j, cone K)
{
    const problem *p = j->p;
    for (int i = K.first, k = p->n + i; i < K.first + K.size; i++, k++)
        j->scale[i] = with_terms(fabs(p->lower[k]) + j->unit.variable[k], j->z_terms[k]);
    return cone_error(K, j->slack + K.first, j->scale + K.first, CERTIFICATE_TOLERANCE);
}

static double primal_residual(const judge *j)
{
    const problem *p = j->p;
    double worst = 0;
    for (int l = 0; l < p->cones; l++)
        worst = larger(worst, cone_residual(j, p->cone[l]));
    for (int k = 0; k < p->n + p->m; k++) {
        double missed = violation(j, k) + (k < p->n ? 0 : DBL_EPSILON / 2 * j->z_terms[k]);
        if (missed <= 0) continue;
        double scale = fabs(clamp(j->z[k], p->lower[k], p->upper[k])) + j->unit.variable[k];
        worst = larger(worst, missed / with_terms(scale, j->z_terms[k]));
    }
    return worst;
}

certificate scaled_residuals(const judge *j)
{
    const problem *p = j->p;
    double dual = 0, gap = j->cone_gap, terms = 0;
    for (int k = 0; k < p->n + p->m; k++) {
        double d = fabs(j->d[k]), way = judge_distance(j, k),
               cost = k < p->n ? fabs(p->c[k]) : 0;
        terms += j->d_terms[k] * j->z_terms[k];
        if (way == 0 && DBL_EPSILON / 2 * j->d_terms[k] <= dual * cost) continue; /* no worse */
        double scale =
            with_terms(cost + j->unit.objective / j->unit.variable[k], j->d_terms[k]);
        if (k < p->n) dual = larger(dual, DBL_EPSILON / 2 * j->d_terms[k] / scale);
        if (isinf(way) || (d <= CERTIFICATE_TOLERANCE * scale && way > fabs(j->z[k]))) {
            dual = larger(dual, d / scale);
            way = fabs(j->z[k]);
        }
        gap += d * way;
    }
    double size = problem_objective_size(p, problem_objective(p, j->z));
    return (certificate){primal_residual(j), dual,
                         gap / with_terms(size + j->unit.objective, terms)};
}

double primal_backward_error(const judge *j)
{
    double worst = 0;
    for (int k = 0; k < j->p->n + j->p->m; k++)
        if (violation(j, k) > 0) worst = larger(worst, violation(j, k) / j->z_terms[k]);
    return worst;
}

double backward_error(const judge *j)
{
    double worst = primal_backward_error(j);
    for (int k = 0; k < j->p->n + j->p->m; k++) {
        if (j->d[k] == 0 || judge_distance(j, k) == 0) continue;
        double of_d = fabs(j->d[k]) / j->d_terms[k],
               of_z = judge_distance(j, k) / j->z_terms[k];
        worst = larger(worst, smaller(of_d, of_z));
    }
    return worst;
}

static bool is_swallowed(double term, double miss, double terms)
{
    return term != 0 && larger(fabs(term), fabs(miss)) <= SWALLOWED * terms;
}

bool values_swallow_a_term(const judge *j)
{
    const problem *p = j->p;
    for (int k = 0; k < p->n; k++) {
        column a = matrix_column(p->A, k);
        for (int l = 0; j->z[k] != 0 && l < a.count; l++) {
            int i = p->n + a.row[l];
            double miss = smaller(fabs(j->z[i]), fabs(violation(j, i)));
            if (is_swallowed(a.value[l] * j->z[k], miss, j->z_terms[i])) return true;
        }
    }
    return false;
}

bool prices_swallow_a_term(const judge *j)
{
    const problem *p = j->p;
    for (int k = 0; k < p->n; k++) {
        column a = matrix_column(p->A, k);
        for (int l = 0; l < a.count; l++)
            if (is_swallowed(a.value[l] * j->d[p->n + a.row[l]], j->d[k], j->d_terms[k]))
                return true;
    }
    return false;
}
