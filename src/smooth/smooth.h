/* The one other problem type, a smooth convex program:

       minimise f(x)   subject to   g_i(x) ≤ 0 for i < q,   g_i(x) = 0 for q ≤ i < m,
                                    lower ≤ x ≤ upper,

   with f and the inequalities convex and the equations affine. Its Lagrangian is f + λᵀg. */
#ifndef SMOOTH_SMOOTH_H
#define SMOOTH_SMOOTH_H

#include "lp/certificate.h"

/* The program as it is at one x. */
typedef struct {
    double *x;
    double f, *gradient; /* n */
    double *terms;       /* n: the size of what was summed for each entry of the gradient */
    double *g;           /* m */
    matrix *J;           /* m × n, dense: the gradients of g, as rows */
} smooth_point;

typedef struct {
    int n, m, q;
    const double *lower, *upper; /* n */
    const double *start; /* n: f and g must be defined once it is moved into the bounds */
    const double *unit;  /* n: below this size, changes in x_j count absolutely */
    void *context;

    /* Fills in f, gradient, g and J at at->x, and `terms` if it knows them. False outside the
       functions' domain. */
    bool (*evaluate)(void *context, smooth_point *at);

    /* Adds the Lagrangian's Hessian to the dense n × n matrix H. */
    void (*hessian)(void *context, const double *x, const double *lambda, matrix *H);

    /* A program with m = 0 may give this instead: it solves (∇²f + diag(D)) dx = rhs, taking
       the shortest dx if that is singular. D_j = INFINITY means dx_j = 0. */
    void (*newton)(void *context, const double *x, const double *D, const double *rhs,
                   double *dx);
} smooth;

smooth_point smooth_point_new(arena *mem, const smooth *p);

/* Evaluates at at->x. False outside the domain, or if anything is not finite. */
bool smooth_evaluate(const smooth *p, smooth_point *at);

/* How far a pair (x, λ) is from the Karush–Kuhn–Tucker conditions, which prove x optimal. */
typedef struct {
    double *d;     /* n: the Lagrangian's gradient, which the bounds must take up */
    double *scale; /* n: what counts as large for d_j */
    double floor;  /* what counts as large for the objective, when all else vanishes */
    certificate error;
} kkt;

/* The floor is taken from the first point. */
kkt kkt_new(arena *mem, const smooth *p, const smooth_point *first);

/* H is the Lagrangian's Hessian at the point, or NULL. */
void kkt_measure(kkt *k, const smooth *p, const smooth_point *at, const double *lambda,
                 const matrix *H);

/* What counts as large for x_j, and for g_i. */
double smooth_size(const smooth *p, const smooth_point *at, int j);
double smooth_row_size(const smooth *p, const smooth_point *at, int i);

/* The same for a g_i that may be flat here, or far from zero. */
double smooth_row_scale(const smooth *p, const smooth_point *at, int i);

/* The largest share that λ_i ∇g_i has in an entry of the Lagrangian's gradient. */
double kkt_share(const kkt *k, const smooth_point *at, int i, double lambda);

#endif
