/* With τ fixed, a direction that removes the share η of the residuals satisfies

       QΔx − AᵀΔy − Σ sign × Δd = −η dual,    AΔx = η primal,    W⁻²Δs + Δd = pull,

   which is the system of shared/newton.h. Raising τ by θ scales the point by 1 + θ, and adds θ
   times the direction that has η = 1 and pull = −2d. The equation for κ then gives θ. */
#include "methods/cone/homogeneous.h"

#include <float.h>
#include <math.h>

#include "methods/barrier/direction.h"
#include "methods/cone/cone_form.h"
#include "methods/shared/workspace.h"

/* Each column outside the cones is given this curvature, and each row this δ. That shortens the
   steps a little, and moves no optimum. As x and y run off, the two are kept in balance. */
static const double REGULARISATION = 1e-10;

/* A solve may leave this share of the residual that its step is to remove. */
static const double SOLVE_ERROR = 1e-3;

/* Solves are accurate enough as they come until the error is this small. Once τ is this small,
   even those that only give θ must be refined. */
static const double REFINE_FROM = 1e-4, SMALL_TAU = 1e-2;

/* τ is held still after a step in which θ was this small, for as long as the steps are this
   long. Those are chapter 11's steps, which save a solve. */
static const double SETTLED = 0.1, FAIR_STEP = 0.5;

/* A step of this length needs no recentring. */
static const double LONG_ENOUGH = 0.9;

/* A longer column is kept, so that the ordering decides when to eliminate it. */
enum { LONGEST_ELIMINATED = 8 };

static weight_blocks *blocks_of(arena *mem, const problem *p)
{
    weight_blocks *B = NEW(mem, weight_blocks, 1);
    *B = (weight_blocks){p->cones, NEW(mem, int, p->cones + 1)};
    for (int l = 0; l < p->cones; l++)
        B->start[l + 1] = B->start[l] + p->cone[l].size;
    NEW_VECTORS(mem, weight_blocks_end(B), &B->up, &B->down);
    return B;
}

homogeneous *homogeneous_new(task *t)
{
    const problem *p = task_convert(t, cone_form);
    weight_blocks *blocks = blocks_of(t->mem, p);
    bool *keep = NEW(t->mem, bool, p->n);
    for (int j = 0; j < p->n; j++)
        keep[j] = matrix_column(p->A, j).count > LONGEST_ELIMINATED;
    newton_options options = {keep, .daring = true, .blocks = blocks};
    barrier *b = barrier_with(t, newton_new(t->mem, p->A, p->Q, options));

    homogeneous *e = NEW(t->mem, homogeneous, 1);
    *e = (homogeneous){b, blocks,
                       scaling_new(t->mem, p->cone, blocks, b->count, b->at.s, b->at.d),
                       b->count - weight_blocks_end(blocks) + blocks->count};
    e->per_theta = (barrier_point){vector_new(t->mem, p->n), vector_new(t->mem, p->m)};
    e->pull = vector_new(t->mem, b->count);
    e->f = vector_new(t->mem, p->n);
    e->g = vector_new(t->mem, p->m);
    e->shown = vector_new(t->mem, p->m + weight_blocks_end(blocks));
    return e;
}

cone_direction homogeneous_direction_new(const homogeneous *e)
{
    return (cone_direction){barrier_point_new(e->b),
                            .pull = vector_new(e->b->t->mem, e->b->count)};
}

void homogeneous_measure(homogeneous *e)
{
    barrier_measure(e->b);
    e->mu = (e->b->mu * e->b->count + e->kappa) / (e->degree + 1);
}

/* Eliminates Δs and Δd, which leaves the right-hand sides f and g. The regularisation is a
   penalty on the whole direction, of which θ times the point is a part. */
