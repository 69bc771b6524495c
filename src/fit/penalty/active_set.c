/* Once we know which coefficients are not zero, their signs, and which rows are inliers, the
   objective is a quadratic, and one Newton step finds its minimum. So keep a guess at these and
   step. A coefficient that reaches zero on the way leaves the active set. At the minimum, those
   whose pull exceeds the lasso's price join it. The objective falls at every step. */
#include "fit/penalty/active_set.h"

#include <float.h>
#include <math.h>

#include "base/simd.h"
#include "fit/penalty/active_factor.h"
#include "linalg/select.h"
#include "linalg/strip.h"
#include "methods/shared/line_search.h"

/* Steps on one quadratic. All but the first only correct rounding. */
enum { MAX_REPEATS = 8 };

/* The best length of a Newton step is seldom beyond this many full steps, and few rows change
   zone before it. */
static const double USUAL_LENGTH = 2;

struct active_set {
    penalised *f;
    int *sign;    /* p: ±1 if the coefficient is active, and otherwise 0 */
    double *step; /* p: Newton's step, divided by `full` to keep its squares in range */
    double full;
    struct kink *kinks;
    active_factor *factor;
    int repeats; /* steps since that last changed */
};

active_set *active_set_new(arena *mem, penalised *f)
{
    active_set *a = NEW(mem, active_set, 1);
    *a = (active_set){f, NEW(mem, int, f->s.p), vector_new(mem, f->s.p)};
    a->kinks = ROOM(mem, struct kink, 2 * (size_t)f->s.n);
    a->factor = active_factor_new(mem, f);
    return a;
}

static penalty price_of(const penalised *f, int j)
{
    return j < f->first ? (penalty){0} : f->price;
}

/* The rate at which raising an active b_j lowers the objective. */
static double net_pull(const active_set *a, int j)
{
    penalty price = price_of(a->f, j);
    return a->f->pull[j] - price.lasso * a->sign[j] - 2 * price.ridge * a->f->b[j];
}

static bool is_balanced(const active_set *a)
{
    for (int j = 0; j < a->f->s.p; j++)
        if (a->sign[j] && fabs(net_pull(a, j)) > a->f->noise * a->f->length[j]) return false;
    return true;
}

/* By how much the pull on an inactive coefficient exceeds the lasso and rounding. */
static double excess(const active_set *a, int j)
{
    const penalised *f = a->f;
    if (a->sign[j] || f->length[j] == 0) return 0;
    return (fabs(f->pull[j]) - f->price.lasso) / f->length[j] - 4 * f->noise;
}

/* Activates the coefficients with at least half the greatest excess. False if none has any. */
static bool admit(active_set *a)
{
    double greatest = 0;
    for (int j = 0; j < a->f->s.p; j++)
        greatest = larger(greatest, excess(a, j));
    for (int j = 0; j < a->f->s.p && greatest > 0; j++)
        if (excess(a, j) >= greatest / 2) a->sign[j] = a->f->pull[j] > 0 ? 1 : -1;
    return greatest > 0;
}

static void newton_step(active_set *a)
{
    if (active_factor_renew(a->factor, a->sign)) a->repeats = 0;
    for (int j = 0; j < a->f->s.p; j++)
        a->step[j] = a->sign[j] ? net_pull(a, j) / 2 : 0;
    active_factor_solve(a->factor, a->step);
    a->repeats++;

    double size = DBL_MIN;
    for (int j = 0; j < a->f->s.p; j++)
        size = larger(size, fabs(a->step[j]) * a->f->length[j]);
    a->full = ldexp(1, ilogb(size)); /* a power of two, so that no digit changes */
    vector_scale(a->f->s.p, 1 / a->full, a->step);
}

/* How far along the step b_j would reach the lasso's corner. */
static double distance_to_zero(const active_set *a, int j)
{
    bool heading = price_of(a->f, j).lasso > 0 && a->sign[j] * a->step[j] < 0;
    return heading ? -a->f->b[j] / a->step[j] : INFINITY;
}

/* Marks the residuals that change zone before the length `limit`. `steady` receives the rate of
   those that stay inliers, and 0 for the others. */
