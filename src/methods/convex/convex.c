/* Chapter 14. The primal–dual interior-point method for a smooth convex program.

   Call each inequality c_k(x) ≤ 0 a side, whether it is a g_i or a bound, and give it a slack
   s_k and a multiplier z_k. We take Newton steps on

       ∇f + Σ z_k ∇c_k + (the equations' terms) = 0,    c_k + s_k = 0,    s_k z_k = μ,

   and lower μ whenever they have nearly been solved. Invariant: s > 0 and z > 0, and x is
   within its bounds. The other constraints need hold only in the limit. */
#include "methods/convex/convex.h"

#include <float.h>
#include <math.h>

#include "methods/shared/workspace.h"

static const double TO_BOUNDARY = 0.995;  /* the share of the way to s = 0 that a step may go */
static const double ARMIJO = 1e-4;        /* the share of the predicted decrease we insist on */
static const double SHRINK = 0.1;         /* μ falls by this factor */
static const double STALLED = 1e-6;       /* a shorter step gets nowhere */
static const double MOST_IMBALANCE = 1e8; /* how far s_k z_k may stray from μ, as a factor */
static const double LEAST_SLACK = 0.1;    /* at the start, as a share of the row's scale */

/* Two safeguards, for programs that have no central path. Both vanish with μ. A row may be
   exceeded by RELAXATION times the slack that its first multiplier would have, so that there is
   an interior. And a step costs PROXIMAL × μ times its relative length squared, so that x does
   not drift off along a direction in which the objective is flat. */
static const double RELAXATION = 0.1, PROXIMAL = 10;

enum { MAX_ITERATIONS = 500, MAX_HALVINGS = 60, MAX_STALLS = 20 };

typedef struct {
    int j, i; /* the variable that it bounds, or else the row that it is */
    int sign; /* of a bound: c = sign (x_j − bound) */
    double s, z, ds, dz;
} side;

typedef struct {
    smooth_task task;
    int count;
    side *sides;
    double mu;
    double decrement;        /* how fast the merit function falls along the step */
    double proximal, *relax; /* PROXIMAL or 0; and for each row, its allowance over μ */
    double *next_lambda;     /* m */
    double *penalty;         /* m: of each row's infeasibility in the merit function */
    double *correction;      /* m: a correction to each row for its curvature; usually 0 */
    double *slack;           /* m: of each row at the trial point, and 0 for an equation */
} barrier;

static void add_side(barrier *b, int j, int i, int sign, double s)
{
    if (isfinite(s)) b->sides[b->count++] = (side){j, i, sign, s, b->mu / s};
}

/* Starts with s_k z_k = μ on every side, and μ about as large as a term of the objective. */
static barrier start(arena *mem, const smooth *p, const settings *s)
{
    barrier b = {smooth_task_new(mem, p, "interior-point", s)};
    smooth_task *t = &b.task;
    b.sides = NEW(t->mem, side, 2 * (size_t)p->n + (size_t)p->q);
    NEW_VECTORS(t->mem, p->m, &b.next_lambda, &b.penalty, &b.correction, &b.slack, &b.relax);

    b.mu = t->residual.floor;
    for (int j = 0; j < p->n; j++)
        b.mu += fabs(t->at.gradient[j]) * smooth_size(p, &t->at, j) / p->n;
    for (int j = 0; j < p->n; j++) {
        if (p->lower[j] == p->upper[j]) continue;
        add_side(&b, j, NONE, -1, t->at.x[j] - p->lower[j]);
        add_side(&b, j, NONE, +1, p->upper[j] - t->at.x[j]);
    }
    for (int i = 0; i < p->q; i++) {
        add_side(&b, NONE, i, 0,
                 larger(-t->at.g[i], LEAST_SLACK * smooth_row_scale(p, &t->at, i)));
        t->lambda[i] = b.sides[b.count - 1].z;
        b.relax[i] = s->textbook ? 0 : RELAXATION / t->lambda[i];
    }
    b.proximal = s->textbook || p->newton || b.count == 0 ? 0 : PROXIMAL;
    return b;
}

static double excess(const barrier *b, const smooth_point *at, int i)
{
    return at->g[i] - b->mu * b->relax[i];
}

/* Eliminates each Δs and the bounds' Δz, solves what is left, and recovers them. */
static void newton_direction(barrier *b)
{
    smooth_task *t = &b->task;
    const smooth *p = t->p;
    for (int j = 0; j < p->n; j++) {
        double size = smooth_size(p, &t->at, j);
        t->D[j] = p->lower[j] == p->upper[j] ? INFINITY : b->proximal * b->mu / size / size;
        t->rhs[j] = -t->at.gradient[j];
    }
    for (int i = 0; i < p->m; i++)
        t->h[i] = b->correction[i] + excess(b, &t->at, i);
    for (side *k = b->sides; k < b->sides + b->count; k++) {
        if (k->j != NONE) {
            t->D[k->j] += k->z / k->s;
            t->rhs[k->j] -= k->sign * b->mu / k->s;
        } else {
            t->E[k->i] = k->s / k->z;
            t->h[k->i] += b->mu / k->z + k->s;
        }
    }
    smooth_newton(t, b->next_lambda);

    for (int i = 0; i < p->m; i++)
        t->h[i] = b->correction[i] + excess(b, &t->at, i);
    matrix_add_times(t->at.J, 1, t->dx, t->h); /* g after the step, to first order */
    for (side *k = b->sides; k < b->sides + b->count; k++) {
        k->ds = k->j != NONE ? -k->sign * t->dx[k->j] : -t->h[k->i] - k->s;
        k->dz =
            k->j != NONE ? (b->mu - k->z * k->ds) / k->s - k->z : b->next_lambda[k->i] - k->z;
    }
}

