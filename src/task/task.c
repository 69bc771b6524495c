#include "task/task.h"

#include <math.h>
#include <string.h>

#include "lp/cone.h"
#include "task/residuals.h"

/* A certificate with errors this small is as good as a SHARP backward error. */
static const double SHARP_CERTIFICATE = 1e-12;

/* How many offers in a row may fail to halve the error of a proved pair. */
enum { PATIENCE = 2 };

/* In natural units, what may be noise in an answer that would be exactly at a bound. The judge
   forgives none, so these are tried in turn. */
static const double SNAP_DISTANCES[] = {1e-9, 1e-12, 0, 1e-15, 1e-6};
enum { SNAPS = sizeof SNAP_DISTANCES / sizeof *SNAP_DISTANCES };

/* With larger scaled residuals than this, noise is not what keeps a pair from being a proof. */
static const double FAR_FROM_PROOF = 1e-5;

/* An error this large, in a pair that is otherwise near, comes from noise where zero was meant.
 */
static const double WHOLLY_WRONG = 1e-3;

/* The shares of a direction's largest entry below which the others are tried as zeros. */
static const double DROP_SHARES[] = {1e-13, 1e-10, 1e-7, 1e-4, 0};

task task_new(arena *keep, judge *j, const conversion *back, const settings *s, budget *b)
{
    task t = {.mem = arena_child(keep), .p = back->p, .settings = s, .budget = b};
    t.stage = "main";
    t.back = back;
    t.diverged = CERTIFICATE_TOLERANCE;
    t.judge = j;
    t.keep = keep;
    t.found = NO_EVIDENCE;
    t.x = vector_new(keep, j->p->n);
    t.y = vector_new(keep, j->p->m);
    return t;
}

const problem *task_convert(task *t, const conversion *convert(arena *, const conversion *))
{
    t->back = convert(t->mem, t->back);
    t->p = t->back->p;
    return t->p;
}

static void store(task *t, int n, const double *from, double **to)
{
    if (!*to) *to = vector_new(t->keep, n);
    vector_copy(n, from, *to);
}

/* Copies x into t->x, moving onto its bound whatever is beyond it or within `noise` of it. The
   judge sees the result, so snapping cannot make a false proof. True if t->x has changed. */
static bool snap_point(task *t, const double *x, double noise)
{
    const problem *p = t->judge->p;
    bool changed = false;
    for (int j = 0; j < p->n; j++) {
        double near = noise * t->judge->unit.variable[j];
        double value = fabs(x[j]) <= near ? 0 : x[j];
        value = value <= p->lower[j] + near   ? p->lower[j]
                : value >= p->upper[j] - near ? p->upper[j]
                                              : value;
        changed |= value != t->x[j];
        t->x[j] = value;
    }
    return changed;
}

static bool is_in_cone(const task *t, int i)
{
    return t->judge->in_cone && t->judge->in_cone[i];
}

static void pull_into_cones(const problem *p, double sign, double *y)
{
    for (int l = 0; l < p->cones; l++)
        cone_pull_in(p->cone[l], sign, y + p->cone[l].first);
}

static bool snap_duals(task *t, const double *y, double noise)
{
    const problem *p = t->judge->p;
    const units *u = &t->judge->unit;
    bool changed = false;
    for (int i = 0, k = p->n; i < p->m; i++, k++) {
        double bound = problem_sense(p) * y[i] > 0 ? p->lower[k] : p->upper[k];
        bool negligible = fabs(y[i]) * u->variable[k] <= noise * u->objective;
        double value = (isinf(bound) && !is_in_cone(t, i)) || negligible ? 0 : y[i];
        changed |= value != t->y[i];
        t->y[i] = value;
    }
    pull_into_cones(p, problem_sense(p), t->y);
    return changed;
}

/* The error of a pair that the judge has just accepted. A vertex shows its quality in its
   backward error; an interior point, which is never complementary, only in its certificate. */
static double error_of_proof(const judge *j, certificate c)
{
    if (j->p->cones) return certificate_error(c);
    return smaller(backward_error(j), certificate_error(c) * (SHARP / SHARP_CERTIFICATE));
}

/* Judges the pair in t->x and t->y, and returns its error. Of two sharp pairs the later is
   kept: the judge cannot tell them apart, and the method has had longer. */
static double judge_and_keep(task *t)
{
    evidence *e = &t->found;
    certificate c = judge_optimal(t->judge, t->x, t->y);
    t->miss = certificate_error(c);
    if (isinf(c.primal)) return INFINITY;
    certificate scaled = scaled_residuals(t->judge);
    certificate shown = certificate_error(scaled) > t->diverged ? scaled : c;
    double error = certificate_verdict(shown, OPTIMAL)
                       ? error_of_proof(t->judge, c)
                       : CERTIFICATE_TOLERANCE + certificate_error(scaled);
    if (error <= SHARP || error < e->error) {
        e->proof = shown;
        e->error = error;
        store(t, t->judge->p->n, t->x, &e->x);
        store(t, t->judge->p->m, t->y, &e->y);
    }
    if (!e->feasible && c.primal <= CERTIFICATE_TOLERANCE && scaled.primal <= t->diverged)
        store(t, t->judge->p->n, t->x, &e->feasible);
    return error;
}

/* A cone program has no vertex to sharpen, so its first proof is enough. Snapping is worth the
   time only if the judge found something wholly wrong, or the pairs have stopped improving. */