VECTORISED static void mark_crossing(int count, const double *r, const double *rate, double M,
                                     double limit, unsigned char *restrict crosses,
                                     double *restrict steady)
{
#pragma omp simd
    for (int k = 0; k < count; k++) {
        double end = r[k] + limit * rate[k];
        double least = smaller(r[k], end), most = larger(r[k], end);
        int inside = (least >= -M) & (most <= M), outside = (least > M) | (most < -M);
        crosses[k] = !(inside | outside);
        steady[k] = inside ? rate[k] : 0;
    }
}

/* Adds a strip of rows to the search, as far as `limit`. */
static void search_strip(const active_set *a, int first, double limit, line_search *s)
{
    const penalised *f = a->f;
    int count = strip_length(f->s.n, first, STRIP), rows[STRIP + 1];
    const double *r = f->r + first, *w = f->s.w + first, M = loss_threshold(f->l);
    double rate[STRIP], steady[STRIP];
    bool crosses[STRIP];
    vector_fill(count, 0, rate);
    for (int j = 0; j < f->s.p; j++)
        if (a->sign[j])
            vector_add(count, -a->step[j], matrix_column(f->s.X, j).value + first, rate);

    mark_crossing(count, r, rate, M, limit, (unsigned char *)crosses, steady);
    compensated_add(&s->curvature, 2 * pow(vector_weighted_norm(count, w, steady), 2));
    int crossing = select_marked(count, crosses, rows);
    for (int l = 0; l < crossing; l++)
        line_search_add(s, 2 * w[rows[l]], r[rows[l]], rate[rows[l]], -M, M);
}

/* The best length for the step, were the signs to hold for ever. It is exact if it comes before
   `limit`. */
static double best_length(const active_set *a, double limit)
{
    const penalised *f = a->f;
    line_search s = {.kinks = a->kinks};
    for (int first = 0; first < f->s.n; first += STRIP)
        search_strip(a, first, limit, &s);
    s.slope = (compensated){0}; /* it is found from the pulls, with less rounding */
    for (int j = 0; j < f->s.p; j++) {
        compensated_add_product(&s.slope, -net_pull(a, j), a->step[j]);
        compensated_add(&s.curvature, 2 * price_of(f, j).ridge * a->step[j] * a->step[j]);
    }
    return line_search_minimum(&s);
}

/* Goes to the best point along the step, or to the first zero. False if there is neither. */
static bool advance(active_set *a)
{
    penalised *f = a->f;
    double t = INFINITY;
    for (int j = 0; j < f->s.p; j++)
        t = smaller(t, distance_to_zero(a, j));
    double best = t > 0 ? best_length(a, USUAL_LENGTH * a->full) : 0;
    if (smaller(t, best) > USUAL_LENGTH * a->full) best = best_length(a, DBL_MAX);
    t = smaller(t, best);
    if (!isfinite(t)) return false;
    for (int j = 0; j < f->s.p; j++) {
        if (distance_to_zero(a, j) <= t) a->sign[j] = 0;
        f->b[j] = a->sign[j] ? f->b[j] + t * a->step[j] : 0;
    }
    if (t > 0) penalised_refresh(f);
    return true;
}

static void report(const active_set *a, const observer *watch, budget *b)
{
    const penalised *f = a->f;
    if (!watch->notify) return;
    iteration it = {"active-set", "main", b->iterations, .n = f->s.p, .x = f->b};
    it.objective = penalised_objective(f);
    it.residuals = penalised_certificate(f);
    b->spent |= !watch->notify(watch->context, &it);
}

/* A coefficient that has no lasso is always active. */
static void start(active_set *a)
{
    const penalised *f = a->f;
    for (int j = 0; j < f->s.p; j++) {
        bool active = f->b[j] != 0 || (price_of(f, j).lasso == 0 && f->length[j] > 0);
        a->sign[j] = !active ? 0 : f->b[j] < 0 ? -1 : 1;
    }
    a->repeats = 0;
}

void active_set_minimise(active_set *a, const observer *watch, budget *b)
{
    start(a);
    for (int steps_left = 200 + 50 * a->f->s.p; steps_left > 0; steps_left--) {
        bool settled = is_balanced(a) || a->repeats >= MAX_REPEATS;
        if (settled && !admit(a)) return;
        if (!budget_take(b)) return;
        newton_step(a);
        if (!advance(a)) return;
        report(a, watch, b);
    }
}
