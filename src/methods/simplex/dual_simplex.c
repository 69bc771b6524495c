/* Chapter 6. The dual simplex method: from one lower bound on the optimum to a better one.

   Every nonbasic variable rests at the bound that its reduced cost points to, so the basis is
   dual feasible: it would be optimal if the basic variables were within their bounds. Each
   pivot sends one that is not to the bound that it has crossed. */
#include "methods/simplex/dual_simplex.h"

#include "methods/methods.h"
#include "methods/simplex/crash.h"
#include "methods/simplex/perturbation.h"
#include "methods/simplex/pivot.h"
#include "methods/simplex/pricing.h"
#include "methods/simplex/primal_simplex.h"
#include "methods/simplex/simplex_answer.h"
#include "methods/simplex/simplex_report.h"
#include "methods/simplex/steepest_edge.h"
#include "methods/simplex/whole_row.h"

/* Phase one's box for a free variable whose reduced cost is not zero. It is wide, so that these
   enter the basis first. The others stay free: in a box they would tie in every ratio test,
   and could leave the basis as often as they entered. */
static const double FREE_BOX = 1000;

/* If phase one ends this many tolerances short of zero, rounding is not the reason. */
static const double CLEAR_SHORTFALL = 1000;

/* Updated factors grow slow sooner than z and d grow inaccurate. So they may be renewed this
   many times in a row without those. */
enum { MOST_RENEWALS = 3 };

/* ---- Pricing */

static void update_candidate(simplex *s, int k)
{
    shortlist_set(&s->candidates, k, fabs(simplex_violation(s, k)));
}

/* Most of the variables that moved were feasible, and still are. They are set aside first,
   without a branch that the processor would often guess wrong. */
static void update_candidates(simplex *s, move mv)
{
    int count = 0, *concerned = s->candidates.spare;
    const int *head = s->B.head, *moved = s->edge.index, *slot = s->candidates.slot;
    const double *z = s->z, *lower = s->lower, *upper = s->upper, slack = s->tolerance.primal;
    for (int l = 0, all = s->edge.count; l < all; l++) {
        int k = concerned[count] = head[moved[l]];
        count += (slot[k] != 0) | (lower[k] - z[k] > slack) | (z[k] - upper[k] > slack);
    }
    for (int l = 0; l < count; l++)
        update_candidate(s, concerned[l]);
    update_candidate(s, mv.leaving);
}

/* ---- The ratio test */

static inline void add_breakpoint(simplex *s, int j, double side)
{
    double alpha = side * s->row.value[j], rate = fabs(alpha);
    double gap = copysign(1, alpha) * s->d[j];
    bool can_move = s->freedom[j] & (RISES << (alpha < 0));
    bool in_range = breakpoints_in_range(&s->stops, gap, rate);
    if (!(can_move & in_range & (rate > s->tolerance.pivot))) return;
    double width = s->stands[j] == AT_ZERO ? WALL : s->upper[j] - s->lower[j];
    breakpoints_keep(&s->stops, j, gap, rate, rate * width);
}

static void add_breakpoints(simplex *s, double side)
{
    int count = s->row.count;
    if (!row_is_whole(s))
        for (int l = 0; l < count; l++)
            add_breakpoint(s, s->row.index[l], side);
    else
        for (int j = 0; j < count;) {
            j = whole_row_skip(s, j);
            for (int end = count - j < ROW_BLOCK ? count : j + ROW_BLOCK; j < end; j++)
                add_breakpoint(s, j, side);
        }
}

/* z_k is to leave, and is out of bounds by `excess`. As d_k moves off zero the dual objective
   rises at the slope |excess|, and other reduced costs head for zero. One may pass through if
   its variable flips to its other bound, which uses up some of the slope. */
static move ratio_test(simplex *s, int k, double excess)
{
    double side = excess > 0 ? 1 : -1;
    double slope = s->options.plain_ratios ? 0 : fabs(excess) - s->tolerance.primal;
    breakpoints_start(&s->stops, slope, s->tolerance.dual);
    add_breakpoints(s, side);
    breakpoint stop =
        s->options.plain_ratios ? breakpoints_first(&s->stops) : breakpoints_best(&s->stops);
    if (stop.gap < 0) shift_cost(s, stop.k); /* rather than step backwards */
    s->degenerate = stop.gap <= s->tolerance.dual ? s->degenerate + 1 : 0;
    return (move){stop.k, k, -side * stop.step, s->stops.passed};
}

