/* A linear program in fractions, as [A −I] z = 0 with lower ≤ z ≤ upper, and the judge of exact
   claims about it. */
#ifndef EXACT_RATIONAL_H
#define EXACT_RATIONAL_H

#include <math.h>

#include "base/fraction.h"
#include "lp/problem.h"

typedef struct {
    const problem *p;      /* the same in doubles; it says which bounds are infinite */
    const matrix *pattern; /* where A has entries */
    mpq_t *A;              /* those entries, in the same order */
    mpq_t *c;              /* n + m, with zeros for the rows */
    mpq_t *lower, *upper;  /* n + m */
    mpq_ptr c0;

    /* The rest is for the columns of −I. */
    int *rows;
    mpq_t *minus_one;
} rational;

typedef struct {
    int count;
    const int *row;
    mpq_t *value;
} rational_column;

/* Borrows p and the pattern. Every number starts as zero. Fails if p is quadratic. */
rational *rational_new(arena *mem, const problem *p, const matrix *pattern);

/* p with each double read as the shortest decimal that rounds to it. Borrows p. */
rational *rational_of(arena *mem, const problem *p);

/* Column k of [A −I]. */
rational_column rational_column_at(const rational *r, int k);

/* The upper bound of z_k if side > 0, and otherwise the lower. NULL if it has none. */
static inline mpq_srcptr rational_bound(const rational *r, int k, int side)
{
    if (side > 0) return isinf(r->p->upper[k]) ? NULL : r->upper[k];
    return isinf(r->p->lower[k]) ? NULL : r->lower[k];
}

/* +1 if that value of z_k is above its upper bound, −1 if below its lower, and otherwise 0. */
int rational_violation(const rational *r, int k, mpq_srcptr value);

/* A variable whose lower bound is above its upper bound, or NONE. */
int rational_crossed(const rational *r);

void rational_objective(arena *mem, const rational *r, mpq_t *x, mpq_ptr objective);

/* The claims of certificate.h, with no tolerance. */
bool rational_is_optimal(arena *mem, const rational *r, mpq_t *x, mpq_t *y);
bool rational_is_infeasible(arena *mem, const rational *r, mpq_t *y);
bool rational_is_unbounded(arena *mem, const rational *r, mpq_t *x, mpq_t *ray);

#endif