static bool offer_conic(task *t, const double *x, const double *y)
{
    double before = t->found.error, least = INFINITY;
    for (int l = 0; l < SNAPS && task_status(t) != OPTIMAL; l++) {
        snap_point(t, x, SNAP_DISTANCES[(l + 1) % SNAPS]);
        snap_duals(t, y, SNAP_DISTANCES[(l + 1) % SNAPS]);
        double error = judge_and_keep(t);
        least = smaller(least, t->miss);
        if (error > FAR_FROM_PROOF || (least <= WHOLLY_WRONG && t->found.error < before / 2))
            break;
    }
    t->miss = least;
    return task_status(t) == OPTIMAL;
}

bool task_offer(task *t, const double *x, const double *y)
{
    double before = t->found.error, error = INFINITY;
    x = conversion_point(t->back, x);
    y = conversion_duals(t->back, y);
    if (t->judge->p->cones) return offer_conic(t, x, y);
    for (int l = 0; l < SNAPS && error > SHARP && (l < 3 || error <= FAR_FROM_PROOF); l++) {
        bool is_new = snap_point(t, x, SNAP_DISTANCES[l]);
        is_new |= snap_duals(t, y, SNAP_DISTANCES[l]);
        if (l == 0 || is_new) error = smaller(error, judge_and_keep(t));
    }
    t->stalled = t->found.error < before / 2 ? 0 : t->stalled + 1;
    return task_is_sharp(t) || (task_status(t) == OPTIMAL && t->stalled >= PATIENCE);
}

bool task_is_sharp(const task *t)
{
    return task_status(t) == OPTIMAL && t->found.error <= SHARP;
}

bool task_offer_feasible(task *t, const double *x)
{
    x = conversion_point(t->back, x);
    for (int l = 0; l < SNAPS && !t->found.feasible; l++) {
        snap_point(t, x, SNAP_DISTANCES[l]);
        if (certificate_verdict(judge_feasible(t->judge, t->x), OPTIMAL) &&
            scaled_residuals(t->judge).primal <= t->diverged)
            store(t, t->judge->p->n, t->x, &t->found.feasible);
    }
    return t->found.feasible;
}

/* The size of entry k of a ray or of Farkas multipliers, in natural units; 0 if its sign is one
   that the bounds rule out. */
static double share(const task *t, bool is_ray, int k, double value)
{
    const problem *p = t->judge->p;
    const double *unit = t->judge->unit.variable;
    if (is_ray) return isinf(value > 0 ? p->upper[k] : p->lower[k]) ? fabs(value) / unit[k] : 0;
    bool either_sign = is_in_cone(t, k);
    k += p->n;
    return either_sign || isfinite(value > 0 ? p->lower[k] : p->upper[k])
               ? fabs(value) * unit[k]
               : 0;
}

/* The judge forgives no stray entry in a direction, however small, so try it with more and more
   of its smallest entries removed. A proof is stored with 1 as its largest entry. */
static bool offer_direction(task *t, bool is_ray, const double *given, double **found)
{
    int n = is_ray ? t->judge->p->n : t->judge->p->m, tried = NONE;
    double *v = is_ray ? t->x : t->y, largest = 0;
    for (int k = 0; k < n; k++)
        largest = larger(largest, share(t, is_ray, k, given[k]));

    for (size_t l = 0; l < sizeof DROP_SHARES / sizeof *DROP_SHARES && !*found; l++) {
        int kept = 0;
        for (int k = 0; k < n; k++) {
            v[k] = share(t, is_ray, k, given[k]) > DROP_SHARES[l] * largest ? given[k] : 0;
            kept += v[k] != 0;
        }
        if (kept == tried || kept == 0) continue;
        tried = kept;
        if (!is_ray) pull_into_cones(t->judge->p, 1, v);
        vector_scale(n, 1 / vector_largest(n, v), v);
        certificate c = is_ray ? judge_ray(t->judge, v) : judge_infeasible(t->judge, v);
        if (certificate_error(c) <= CERTIFICATE_TOLERANCE) store(t, n, v, found);
    }
    return *found;
}

bool task_offer_farkas(task *t, const double *y)
{
    return offer_direction(t, false, conversion_farkas(t->back, y), &t->found.farkas);
}

bool task_offer_ray(task *t, const double *d)
{
    return offer_direction(t, true, conversion_ray(t->back, d), &t->found.ray);
}

void task_leave_basis(task *t, const standing *basis)
{
    int count = t->judge->p->n + t->judge->p->m;
    if (!t->found.basis) t->found.basis = NEW(t->keep, standing, count);
    memcpy(t->found.basis, basis, (size_t)count * sizeof *basis);
}

status task_status(const task *t)
{
    const evidence *e = &t->found;
    if (e->farkas) return INFEASIBLE;
    if (e->ray) return e->feasible ? UNBOUNDED : UNDECIDED;
    return certificate_verdict(e->proof, OPTIMAL);
}

/* Fills in a report's point and errors, which takes a few passes over the problem. */
static void measure(task *t, const double *x, const double *y, iteration *it)
{
    const problem *p = t->judge->p;
    it->x = conversion_point(t->back, x);
    it->y = y ? conversion_duals(t->back, y) : NULL;
    it->objective = problem_objective(p, it->x);

    vector_fill(p->m, 0, t->y);
    it->residuals = judge_optimal(t->judge, it->x, it->y ? it->y : t->y);
    if (isfinite(it->residuals.primal)) it->residuals = scaled_residuals(t->judge);
    if (!y) it->residuals.dual = it->residuals.gap = NAN;
}

void task_report(task *t, const double *x, const double *y, const detail *details)
{
    if (!task_watched(t)) return;
    const problem *p = t->judge->p;
    iteration it = {t->method, t->stage, t->budget->iterations, p->m, p->n, .details = details};
    it.brief = !x;
    if (x) measure(t, x, y, &it);

    const observer *watch = &t->settings->watch;
    if (!watch->notify(watch->context, &it)) t->budget->spent = true;
}