/* Flips the variables that the ratio test passed. One solve moves z_B for them all. */
static void flip_bounds(simplex *s, move mv)
{
    if (mv.flips == 0) return;
    indexed *total = &s->shift;
    indexed_clear(total);
    for (int l = 0; l < mv.flips; l++) {
        int j = s->stops.point[l].k;
        double from = s->z[j];
        simplex_place(s, j, s->stands[j] == AT_LOWER ? AT_UPPER : AT_LOWER);
        indexed_add_column(total, s->z[j] - from, basis_column(&s->B, j));
    }
    lu_solve(s->B.F, total);
    for (int l = 0; l < total->count; l++) {
        int k = s->B.head[total->index[l]];
        s->z[k] -= total->value[total->index[l]];
        update_candidate(s, k);
    }
}

/* No variable can bring z_k within its bounds, so its row of the tableau is a contradiction. */
static status contradiction(simplex *s, int k, double excess)
{
    double *cost = s->d; /* which is of no more use */
    vector_fill(s->n + s->m, 0, cost);
    cost[k] = copysign(1, excess);
    basis_multipliers(&s->B, cost, s->y);
    return INFEASIBLE;
}

/* ---- One phase */

/* One pivot, or a verdict. */
static status step(simplex *s)
{
    int k = pricing_choose(s); /* z_k is out of bounds */
    if (k == NONE) return OPTIMAL;
    double excess = simplex_violation(s, k), bound = excess > 0 ? s->upper[k] : s->lower[k];

    pivot_find_row(s, k);               /* Bᵀρ = e_r, and α = [A −I]ᵀρ */
    move mv = ratio_test(s, k, excess); /* where the dual objective stops rising */
    if (mv.entering == NONE) return contradiction(s, k, excess);

    pivot_find_column(s, mv.entering); /* B ā_q = a_q */
    if (!pivot_is_stable(s, mv)) return RUNNING;
    if (!pivot_is_allowed(s)) return LIMIT;

    dual_weights_update(s, mv);
    flip_bounds(s, mv);
    pivot_advance(s, mv.entering, (s->z[k] - bound) / s->edge.value[s->B.place[k]]);
    pivot_exchange(s, mv); /* update d and B */
    update_candidates(s, mv);
    if (s->degenerate) perturb_cost(s, k); /* or d_k = 0 would be the next tie */
    simplex_report(s, mv);
    return RUNNING;
}

static bool has_bound(const simplex *s, int k, int way)
{
    return (way == RISES ? s->upper[k] : -s->lower[k]) < s->options.huge_bound;
}

bool dual_simplex_flip(simplex *s, int k)
{
    if (!has_bound(s, k, s->d[k] < 0 ? RISES : FALLS)) return false;
    simplex_place(s, k, s->d[k] < 0 ? AT_UPPER : AT_LOWER);
    return true;
}

/* Flips each variable whose reduced cost has the wrong sign. Returns how many cannot be. */
static int flip_to_feasibility(simplex *s)
{
    int left = 0;
    for (int k = 0; k < s->n + s->m; k++)
        left += simplex_descent(s, k) > 0 && !dual_simplex_flip(s, k);
    return left;
}

/* Phase one has done its work when every variable at an artificial bound has d = 0. To go on
   to its own optimum could take thousands of pivots, all of length zero. */
static bool can_leave_phase_one(const simplex *s)
{
    for (int k = 0; k < s->n + s->m; k++)
        if (s->z[k] != 0 && fabs(s->d[k]) > s->tolerance.dual) return false;
    return true;
}

static void rebuild(simplex *s)
{
    bool only_worn = s->renewals-- > 0 && basis_is_worn(&s->B);
    if (simplex_factor(s) && only_worn) {
        s->fresh = false;
        return;
    }
    s->renewals = s->phase == 2 && !s->task->settings->textbook ? MOST_RENEWALS : 0;
    simplex_compute_prices(s);
    if (flip_to_feasibility(s) > 0)
        for (int k = 0; k < s->n + s->m; k++)
            if (simplex_descent(s, k) > 0) shift_cost(s, k);
    simplex_compute_values(s);
    dual_weights_start(s);
    shortlist_clear(&s->candidates);
    if (s->phase == 1 && s->options.perturbs && can_leave_phase_one(s)) return;
    for (int i = 0; i < s->m; i++)
        update_candidate(s, s->B.head[i]);
}

static status run_phase(simplex *s, int phase)
{
    s->phase = phase;
    s->renewals = 0;
    s->whole_rows = !s->task->settings->textbook;
    status verdict = pivot_until_verdict(s, -1, rebuild, step);
    s->whole_rows = false;
    return verdict;
}

