#include "fit/core/fit.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    loss_kind kind;
} DIRECT[] = {{"qr", L2}, {"normal-equations", L2}, {"finite-newton", HUBER}};

static int direct_method(const char *name)
{
    for (int k = 0; k < (int)(sizeof DIRECT / sizeof *DIRECT); k++)
        if (strcmp(name, DIRECT[k].name) == 0) return k;
    return NONE;
}

bool fit_method_is_direct(const char *name)
{
    return direct_method(name) != NONE;
}

/* The method for the dual program, or NULL. */
static const method *choose(arena *mem, loss l, const char *name)
{
    int direct = direct_method(name);
    if (direct != NONE && DIRECT[direct].kind != l.kind)
        fail(mem, "%s fits only the %s loss", name, loss_names[DIRECT[direct].kind]);
    const method *how = direct == NONE ? solve_method_named(mem, name) : NULL;
    if (how && !how->quadratic && loss_slopes(l).curvature > 0)
        fail(mem, "%s solves linear programs, so it fits l1, linf and quantile, but not %s",
             name, loss_names[l.kind]);
    return how;
}

static void by_normal_equations(arena *mem, estimate *e)
{
    compensated *beta = normal_equations(mem, e->d);
    if (beta) e->beta = beta;
    estimate_refresh(e);
    for (int k = 0; k < e->d->s.n; k++)
        e->lambda[k] = 2 * e->d->s.w[k] * e->r[k];
}

static void by_qr(arena *mem, estimate *e)
{
    e->beta = least_squares(mem, e->d, e->lambda);
    estimate_refresh(e);
}

/* Least squares is usually the better start, but one outlying response can make it far the
   worse. The constant start also shows the spread of the responses, and so which residuals are
   only rounding. */
static void choose_start(arena *mem, estimate *e, bool least_squares_anyway)
{
    double constant_spread = 0, noise;
    if (e->l.kind != L2) { /* for L2, least squares would be the answer and not a start */
        compensated *least_squares_beta = NEW(mem, compensated, e->d->rank);
        design_move(mem, e->d, 1, e->d->Qty, least_squares_beta);
        constant_spread = estimate_probe(e, e->beta, &noise);
        if (least_squares_anyway ||
            estimate_probe(e, least_squares_beta, &noise) <= constant_spread)
            e->beta = least_squares_beta;
    }
    estimate_refresh(e);
    if (e->l.kind != L2 && e->l.kind != LINF) estimate_set_floor(e, constant_spread);
}

/* The rounding of a column before it was centred counts here, as well as that of y. */
static bool is_perfect(arena *mem, const estimate *e)
{
    const design *d = e->d;
    double shifted = 0;
    for (int j = 0; j < d->rank; j++)
        shifted += DBL_EPSILON * fabs(e->beta[j].high * d->centre[d->kept[j]]);
    return estimate_is_perfect(mem, e, shifted);
}

void fit_conclude(arena *mem, const fit_run *run, bool settled, fit_result *r)
{
    if (!isfinite(r->objective))
        fail(mem, "the %s loss of these data overflows; change their units",
             loss_names[r->e.l.kind]);
    r->method = run->used;
    r->status = settled ? certificate_verdict(r->proof, OPTIMAL) : UNDECIDED;
    if (r->status == UNDECIDED && run->budget.spent) r->status = LIMIT;
}

static fit_result result_of(arena *mem, estimate e, const fit_run *run, double scale,
                            bool settled)
{
    fit_result r = {.iterations = run->budget.iterations, .scale = scale, .e = e};
    r.coefficients = estimate_coefficients(mem, &e);
    r.proof = estimate_certificate(mem, &e, r.coefficients);
    r.objective = loss_total(e.l, e.d->s.n, e.d->s.w, e.r);
    fit_conclude(mem, run, settled, &r);
    r.perfect = is_perfect(mem, &e);
    r.unique = r.status == OPTIMAL && (r.perfect || estimate_is_unique(mem, &e));
    return r;
}

fit_result fit_with_cache(arena *mem, const design *d, design_cache *cache, loss l,
                          const char *name, const settings *s)
{
    fit_run run = {choose(mem, l, name), *s, budget_of(s), "qr"};
    bool direct = l.kind == L2 && !run.how, scaled = l.kind == HUBER && l.M == 0;
    estimate e = estimate_new(mem, d, direct ? NULL : cache, l);
    double scale = NAN;

    if (strcmp(name, "normal-equations") == 0) {
        run.used = DIRECT[direct_method(name)].name;
        by_normal_equations(mem, &e);
    } else if (direct) {
        by_qr(mem, &e);
    } else {
        choose_start(mem, &e, scaled);
        if (scaled)
            scale = descend_with_scale(mem, &e, &run);
        else
            descend(mem, &e, &run);
    }
    return result_of(mem, e, &run, scale, !scaled || !isnan(scale));
}

fit_result fit(arena *mem, const design *d, loss l, const char *name, const settings *s)
{
    design_cache *own = NEW(mem, design_cache, 1);
    own->mem = mem;
    return fit_with_cache(mem, d, own, l, name, s);
}