static void set_sides(homogeneous *e, double share, double theta, const double *pull)
{
    const barrier *b = e->b;
    int end = weight_blocks_end(e->blocks), n = b->p->n;
    double of_x = theta * e->epsilon, of_y = theta * e->delta;
#pragma omp simd
    for (int j = 0; j < end; j++)
        e->f[j] = pull[j] - share * b->dual[j];
#pragma omp simd
    for (int j = end; j < n; j++)
        e->f[j] = -share * b->dual[j] - of_x * b->at.x[j];
    for (int k = end; k < b->count; k++)
        e->f[b->bounds[k].column] += b->bounds[k].sign * pull[k];
#pragma omp simd
    for (int i = 0; i < b->p->m; i++)
        e->g[i] = share * b->primal[i] - of_y * b->at.y[i];
}

/* The residual that a refined solve may leave. */
static double enough(const barrier *b)
{
    return SOLVE_ERROR * sqrt(vector_dot(b->p->m, b->primal, b->primal)) +
           DBL_EPSILON * b->x_size;
}

/* Solves for Δx and Δy. Returns what they add to the gap, through the residuals and the
   regularisation. */
static double solve(homogeneous *e, double share, double theta, const double *pull,
                    barrier_point *step)
{
    const barrier *b = e->b;
    const double *x = b->at.x, *y = b->at.y;
    set_sides(e, share, theta, pull);
    newton_solve(b->system, e->f, e->g, e->tau < SMALL_TAU ? enough(b) : INFINITY, step->x,
                 step->y);
    double of_x = 0, of_y = 0;
#pragma omp simd reduction(+ : of_x)
    for (int j = weight_blocks_end(e->blocks); j < b->p->n; j++)
        of_x += x[j] * (step->x[j] + theta * x[j]);
#pragma omp simd reduction(+ : of_y)
    for (int i = 0; i < b->p->m; i++)
        of_y += y[i] * (step->y[i] + theta * y[i]);
    return vector_dot(b->p->n, step->x, b->dual) - vector_dot(b->p->m, step->y, b->primal) -
           e->epsilon * of_x - e->delta * of_y;
}

static void pull_toward_zero(homogeneous *e, double times, double *pull)
{
#pragma omp simd
    for (int k = 0; k < e->b->count; k++)
        pull[k] = -times * e->b->at.d[k];
}

bool homogeneous_factor(homogeneous *e)
{
    barrier *b = e->b;
    int end = weight_blocks_end(e->blocks);
    if (!scaling_update(e->W, b->weight)) return false;
    double balance = sqrt((1 + b->y_size) / (1 + b->x_size));
    e->epsilon = REGULARISATION * balance;
    e->delta = REGULARISATION / balance;
    vector_fill(b->p->n - end, e->epsilon, b->weight + end);
    barrier_weigh(b, end);
    if (!newton_factor(b->system, b->weight, e->delta)) return false;

    if (e->settled) return true;
    pull_toward_zero(e, 2, e->pull);
    e->stiffness =
        e->kappa + larger(b->mu * b->count - solve(e, 1, 1, e->pull, &e->per_theta), 0);
    return true;
}

/* Finds Δs and Δd from Δx and Δy. In a cone W⁻² would magnify the rounding in Δs, so there Δd
   is taken from the dual equation. */
static void complete(const homogeneous *e, double share, const double *pull,
                     barrier_point *step)
{
    const barrier *b = e->b;
    int end = weight_blocks_end(e->blocks);
    vector_copy(end, step->x, step->s);
    for (int j = 0; j < end; j++)
        step->d[j] = share * b->dual[j] - column_dot(matrix_column(b->p->A, j), step->y);
    for (int k = end; k < b->count; k++) {
        step->s[k] = b->bounds[k].sign * step->x[b->bounds[k].column];
        step->d[k] = pull[k] - b->at.d[k] / b->at.s[k] * step->s[k];
    }
}

/* Solves with τ fixed, finds θ from the equation for κ, and adds θ's part. Returns the pull of
   the sum. */
