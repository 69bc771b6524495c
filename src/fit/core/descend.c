/* A solver is given the best-posed version of the fit: orthonormal columns, and as response the
   current residuals. What it returns is a correction. If the residuals then prove far smaller
   than they were, its tolerances were too coarse for them, and it is asked for another. The
   same goes if a wild residual has made them too coarse, and that one is then cut down. */
#include "fit/core/descend.h"

#include <float.h>
#include <math.h>

#include "base/simd.h"
#include "fit/core/formulate.h"
#include "fit/screening/screening.h"

/* Another pass is made if one shrinks the residuals by more than this factor. */
static const double COARSE = 1e-3;

/* Screening breaks ties by this share of the residuals, or less if that proves too much. */
static const double JITTER = 1e-8;

enum { MAX_PASSES = 6 };

typedef struct {
    arena *mem;
    const estimate *e;
    effort *work;
    double unit;
    long before; /* iterations that the solver's own count leaves out */
} pass;

static bool relay(void *context, const iteration *it)
{
    const pass *this = context;
    iteration shown = *it;
    shown.number += this->before;
    return effort_report(this->mem, this->work, this->e, this->unit, it->y, shown);
}

/* One pass with every row in the dual program, and the residuals in multiples of `unit`, up to
   `most`. False if its answer is not proved; it is then used only if it is the first. */
static bool by_program(arena *mem, estimate *e, effort *work, double unit, double most,
                       bool first)
{
    int n = e->d->s.n;
    pass this = {arena_child(mem), e, work, unit, work->budget.iterations};
    double *y = vector_clone(this.mem, n, e->r);
    if (!first) design_residuals(e->d, e->beta, y, NULL); /* with none rounded to zero */
    for (int k = 0; k < n; k++)
        y[k] = clamp(y[k] / unit, -most, most);
    loss l = e->l;
    l.M /= unit;

    const problem *dual = fit_dual(this.mem, whitened_rows(this.mem, e->Z), y, e->d->s.w, l);
    observer watch = {work->settings.watch.notify ? relay : NULL, &this};
    solution r = effort_solve(this.mem, work, dual, watch);
    if (r.y && (r.status == OPTIMAL || first)) {
        design_move(mem, e->d, unit, r.y, e->beta);
        fit_dual_slopes(n, l, r.x, e->lambda);
        if (loss_slopes(l).curvature > 0) vector_scale(n, unit, e->lambda);
        estimate_refresh(e);
    }
    arena_free(this.mem);
    return r.status == OPTIMAL;
}

/* Whether a residual is on the other side of zero from its slope, by more than rounding. */
VECTORISED static bool is_contradicted(const estimate *e, double tolerance)
{
    const double *r = e->r, *lambda = e->lambda, *noise = e->noise;
    double worst = 0;
    int n = e->d->s.n;
#pragma omp simd reduction(max : worst)
    for (int k = 0; k < n; k++)
        worst = larger(worst, (lambda[k] > 0 ? -r[k] : r[k]) - 4 * noise[k]);
    return worst > tolerance;
}

static bool by_screening(arena *mem, estimate *e, effort *work, double unit)
{
    double jitter = JITTER * unit;
    bool solved;
    do {
        solved = e->l.kind == LINF
                     ? screen_minimax(mem, e, work)
                     : screen_quantile(mem, e, work, jitter, jitter < JITTER * unit);
        estimate_refresh(e);
        jitter *= COARSE;
    } while (solved && e->l.kind != LINF && jitter > DBL_EPSILON * unit &&
             is_contradicted(e, COARSE * jitter));
    return solved;
}

/* The Hessian is good to eight digits, and updated residuals to the last place of how far they
   have come. So a long way is followed by a look from close by. */
void descend_by_newton(arena *mem, estimate *e, huber_newton *newton)
{
    for (int passes = 0; passes < 4 * MAX_PASSES; passes++) {
        double moved = huber_newton_descend(newton);
        estimate_refresh(e);
        if (moved <= COARSE * smaller(e->l.M, estimate_spread(e))) return;
        if (estimate_is_perfect(mem, e, 0)) return;
    }
}

void descend(arena *mem, estimate *e, effort *work)
{
    if (e->l.kind == HUBER && !work->how) {
        arena *scratch = arena_child(mem);
        work->used = "finite-newton";
        descend_by_newton(mem, e, huber_newton_new(scratch, e, work));
        arena_free(scratch);
        return;
    }
    bool screens = !work->how && !work->settings.textbook && screening_pays(e);
    double unit = estimate_spread(e), most = WILDEST;
    for (int passes = 0; passes < MAX_PASSES && unit > 0 && isfinite(unit); passes++) {
        if (screens) screens = by_screening(mem, e, work, unit);
        if (!screens &&
            (work->budget.spent || !by_program(mem, e, work, unit, most, passes == 0)))
            return;
        double spread = estimate_spread(e);
        bool M_was_lost = passes == 0 && e->l.kind == HUBER && e->l.M < COARSE * unit;
        if (spread > COARSE * unit && !M_was_lost) {
            if (screens || e->l.kind == L2 || e->l.kind == LINF) return;
            if (!(estimate_gap(e) > CERTIFICATE_TOLERANCE)) return;
            most = larger(1, e->l.M / spread) / COARSE;
        }
        unit = spread;
    }
}
