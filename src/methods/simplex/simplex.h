/* What the primal and the dual simplex method both work on: a basis of [A −I] z = 0, the point
   z and the reduced costs d that it defines, and the steps that keep them up to date.

   A workspace can be solved again and again. Between runs its owner may change the bounds and
   costs of `p` (but not A), and the next run starts from the basis that the last one left. */
#ifndef METHODS_SIMPLEX_SIMPLEX_H
#define METHODS_SIMPLEX_SIMPLEX_H

#include "base/random.h"
#include "methods/simplex/basis.h"
#include "methods/simplex/breakpoints.h"
#include "task/task.h"

typedef struct simplex simplex;

/* A candidate, and the square of its slope. */
typedef struct {
    int variable;
    double square;
} contender;

/* The variables that keep the basis from being optimal, and by how much: reduced costs of the
   wrong sign in the primal method, values out of bounds in the dual. */
typedef struct {
    int count;
    int *variable;
    double *size;
    int *slot; /* n + m: one more than a variable's place in the list, or 0 */

    /* For each block of places in the list: its steepest, unless the block has changed since.
     */
    contender *steepest;
    bool *changed;
} shortlist;

enum { SHORTLIST_BLOCK = 64 };

/* Returns one of s->candidates, of which there is at least one. */
typedef int pivot_rule(const simplex *s);

enum { RISES = 1, FALLS = 2 };

struct simplex {
    task *task;       /* for its memory, budget and observer */
    const problem *p; /* a linear minimisation whose bounds do not cross */
    int m, n;

    /* What the owner may set. */
    pivot_rule *rule;
    bool plain_ratios; /* the textbook's ratio test */
    bool perturbs;
    bool inner;          /* pivots count as inner iterations, and nobody is told of them */
    bool nearly_optimal; /* so the dual method shifts costs, and has no phase one */
    double primal_tolerance, dual_tolerance; /* on bounds, and on the signs of d */
    double pivot_tolerance;                  /* smaller entries of the tableau count as zero */
    double far;       /* a variable is not sent to a bound this far out if that can be helped */
    double effort;    /* roughly, the entries visited so far */
    double pace;      /* the effort of a recent pivot */
    double foresight; /* so many more are expected for each candidate, and counted now */
    double most_effort; /* past this, a run ends in LIMIT */

    /* What a run leaves. */
    standing *stands; /* n + m */
    double *z, *d;    /* n + m */
    double *y;        /* m: multipliers; after INFEASIBLE, a Farkas vector */
    double *ray;      /* n + m: after UNBOUNDED, an improving direction from z */

    /* The problem as it is being solved: p, but for phase one and perturbation. */
    double *lower, *upper, *cost; /* n + m */
    bool altered;                 /* by a perturbation or a shift */
    int phase;

    basis B;
    unsigned char *freedom; /* n + m: RISES and FALLS, if a nonbasic variable can */
    const matrix *rows;     /* Aᵀ, if A is sparse */
    indexed edge;        /* m: w = B⁻¹a_q, the entering variable's column of the tableau */
    indexed rho;         /* m: ρ = B⁻ᵀe_r */
    indexed row;         /* n + m: α = [A −I]ᵀρ, for the variables that can move */
    indexed work, shift; /* m */
    shortlist candidates;
    breakpoints stops;
    double *weight;  /* n + m: squared lengths of edges */
    bool *reference; /* n + m: the coordinates in which primal edges are measured */
    enum { NO_WEIGHTS, PRIMAL_WEIGHTS, DUAL_WEIGHTS } weighed;

    bool fresh;       /* nothing has moved since z and d were computed */
    bool stale;       /* they must be computed again before the next pivot */
    int infeasible;   /* basic variables out of bounds, in the primal's phase one */
    int degenerate;   /* steps of length zero in a row */
    long idle;        /* pivots and rebuilds since a record was broken */
    double record[2]; /* the best objective in each phase */
    bool announced;   /* the observer has seen the starting point */
    rng random;
};

/* One pivot. If entering == leaving, that variable only moves to its other bound. */
typedef struct {
    int entering, leaving;
    double step; /* the change in z_entering, or for the dual method in d_leaving */
    int flips;   /* nonbasic variables that change bounds on the way */
} move;

/* Borrows p, and starts at the basis of slacks, with the plain steps if the task's settings ask
   for the textbook. */
simplex *simplex_new(task *t, const problem *p);

/* Starts the next run from these standings, mended if they are not a basis. */
void simplex_start(simplex *s, const standing *start);

/* Take the working bounds, or costs, from p. */
void simplex_load_bounds(simplex *s);
void simplex_load_costs(simplex *s);

/* Puts a nonbasic variable at that bound, or where it can rest if there is none. */
void simplex_place(simplex *s, int k, standing where);

/* From scratch: the factors; z from them; y and d from them. */
void simplex_factor(simplex *s);
void simplex_compute_values(simplex *s);
void simplex_compute_prices(simplex *s);

/* All of that for these standings, with p's own bounds and costs. */
void simplex_visit(simplex *s, const standing *stands);

/* Lists the variables that stand there, in ascending order, and returns how many they are. */
int simplex_list(const simplex *s, standing where, int *list);

/* How far z_k is above its upper bound (+) or below its lower (−); 0 within the tolerance. */
static inline double simplex_violation(const simplex *s, int k)
{
    double excess = s->z[k] - clamp(s->z[k], s->lower[k], s->upper[k]);
    return fabs(excess) > s->primal_tolerance ? excess : 0;
}

/* How fast the objective falls if z_k leaves its bound; 0 within the tolerance. */
static inline double simplex_descent(const simplex *s, int k)
{
    double rate = s->freedom[k] & (s->d[k] < 0 ? RISES : FALLS) ? fabs(s->d[k]) : 0;
    return rate > s->dual_tolerance ? rate : 0;
}

#endif