/* ---- The method */

/* Replaces each bound by 0 and each missing bound by ±1. Now every basis is dual feasible, and
   the optimum is minus the least total by which the true problem's basis fails to be. If that
   is not zero, z is an improving ray, and the claim is UNBOUNDED if any point is feasible. */
static status phase_one(simplex *s)
{
    for (int k = 0; k < s->n + s->m; k++) {
        bool lower = has_bound(s, k, FALLS), upper = has_bound(s, k, RISES);
        bool boxed = s->task->settings->textbook || simplex_descent(s, k) > 0;
        double box = lower || upper ? 1 : boxed ? FREE_BOX : INFINITY;
        s->lower[k] = lower ? 0 : -box;
        s->upper[k] = upper ? 0 : box;
        if (s->stands[k] != BASIC) simplex_place(s, k, s->stands[k]);
    }
    status verdict = run_phase(s, 1);
    vector_copy(s->n + s->m, s->z, s->ray);
    for (int k = 0; k < s->n + s->m; k++)
        if (s->stands[k] != BASIC && s->z[k] != 0) s->stands[k] = AT_ZERO;
    simplex_load_bounds(s);

    double worst = 0;
    for (int k = 0; k < s->n + s->m; k++)
        if (s->ray[k] != 0) worst = larger(worst, simplex_descent(s, k));
    return verdict == OPTIMAL && worst > CLEAR_SHORTFALL * s->tolerance.dual ? UNBOUNDED
                                                                             : verdict;
}

/* Both phases, on perturbed costs. After a ray is found, phase two shifts the offending costs
   and so only looks for a feasible point. */
static status both_phases(simplex *s)
{
    s->altered = false;
    simplex_load_bounds(s);
    simplex_load_costs(s);
    simplex_factor(s);
    simplex_compute_prices(s);
    bool feasible = flip_to_feasibility(s) == 0 || s->options.nearly_optimal;
    for (int k = 0; k < s->n + s->m; k++)
        perturb_cost(s, k);

    status first = feasible ? OPTIMAL : phase_one(s);
    if (first == UNBOUNDED &&
        isfinite(s->options.huge_bound)) { /* a huge bound may be what stops that ray */
        s->options.huge_bound = INFINITY;
        first = phase_one(s);
    }
    status second = run_phase(s, 2);
    return second == OPTIMAL && first == UNBOUNDED ? UNBOUNDED : second;
}

/* Puts the true costs back. Returns how many reduced costs then have the wrong sign, and says
   whether flipping could mend them all. */
static int remove_perturbation(simplex *s, bool *boxed)
{
    simplex_load_costs(s);
    simplex_compute_prices(s);
    int wrong = 0;
    *boxed = true;
    for (int k = 0; k < s->n + s->m; k++) {
        if (simplex_descent(s, k) == 0) continue;
        wrong++;
        *boxed = *boxed && has_bound(s, k, RISES) && has_bound(s, k, FALLS);
    }
    return wrong;
}

/* The basis is feasible and nearly optimal, which is where the primal method starts. */
static status clean_up(simplex *s)
{
    bool inner = s->options.inner;
    s->options.inner = true;
    status verdict = primal_simplex(s);
    s->options.inner = inner;
    return verdict;
}

status dual_simplex(simplex *s)
{
    double tolerance = s->tolerance.dual, huge = s->options.huge_bound;
    status verdict;
    bool boxed, wrong;
    do { /* again, with a finer perturbation, if the last one was too coarse */
        verdict = both_phases(s);
        wrong = verdict == OPTIMAL && s->altered && remove_perturbation(s, &boxed) > 0;
    } while (wrong && boxed && simplex_tighten(s));
    s->tolerance.dual = tolerance;
    s->options.huge_bound = huge;
    return wrong ? clean_up(s) : verdict;
}

status dual_simplex_pivot(simplex *s)
{
    return step(s);
}

static const char *const RATIO_TESTS[] = {"bound-flipping", "plain", NULL};

static void run(task *t)
{
    simplex *s = simplex_new(t, t->p);
    pricing_read_option(s);
    s->options.plain_ratios =
        settings_choice(t->settings, "ratio_test", s->options.plain_ratios) != 0;
    crash_basis(s);
    simplex_answer(s, dual_simplex);
}

static const option options[] = {{"pricing", PRICING_RULES}, {"ratio_test", RATIO_TESTS}, {0}};

const method dual_simplex_method = {
    "dual-simplex", "keeps the basis dual feasible, and pivots until the point is feasible",
    run, .options = options};