static const double *solve_with_theta(homogeneous *e, cone_direction *v)
{
    const barrier *b = e->b;
    double excess = solve(e, v->share, 0, v->pull, &v->step) + v->change +
                    v->share * (e->degree + 1) * e->mu + vector_dot(b->count, b->at.s, v->pull);
    v->theta = excess / e->stiffness;
    vector_add(b->p->n, v->theta, e->per_theta.x, v->step.x);
    vector_add(b->p->m, v->theta, e->per_theta.y, v->step.y);
#pragma omp simd
    for (int k = 0; k < b->count; k++)
        e->pull[k] = v->pull[k] - 2 * v->theta * b->at.d[k];
    return e->pull;
}

/* Finds the direction for v's share, change and pull. One that will only be looked at need not
   be `refined`. */
static void find(homogeneous *e, cone_direction *v, bool refined)
{
    barrier *b = e->b;
    refined &= b->error < REFINE_FROM || e->tau < SMALL_TAU;
    v->theta = 0;
    const double *pull = e->settled ? v->pull : solve_with_theta(e, v);
    double share = v->share + v->theta;
    if (e->settled || refined) set_sides(e, share, v->theta, pull);
    if (e->settled) newton_solve(b->system, e->f, e->g, INFINITY, v->step.x, v->step.y);
    if (refined) newton_refine(b->system, e->f, e->g, enough(b), v->step.x, v->step.y);
    complete(e, share, pull, &v->step);
    v->dkappa = v->change - e->kappa * v->theta;

    step_lengths most = scaling_max_steps(e->W, v->step.s, v->step.d);
    double fall = larger(-v->dkappa / e->kappa, 0);
    v->primal = 1 / larger(1 / most.primal - v->theta, fall);
    v->dual = 1 / larger(1 / most.dual - v->theta, fall);
    v->longest = smaller(v->primal, v->dual);
}

void homogeneous_direction(homogeneous *e, double sigma, const cone_direction *predictor,
                           cone_direction *v)
{
    v->share = 1 - sigma;
    v->change = sigma * e->mu - e->kappa;
    pull_toward_zero(e, 1, v->pull);
    if (predictor) {
        const barrier_point *guess = &predictor->step;
        double t = sqrt(smaller(predictor->longest / SHORT, 1));
        scaling_correct(e->W, sigma * e->mu,
                        (trial){t * predictor->theta, t, guess->s, guess->d}, v->pull);
        v->change -= t * t * predictor->theta * predictor->dkappa;
    }
    find(e, v, predictor);
}

int homogeneous_recentre(homogeneous *e, double sigma, cone_direction *v, cone_direction *spare)
{
    int kept = 0;
    for (int most = direction_most_correctors(e->b); kept < most && v->longest < LONG_ENOUGH;
         kept++) {
        double alpha = smaller(v->longest + ASPIRATION, 1), tau = 1 + alpha * v->theta;
        double target = sigma * e->mu, product = tau * (e->kappa + alpha * v->dkappa);
        spare->share = v->share;
        spare->change = v->change + direction_steer(product, target);
        vector_copy(e->b->count, v->pull, spare->pull);
        scaling_recentre(e->W, target, (trial){tau, alpha, v->step.s, v->step.d}, spare->pull);
        find(e, spare, true);
        if (!(spare->longest > v->longest + LEAST_GAIN * (alpha - v->longest))) break;

        cone_direction better = *spare;
        *spare = *v;
        *v = better;
    }
    return kept;
}

step_lengths homogeneous_advance(homogeneous *e, const cone_direction *v, double share)
{
    barrier *b = e->b;
    double alpha = smaller(share * v->longest, 1), tau = 1 + alpha * v->theta;
    step_lengths taken = {alpha, alpha};
    if (e->settled && !b->p->Q)
        taken = (step_lengths){smaller(share * v->primal, 1), smaller(share * v->dual, 1)};
    barrier_move(b, &v->step, taken.primal / tau, taken.dual / tau);
    e->kappa = (e->kappa + alpha * v->dkappa) / tau;
    e->tau *= tau;
    e->settled = !b->t->settings->textbook && fabs(v->theta) < SETTLED && alpha > FAIR_STEP;
    homogeneous_measure(e);
    return taken;
}
