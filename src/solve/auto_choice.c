/* The cost of the interior-point method is known beforehand: a few dozen iterations, each with
   some passes over A and a factorisation whose size follows from the pattern. That of the
   simplex method is not. So let the second begin, and go on while it promises to cost less than
   those passes. Failing that, find the size of the factor, and let it go on while it promises
   to cost less than the whole. No clock is consulted, so that a program always gets the same
   answer. */
#include "solve/auto_choice.h"

#include "methods/barrier/interior_point.h"
#include "methods/methods.h"
#include "methods/network/network_simplex.h"
#include "methods/shared/newton_matrix.h"
#include "methods/simplex/crash.h"
#include "methods/simplex/crossover.h"
#include "methods/simplex/dual_simplex.h"
#include "methods/simplex/sifting.h"
#include "methods/simplex/simplex_answer.h"
#include "methods/simplex/whole_row.h"

/* The pivots needed go with the lesser of m and n. Up to this they are too few to beat. */
enum { FEW = 200 };

/* Beyond this many entries, a Newton matrix or its factor takes gigabytes. */
static const double MOST_ENTRIES = 2e8;

/* Work is counted in entries of A read in order. The weights here and in `pivot_work` were
 * fitted to the times of about 70 programs. For the interior-point method and crossover: the
 * work of any run, and that for each entry of A, each entry of the factor, and each flop of one
 * factorisation. */
static const double PER_RUN = 1.5e6, PER_ENTRY = 550, PER_FACTOR_ENTRY = 500, PER_FLOP = 0.8;

/* The trial ends when the work done and forecast is this many times that of the other method.
 * The forecast is for so many more pivots for each candidate. */
static const double ALLOWANCE = 1.5, PIVOTS_PER_CANDIDATE = 3;

/* A factor is expensive if it multiplies the work by this much. If it is not, little can be
   gained by going on, and the forecast is less hopeful. */
static const double EXPENSIVE = 10, WARY_PIVOTS_PER_CANDIDATE = 8;

/* The latest pivot's weight in the average. */
static const double LATEST_WEIGHT = 1.0 / 16;

/* Crossover is fastest from an error of the first size, and is still worth trying from the
   second. */
static const double TARGET_ERROR = 1e-8, USABLE_ERROR = 1e-5;

/* The dual simplex method, with a limit on its work. */
typedef struct {
    simplex *s;
    double work, limit;
    double per_pivot; /* a moving average of the work */
    bool wary;
} trial;

/* Of the pivot in hand: its share of a factorisation, its solves, and its row. */
static double pivot_work(const simplex *s)
{
    double nonzeros = s->edge.count + s->rho.count;
    double solves = nonzeros * (70 + lu_entries(s->B.F) / (s->m + 1.0));
    return 4700 + 0.8 * s->m + solves + s->row_work + (row_is_whole(s) ? 1 : 12) * s->row.count;
}

/* The trial's hook: adds up the work, and forecasts the rest. */
static bool is_within_limit(void *context, const simplex *s)
{
    trial *r = context;
    double work = pivot_work(s);
    r->work += work;
    r->per_pivot += LATEST_WEIGHT * (work - r->per_pivot);
    double pivots = r->wary ? WARY_PIVOTS_PER_CANDIDATE : PIVOTS_PER_CANDIDATE;
    return r->work + pivots * s->candidates.count * r->per_pivot <= r->limit;
}

static void finish_by_pivots(simplex *s)
{
    s->task->method = dual_simplex_method.name;
    simplex_answer(s, dual_simplex);
}

/* False if the work would be too much beside the rival's. The pivots made then count as inner
   iterations, and the next call goes on from where they stopped. */
static bool pivot_within(trial *r, double rival)
{
    simplex *s = r->s;
    budget *b = s->task->budget;
    long before = b->iterations;
    s->task->method = dual_simplex_method.name;
    r->limit = ALLOWANCE * rival;
    s->options.hook = (pivot_hook){is_within_limit, r};
    bool gave_up = isfinite(rival) && dual_simplex(s) == LIMIT && !b->spent;
    s->options.hook = (pivot_hook){0};
    if (gave_up) {
        b->inner_iterations += b->iterations - before;
        b->iterations = before;
    } else {
        finish_by_pivots(s);
    }
    return !gave_up;
}

/* The same for sifting, whose pivots are lost if it gives up. */
static bool sift_within(trial *r, double rival)
{
    r->limit = ALLOWANCE * rival;
    r->s->options.hook = (pivot_hook){is_within_limit, r};
    bool found = sift(r->s);
    r->s->options.hook = (pivot_hook){0};
    if (found) finish_by_pivots(r->s);
    return found;
}

/* The barrier methods work on a form of the problem that is their own. */
static void use_form(task *t, const conversion *form)
{
    t->back = form;
    t->p = form->p;
}

/* The work of all the interior-point method's factorisations, and of the solves with them. */
static double factor_work(ldl_plan plan)
{
    if (plan.entries > MOST_ENTRIES) return INFINITY;
    return PER_FACTOR_ENTRY * plan.entries + PER_FLOP * plan.flops;
}

/* Presolve may have left a network. */
static bool run_if_network(task *t)
{
    const network *g = network_of(t->mem, t->p, NULL);
    if (!network_is_worthwhile(g)) return false;
    t->method = network_simplex_method.name;
    network_simplex(t, g);
    return true;
}

static void run(task *t)
{
    if (run_if_network(t)) return;
    const problem *p = t->p;
    simplex *s = simplex_new(t, p);
    trial r = {s};
    double passes = PER_RUN + PER_ENTRY * (double)matrix_entries(p->A);
    bool limited = t->settings->max_iterations; /* a trial could use them all up */
    if (!limited && sift_within(&r, p->m <= FEW ? INFINITY : passes)) return;
    crash_basis(s);
    if (p->m <= FEW || p->n <= FEW || newton_matrix_bound(t->mem, p->A) > MOST_ENTRIES) {
        finish_by_pivots(s);
        return;
    }
    if (!limited && pivot_within(&r, passes)) return;

    const conversion *given = t->back;
    barrier *b = barrier_new(t);
    const conversion *equalities = t->back;
    use_form(t, given);
    double whole = passes + factor_work(newton_plan(b->system));
    r.wary = whole <= EXPENSIVE * passes;
    if ((!limited || !r.wary) && pivot_within(&r, whole)) return;

    use_form(t, equalities);
    t->method = interior_point_method.name;
    bool arrived = interior_point_approach(b, TARGET_ERROR, USABLE_ERROR);
    use_form(t, given);
    if (arrived) {
        conversion step = *equalities; /* at most one step leads back to p: take it alone */
        step.before = conversion_start(t->mem, p);
        const conversion *back = equalities == given ? step.before : &step;
        crossover(s, vector_clone(t->mem, p->n, conversion_point(back, b->at.x)),
                  vector_clone(t->mem, p->m, conversion_duals(back, b->at.y)));
    } else if (task_status(t) == UNDECIDED && !t->budget->spent) {
        finish_by_pivots(s);
    }
}

const method auto_choice_method = {"auto", "chooses by the structure of the program", run};
