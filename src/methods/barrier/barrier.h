/* The two barrier methods. In reading order:

       barrier.h, barrier.c   what they share: a point, its residuals, and the decision to stop
       log_barrier.c          chapter 10
       interior_point.c       chapter 11
       direction.c            its Newton direction, and Gondzio's correctors
       barrier_start.c        Mehrotra's starting point
       polish.c               the final active-set solve
       shared/newton.c        the linear system, whose matrix shared/newton_matrix.c forms

   The problem is min cᵀx + ½xᵀQx with Ax = b and bounds on x. Each finite bound has a slack
   s > 0 and a multiplier d > 0, and a free column has neither. In standard form there is one
   bound to a column, s is x, and d is the reduced cost. */
#ifndef METHODS_BARRIER_BARRIER_H
#define METHODS_BARRIER_BARRIER_H

#include "methods/shared/newton.h"
#include "task/task.h"

/* sign × (x[column] − limit) ≥ 0, with a sign of +1 for a lower bound and −1 for an upper. */
typedef struct {
    int column, sign;
    double limit;
} barrier_bound;

/* A point, or a step from one. */
typedef struct {
    double *x, *y; /* n and m */
    double *s, *d; /* one of each for each bound */
} barrier_point;

typedef struct {
    task *t;
    const problem *p;
    int count;
    barrier_bound *bounds;
    newton *system;
    barrier_point at; /* s is apart from x, so that a large limit cannot round it to zero */

    /* Set by barrier_measure. */
    double *primal; /* m: b − Ax */
    double *dual;   /* n: c + Qx − Aᵀy − Σ sign × d */
    double mu;      /* the mean of the products s d */
    double error;   /* roughly, the largest relative residual or gap */
    int stalled;    /* iterations since the residuals and the gap last fell */

    /* The rest is for barrier.c and barrier_start.c. */
    double *weight, *best_x, *best_y;
    double primal_size, dual_size, x_size, y_size;
    double primal_regularisation; /* at least μ; it limits the weights of distant columns */
    bool solved_poorly;           /* a solve with the present factors was poor */
    double merit, least_merit, x_offered, y_offered;
    double infeasibility, least_infeasibility;
    int raises; /* of the multipliers */
} barrier;

/* Converts the task's problem to equality form. The point is zero. */
barrier *barrier_new(task *t);
barrier *barrier_with(task *t, newton *system); /* for a problem that is in that form already */
barrier_point barrier_point_new(const barrier *b);

/* Moves to Mehrotra's starting point, and measures it. False if the numbers overflow. */
bool barrier_start(barrier *b);

/* Its first part. Moves to the solution of Ax = b nearest to the smallest point within the
   bounds, and to the y that leaves the least reduced costs, both in the norms of these weights.
 */
bool barrier_least_squares(barrier *b, const double *weight);

void barrier_measure(barrier *b);

/* Factors the Newton system, in which each bound adds d/s to the diagonal of Q. */
bool barrier_factor(barrier *b);

/* Part of that: adds d/s to each curvature in b->weight, and inverts the sums. It passes over
   the `first` columns, which have one bound each. */
void barrier_weigh(barrier *b, int first);

/* Solves that system for step->x and step->y, and sets step->s to match. A step that will only
   be looked at need not be `refined`. */
void barrier_solve(barrier *b, const double *f, const double *g, bool refined,
                   barrier_point *step);

/* The longest step α, possibly infinite, for which v + α Δv ≥ 0. */
double barrier_max_step(int count, const double *v, const double *change);

/* Moves x and s by one multiple of the step, and y and d by another. */
void barrier_move(barrier *b, const barrier_point *step, double primal, double dual);

/* For a quadratic program, after a step of this length. If the multipliers are too small for
   the point to become feasible in long steps, multiplies them all by one large factor. */
void barrier_raise_multipliers(barrier *b, double step);

/* The point is close enough to optimal to be worth the judge's time. */
bool barrier_is_near(const barrier *b);

/* Call once an iteration. True if the point has stopped improving or is diverging, or if
   the point or its last step proves that there is no optimum. */
bool barrier_should_stop(barrier *b, const barrier_point *step, int patience);

/* Unless it is settled, offers the best point and the last as any proof they might be. */
void barrier_offer_all(barrier *b, const barrier_point *step);

#endif
