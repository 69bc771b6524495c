#include "methods/barrier/barrier.h"

#include <float.h>
#include <math.h>

#include "base/simd.h"
#include "lp/standard_form.h"
#include "methods/shared/workspace.h"

/* A free column is given the curvature of a bound this many times further off than x is large.
   That shortens its steps a little, and moves no centre and no optimum. */
static const double FREE_DISTANCE = 3;

/* Without any bound there is no μ, and this stands in for it. */
static const double NOMINAL_MU = 1e-4;

/* Where the rows force a variable onto its bound, y is free to run off to infinity, and
   rounding would take it there. This δ is a small penalty on its moves. */
static const double DUAL_REGULARISATION = 1e-12;

/* A solve may leave this share of the residual that its step is to remove, or of μ over the
   size of y, which is too small an error to show in the gap. */
static const double SOLVE_ERROR = 1e-3;

/* An error of this share, if it is above the rounding in x, shows that the largest weights have
   swamped the rest. The primal regularisation is then raised, and otherwise may fall only by
   the second factor. */
static const double POOR_SOLVE_ERROR = 0.1, X_NOISE = 1e-13;
static const double RAISE = 10, LOWER = 0.01;

/* The judge is stricter than `error`, and so will pass nothing above this. */
static const double NEAR = 1e-8;

/* A point this many times larger than the data has lost them to rounding. */
static const double DIVERGED = 1e13;

/* A point is tried as a Farkas vector or a ray each time it has grown by this factor. */
static const double GROWTH = 30;

/* An iteration counts as stalled unless it lowers the best merit to this share. */
static const double PROGRESS = 0.9;

/* A quadratic program may take many short steps, with a growing gap, on its way to being
   feasible. They are not stalled while they lower the infeasibility to this share. */
static const double SLOW_PROGRESS = 0.999;

/* After a step shorter than this, the multipliers may be raised by this factor. Where the
   feasible set has no interior they never come down again, and so each raise costs digits. */
static const double SHORT_STEP = 0.5, MULTIPLIER_RAISE = 30;
enum { MOST_RAISES = 4 };

/* A column is long if it has entries in this share of the rows. */
static const double LONG_SHARE = 0.125;

static void list_bounds(barrier *b)
{
    const problem *p = b->p;
    b->bounds = ROOM(b->t->mem, barrier_bound, 2 * (size_t)p->n);
    for (int j = 0; j < p->n; j++) {
        if (isfinite(p->lower[j])) b->bounds[b->count++] = (barrier_bound){j, 1, p->lower[j]};
        if (isfinite(p->upper[j])) b->bounds[b->count++] = (barrier_bound){j, -1, p->upper[j]};
    }
}

/* A free column has an enormous weight, and eliminating it rounds away what the other columns
   add to its rows. Long ones, like the coefficients of a fit, cost nothing more to keep. */
static const bool *columns_to_keep(arena *mem, const problem *p)
{
    bool *is_free = NEW(mem, bool, p->n);
    double count = 0, entries = 0;
    for (int j = 0; j < p->n; j++) {
        is_free[j] = isinf(p->lower[j]) && isinf(p->upper[j]);
        count += is_free[j];
        entries += is_free[j] ? matrix_column(p->A, j).count : 0;
    }
    return count <= p->m && entries >= LONG_SHARE * p->m * count ? is_free : NULL;
}

barrier_point barrier_point_new(const barrier *b)
{
    arena *mem = b->t->mem;
    return (barrier_point){vector_new(mem, b->p->n), vector_new(mem, b->p->m),
                           vector_new(mem, b->count), vector_new(mem, b->count)};
}

barrier *barrier_new(task *t)
{
    const problem *p = task_convert(t, equality_form);
    newton_options options = {columns_to_keep(t->mem, p), .daring = true};
    return barrier_with(t, newton_new(t->mem, p->A, p->Q, options));
}

