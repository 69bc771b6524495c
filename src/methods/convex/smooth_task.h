/* What the methods for smooth programs share: the current pair (x, λ), Newton's equations at
   it, the final active-set solve, and the verdict. */
#ifndef METHODS_CONVEX_SMOOTH_TASK_H
#define METHODS_CONVEX_SMOOTH_TASK_H

#include "smooth/smooth.h"
#include "task/settings.h"

/* KKT errors below this are rounding, and do not rank two pairs. */
#define KKT_NOISE 1e-13

/* Dense Newton systems have at most this many variables and constraints together. */
enum { SMOOTH_MOST = 4000 };

typedef struct {
    status status;      /* OPTIMAL, UNDECIDED or LIMIT */
    const char *reason; /* why it is undecided, or else NULL */
    long iterations, inner_iterations;
    double objective;
    certificate proof;
    double *x, *lambda; /* the best pair seen */
    double *g;          /* there, the constraints' values */
    double *d;          /* and the Lagrangian's gradient, at the bounds that x has reached */
} smooth_solution;

typedef struct {
    arena *mem;
    const smooth *p;
    const char *method;
    const settings *settings;
    budget budget;
    smooth_point at, trial;
    double *lambda;       /* m */
    matrix *H;            /* the Lagrangian's Hessian; NULL if the program solves for itself */
    double *D, *rhs, *dx; /* n: the terms of `smooth_newton` */
    double *E, *h;        /* m */
    kkt residual;
    smooth_solution best;
    double *first;        /* the starting point */
    double last_error;    /* the best, an iteration ago */
    double upper_bound;   /* the optimum is below this, as a proved pair has shown */
    bool met_constraints; /* some iterate has been feasible */
    int stalled;          /* iterations since a proved pair's error was last halved */
} smooth_task;

/* The program's start, moved strictly inside its bounds. Fails if they cross, or if the program
   is too large. */
double *smooth_start(arena *mem, const smooth *p);

/* Starts there, with λ = 0. The solution is allocated in `mem`. Fails if the program is not
   defined there. */
smooth_task smooth_task_new(arena *mem, const smooth *p, const char *method, const settings *s);

/* Evaluates `trial` at x + step × dx, held within the bounds. False outside the domain. */
bool smooth_try(smooth_task *t, double step);

/* How much f rises from the current point to the trial point. */
double smooth_rise(const smooth_task *t);

/* Σ |λ_i| × the size of g_i, and Σ H_jj x_j²: terms that may cancel in the Lagrangian. */
double smooth_constraint_terms(const smooth_task *t);
double smooth_curvature_terms(const smooth_task *t);

/* The largest entry of dx, relative to the size of x. */
double smooth_length(const smooth_task *t);

/* Makes the trial point the current one. */
void smooth_accept(smooth_task *t);

/* Call after changing x or λ: renews H and the residual, keeps the pair if it is the best so
   far, and returns its error. */
double smooth_measure(smooth_task *t);

/* Makes the pair that was last measured the best. */
void smooth_keep(smooth_task *t);

/* Solves   (H + diag D) dx + Jᵀ λ = rhs,   J dx − diag(E) λ = −h   for t->dx and `lambda`.
   D_j = INFINITY gives dx_j = 0, and E_i = INFINITY gives λ_i = 0. */
void smooth_newton(smooth_task *t, double *lambda);

void smooth_report(smooth_task *t, const detail *details);

/* Whether x has grown so large that the program can be taken to have no minimum. */
bool smooth_has_diverged(const smooth_task *t);

/* Counts another iteration, unless the pair is accurate, or proved and no longer improving, or
   the method has diverged or has used the `usual` number of iterations. */
bool smooth_goes_on(smooth_task *t, long usual);

/* In smooth_finish.c. Polishes the best pair, judges it, and frees the workspace. */
smooth_solution smooth_finish(smooth_task *t);

#endif
