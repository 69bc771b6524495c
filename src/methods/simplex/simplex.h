/* The simplex methods. In reading order:

       simplex.h, simplex.c   the workspace, and computing it from scratch
       primal_simplex.c       chapter 5
       pivot.c                the parts of a pivot, and the loop around it
       pricing.c              the pivot rules, which choose from candidates.h
       breakpoints.c          the ratio tests
       dual_simplex.c         chapter 6
       whole_row.c            its ratio test on a row with many nonzeros
       crash.c                its first basis
       steepest_edge.c        the weights of the default pivot rule
       perturbation.c         the remedy for ties
       lexicographic.c        another, which changes no number
       basis.c                solving with B (chapter 20)
       simplex_answer.c       offering a verdict to the judge
       simplex_report.c       what an observer is told
       sifting.c              for many more columns than rows
       crossover.c            from an interior point to a basis (chapter 20)

   Both methods work on the same things: a basis of [A −I] z = 0, and the point z and the
   reduced costs d that it defines.

   A workspace can be solved again and again. Between runs its owner may change the bounds and
   costs of `p` (but not A), and the next run starts from the basis that the last one left. */
#ifndef METHODS_SIMPLEX_SIMPLEX_H
#define METHODS_SIMPLEX_SIMPLEX_H

#include "base/random.h"
#include "methods/simplex/basis.h"
#include "methods/simplex/breakpoints.h"
#include "methods/simplex/candidates.h"
#include "task/task.h"

typedef struct simplex simplex;

/* Returns one of s->candidates, of which there is at least one. */
typedef int pivot_rule(const simplex *s);

enum { RISES = 1, FALLS = 2 };

/* Asked before each pivot, once its row and column are known. False ends the run in LIMIT. */
typedef struct {
    bool (*allows)(void *context, const simplex *s); /* or NULL */
    void *context;
} pivot_hook;

/* What the owner of a workspace may set. */
typedef struct {
    pivot_rule *rule;
    bool plain_ratios;   /* the textbook's ratio test */
    bool perturbs;       /* ties are broken by random changes to bounds or costs */
    bool inner;          /* pivots count as inner iterations, and nobody is told of them */
    bool nearly_optimal; /* so the dual method shifts costs, and has no phase one */
    double huge_bound;   /* a bound this far out is treated as missing, where possible */
    pivot_hook hook;
} simplex_options;

/* The squared lengths of edges, for the steepest-edge rule. */
typedef struct {
    enum { NO_WEIGHTS, PRIMAL_WEIGHTS, DUAL_WEIGHTS } kind;
    double *of;      /* n + m */
    bool *reference; /* n + m: the coordinates in which primal edges are measured */
} edge_weights;

struct simplex {
    task *task;       /* for its memory, budget and observer */
    const problem *p; /* a linear minimisation whose bounds do not cross */
    int m, n;
    simplex_options options;
    struct {
        double primal, dual; /* on bounds, and on the signs of d */
        double pivot;        /* smaller entries of the tableau count as zero */
    } tolerance;

    /* region: state */
    /* The problem as it is being solved: p, but for phase one and perturbation. */
    double *lower, *upper, *cost; /* n + m */
    int phase;

    /* The basis, and what follows from it. */
    basis B;
    standing *stands;       /* n + m: basic, or at which bound */
    unsigned char *freedom; /* n + m: RISES and FALLS, if a nonbasic variable can */
    double *z, *d;          /* n + m: values and reduced costs */
    double *y;              /* m: multipliers; after INFEASIBLE, a Farkas vector */
    double *ray;            /* n + m: after UNBOUNDED, an improving direction from z */

    /* The pivot in hand. */
    shortlist candidates; /* what pricing chooses from */
    indexed edge;         /* m: ā_q = B⁻¹a_q, the entering column of the tableau */
    indexed rho;          /* m: ρ = B⁻ᵀe_r */
    indexed row;          /* n + m: α = [A −I]ᵀρ, for the variables that can move */
    breakpoints stops;    /* what the ratio test chooses from */
    /* end region */

    double row_work;     /* entries of A that were read for the last row */
    const matrix *rows;  /* Aᵀ, if A is sparse */
    indexed work, shift; /* m: room for other solves */
    edge_weights weights;
    rng random;
    struct {
        double *sign;   /* n + m: of each variable's perturbation; NULL under any other rule */
        int infeasible; /* that count, when the signs were chosen; NONE to choose them again */
    } lexical;

    bool whole_rows; /* the method in hand can use a row that has no list */
    bool fresh;      /* nothing has moved since z and d were computed */
    bool stale;      /* they, or the factors, must be renewed before the next pivot */
    bool altered;    /* bounds or costs have been perturbed or shifted */
    bool announced;  /* the observer has seen the starting point */
    int infeasible;  /* basic variables out of bounds, in the primal's phase one */
    int renewals;    /* of the factors alone, that the dual method may yet make */
    int degenerate;  /* steps of length zero in a row */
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

/* From scratch: the factors; z from them; y and d from them. The first is false if it had to
   mend the basis. */
bool simplex_factor(simplex *s);
void simplex_compute_values(simplex *s);
void simplex_compute_prices(simplex *s);

/* All of that for these standings, with p's own bounds and costs. */
void simplex_visit(simplex *s, const standing *stands);

/* The size of the terms that are summed for d_k. */
double simplex_cost_terms(const simplex *s, int k);

/* Lists the variables that stand there, in ascending order, and returns how many they are. */
int simplex_list(const simplex *s, standing where, int *list);

/* How far z_k is above its upper bound (+) or below its lower (−); 0 within the tolerance. */
static inline double simplex_violation(const simplex *s, int k)
{
    double excess = s->z[k] - clamp(s->z[k], s->lower[k], s->upper[k]);
    return fabs(excess) > s->tolerance.primal ? excess : 0;
}

/* How fast the objective falls if z_k leaves its bound; 0 within the tolerance. */
static inline double simplex_descent(const simplex *s, int k)
{
    double rate = s->freedom[k] & (s->d[k] < 0 ? RISES : FALLS) ? fabs(s->d[k]) : 0;
    return rate > s->tolerance.dual ? rate : 0;
}

#endif