barrier *barrier_with(task *t, newton *system)
{
    const problem *p = t->p;
    barrier *b = NEW(t->mem, barrier, 1);
    *b = (barrier){t, p, .least_merit = INFINITY, .least_infeasibility = INFINITY};
    b->system = system;
    list_bounds(b);
    b->at = barrier_point_new(b);
    NEW_VECTORS(t->mem, p->n, &b->dual, &b->weight, &b->best_x);
    NEW_VECTORS(t->mem, p->m, &b->primal, &b->best_y);
    b->primal_size = 1 + vector_largest(p->m, problem_rhs(p));
    b->dual_size = 1 + vector_largest(p->n, p->c);
    return b;
}

void barrier_measure(barrier *b)
{
    const problem *p = b->p;
    const barrier_point *at = &b->at;
    vector_copy(p->m, problem_rhs(p), b->primal);
    matrix_add_times(p->A, -1, at->x, b->primal);
    problem_gradient(p, at->x, b->dual);
    double objective = (vector_dot(p->n, b->dual, at->x) + vector_dot(p->n, p->c, at->x)) / 2;
    matrix_add_transposed_times(p->A, -1, at->y, b->dual);
    for (int k = 0; k < b->count; k++)
        b->dual[b->bounds[k].column] -= b->bounds[k].sign * at->d[k];

    double gap = vector_dot(b->count, at->s, at->d), dual = vector_largest(p->n, b->dual);
    double primal = vector_largest(p->m, b->primal);
    b->mu = b->count ? gap / b->count : 0;
    b->x_size = vector_largest(p->n, at->x);
    b->y_size = vector_largest(p->m, at->y);
    b->infeasibility = primal + dual;
    b->merit = b->infeasibility + gap;
    b->error =
        larger(larger(primal / (b->primal_size + b->x_size), dual / (b->dual_size + b->y_size)),
               gap / (1 + fabs(objective)));
    b->t->budget->gauge = "error";
    b->t->budget->reading = b->error;
}

void barrier_weigh(barrier *b, int first)
{
    for (int k = first; k < b->count; k++)
        b->weight[b->bounds[k].column] += b->at.d[k] / b->at.s[k];
#pragma omp simd
    for (int j = first; j < b->p->n; j++)
        b->weight[j] = 1 / b->weight[j];
}

bool barrier_factor(barrier *b)
{
    const problem *p = b->p;
    const double *x = b->at.x;
    double mu = b->count ? b->mu : NOMINAL_MU, usual = 1;
    b->primal_regularisation =
        larger(mu, b->primal_regularisation * (b->solved_poorly ? RAISE : LOWER));
    b->solved_poorly = false;
    double curvature = b->primal_regularisation, share = 1.0 / p->n;
#pragma omp simd reduction(+ : usual)
    for (int j = 0; j < p->n; j++)
        usual += share * fabs(x[j]);
#pragma omp simd
    for (int j = 0; j < p->n; j++) {
        double distance = FREE_DISTANCE * (usual + fabs(x[j]));
        b->weight[j] = curvature / (distance * distance);
    }
    barrier_weigh(b, 0);
    return newton_factor(b->system, b->weight,
                         DUAL_REGULARISATION * b->primal_size / (b->dual_size + b->y_size));
}

void barrier_solve(barrier *b, const double *f, const double *g, bool refined,
                   barrier_point *step)
{
    double harmless = larger(vector_norm(b->p->m, b->primal), b->mu / (1 + b->y_size));
    double enough = refined ? SOLVE_ERROR * harmless + DBL_EPSILON : INFINITY;
    double left = newton_solve(b->system, f, g, enough, step->x, step->y);
    /* Regularising adds to the dual residual, so it is no cure if that is the larger error. */
    if (refined && left > larger(POOR_SOLVE_ERROR * harmless, X_NOISE * b->x_size))
        b->solved_poorly |= left > vector_norm(b->p->n, b->dual);
    for (int k = 0; k < b->count; k++)
        step->s[k] = b->bounds[k].sign * step->x[b->bounds[k].column];
}