/* Σ penalty_i |g_i + s_i| at a point `step` along the direction. Where a row has turned out
   slacker than its slack says, the slack is raised to match. */
static double infeasibility(barrier *b, const smooth_point *at, double step)
{
    for (side *k = b->sides; k < b->sides + b->count; k++)
        if (k->i != NONE) b->slack[k->i] = larger(k->s + step * k->ds, -excess(b, at, k->i));
    double sum = 0;
    for (int i = 0; i < b->task.p->m; i++)
        sum += b->penalty[i] * fabs(excess(b, at, i) + b->slack[i]);
    return sum;
}

/* The merit function is f − μ Σ log s + infeasibility. With each penalty above its multiplier,
   Newton's direction leads down it. Sets the rate of that descent. */
static void update_penalties(barrier *b)
{
    smooth_task *t = &b->task;
    for (int i = 0; i < t->p->m; i++)
        b->penalty[i] = larger(2 * fabs(b->next_lambda[i]), b->penalty[i] / 2);
    b->decrement = infeasibility(b, &t->at, 0);
    b->decrement -= vector_dot(t->p->n, t->at.gradient, t->dx);
    for (side *k = b->sides; k < b->sides + b->count; k++)
        b->decrement += b->mu * k->ds / k->s;
}

/* Whether the merit function fell far enough at the trial point. */
static bool is_progress(barrier *b, double step)
{
    smooth_task *t = &b->task;

    double before = infeasibility(b, &t->at, 0), after = infeasibility(b, &t->trial, step);
    double rise = smooth_rise(t) + after - before;
    for (int i = 0; i < t->p->m; i++)
        rise -= b->penalty[i] * 16 * DBL_EPSILON * smooth_row_size(t->p, &t->at, i);
    for (side *k = b->sides; k < b->sides + b->count; k++)
        rise -=
            b->mu * (k->i != NONE ? log(b->slack[k->i] / k->s) : log1p(step * k->ds / k->s));
    return rise <= -ARMIJO * step * b->decrement;
}

/* A straight step along a curved boundary leaves it, and may be refused however good it is. The
   second-order correction solves again, with the curvature measured at the trial point. */
static bool is_progress_when_corrected(barrier *b, double step)
{
    smooth_task *t = &b->task;
    for (int i = 0; i < t->p->q; i++)
        b->correction[i] = (t->trial.g[i] - t->at.g[i]) / step + excess(b, &t->at, i) - t->h[i];
    newton_direction(b);
    vector_fill(t->p->q, 0, b->correction);
    bool inside = true;
    for (side *k = b->sides; k < b->sides + b->count; k++)
        inside &= k->s + step * k->ds > 0;
    if (inside && smooth_try(t, step) && is_progress(b, step)) return true;
    newton_direction(b);
    return false;
}

/* Halves the longest step that keeps s > 0 until it makes progress. 0 if none does. */
static double step_length(barrier *b)
{
    double longest = 1;
    for (side *k = b->sides; k < b->sides + b->count; k++)
        if (k->ds < 0) longest = smaller(longest, -TO_BOUNDARY * k->s / k->ds);
    for (int halvings = 0; halvings < MAX_HALVINGS; halvings++) {
        double step = ldexp(longest, -halvings);
        if (!smooth_try(&b->task, step)) continue;
        if (is_progress(b, step)) return step;
        if (b->task.p->q > 0 && is_progress_when_corrected(b, step)) return step;
    }
    return 0;
}

/* The multipliers take a step of their own, as long as z > 0 allows. */
static void advance(barrier *b, double step)
{
    smooth_task *t = &b->task;
    smooth_accept(t);
    double dual_step = 1;
    for (side *k = b->sides; k < b->sides + b->count; k++)
        if (k->dz < 0) dual_step = smaller(dual_step, -TO_BOUNDARY * k->z / k->dz);

    for (int i = t->p->q; i < t->p->m; i++)
        t->lambda[i] += step * (b->next_lambda[i] - t->lambda[i]);
    for (side *k = b->sides; k < b->sides + b->count; k++) {
        k->s = k->i != NONE ? b->slack[k->i] : k->s + step * k->ds;
        k->z = clamp(k->z + dual_step * k->dz, b->mu / k->s / MOST_IMBALANCE,
                     b->mu / k->s * MOST_IMBALANCE);
        if (k->i != NONE) t->lambda[k->i] = k->z;
    }
}

/* The centre for μ is within count × μ of the optimum. There is no point in approaching the
   centre much more closely than that. */
static bool is_centred(const barrier *b)
{
    return b->count > 0 && b->decrement <= b->count * b->mu / 4;
}

smooth_solution convex_interior_point(arena *mem, const smooth *p, const settings *s)
{
    barrier b = start(mem, p, s);
    smooth_task *t = &b.task;

    int stalls = 0;
    for (double step = 0;;) {
        smooth_measure(t);
        smooth_report(t, DETAILS(A_NUMBER("mu", b.mu), A_NUMBER("step", step)));
        if (!smooth_goes_on(t, MAX_ITERATIONS)) break;

        newton_direction(&b);
        update_penalties(&b);
        step = step_length(&b);
        if (step > 0) advance(&b, step);

        /* At the centre itself the direction is only noise, and no step is needed. */
        stalls = step < STALLED && !is_centred(&b) ? stalls + 1 : 0;
        if (stalls > (step > 0 ? MAX_STALLS : 0)) break;
        if (is_centred(&b)) b.mu *= SHRINK;
    }
    return smooth_finish(t);
}