/* The divisor is the fall in v, or 0 where v does not fall, so the loop needs no branch. */
VECTORISED static double least_ratio(int count, const double *v, const double *change)
{
    double room = INFINITY;
#pragma omp simd reduction(min : room)
    for (int k = 0; k < count; k++)
        room = smaller(v[k] / ((fabs(change[k]) - change[k]) / 2), room);
    return room;
}

double barrier_max_step(int count, const double *v, const double *change)
{
    return least_ratio(count, v, change);
}

void barrier_move(barrier *b, const barrier_point *step, double primal, double dual)
{
    vector_add(b->p->n, primal, step->x, b->at.x);
    vector_add(b->count, primal, step->s, b->at.s);
    vector_add(b->p->m, dual, step->y, b->at.y);
    vector_add(b->count, dual, step->d, b->at.d);
}

/* Removing the primal residual adds about yᵀ(b − Ax) to the cost. If that is large beside the
   gap, then μ has fallen too soon: the optimal multipliers are far above the present ones, and
   each step can raise them by only a few per cent. A common factor keeps the point as well
   centred as it was, and the dual residual that it makes falls with the primal one. */
void barrier_raise_multipliers(barrier *b, double step)
{
    if (step >= SHORT_STEP || b->raises == MOST_RAISES || barrier_is_near(b)) return;
    if (!(vector_dot(b->p->m, b->at.y, b->primal) > step * b->mu * b->count)) return;
    b->raises++;
    vector_scale(b->count, MULTIPLIER_RAISE, b->at.d);
    b->least_infeasibility = INFINITY;
    barrier_measure(b);
}

bool barrier_is_near(const barrier *b)
{
    return b->error <= NEAR;
}

/* Without a feasible point y runs off along a Farkas vector, and without a finite optimum x
   runs off along a ray. The step often shows the direction sooner than the point does. */
static bool offer_farkas(barrier *b, const barrier_point *step)
{
    b->y_offered = b->y_size;
    return task_offer_farkas(b->t, b->at.y) || task_offer_farkas(b->t, step->y);
}

static bool offer_ray(barrier *b, const barrier_point *step)
{
    b->x_offered = b->x_size;
    task_offer_feasible(b->t, b->at.x);
    return task_offer_ray(b->t, step->x) || task_offer_ray(b->t, b->at.x);
}

bool barrier_should_stop(barrier *b, const barrier_point *step, int patience)
{
    if (!isfinite(b->merit) || b->merit == 0) return true;
    if (b->y_size > GROWTH * (b->dual_size + b->y_offered) && offer_farkas(b, step))
        return true;
    if (b->x_size > GROWTH * (b->primal_size + b->x_offered) && offer_ray(b, step)) return true;

    bool nearing_feasibility = b->p->Q && !barrier_is_near(b) &&
                               b->infeasibility < SLOW_PROGRESS * b->least_infeasibility;
    b->least_infeasibility = smaller(b->infeasibility, b->least_infeasibility);
    b->stalled += !nearing_feasibility;
    if (b->merit < PROGRESS * b->least_merit) {
        b->least_merit = b->merit;
        b->stalled = 0;
        vector_copy(b->p->n, b->at.x, b->best_x);
        vector_copy(b->p->m, b->at.y, b->best_y);
    }
    return b->stalled > patience || b->x_size > DIVERGED * b->primal_size ||
           b->y_size > DIVERGED * b->dual_size;
}

void barrier_offer_all(barrier *b, const barrier_point *step)
{
    if (task_status(b->t) != UNDECIDED) return;
    if (isfinite(b->least_merit)) task_offer(b->t, b->best_x, b->best_y);
    task_offer(b->t, b->at.x, b->at.y);
    if (task_status(b->t) == UNDECIDED && !offer_farkas(b, step)) offer_ray(b, step);
}
