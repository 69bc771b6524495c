/* What both simplex methods work on, in fractions: a basis, its point and its reduced costs,
   and the parts of a pivot. */
#ifndef EXACT_EXACT_WALK_H
#define EXACT_EXACT_WALK_H

#include "exact/exact_basis.h"

typedef struct {
    const rational *r;
    int m, n;
    exact_basis B;
    standing *stands;
    mpq_t *z, *d;               /* n + m; d is for a minimisation */
    mpq_t *w, *rho;             /* m: B⁻¹a_q, and B⁻ᵀe_r or the multipliers */
    mpq_t *alpha;               /* n + m: [A −I]ᵀρ */
    mpq_ptr ratio, least, term; /* room for intermediate results */

    /* The rest is for the choice of pivots, in exact.c. */
    double *suspicion; /* n + m, for the first choice only; or NULL */
    int last;          /* the variable chosen last, by which a verdict was reached */
    int degenerate;
    long pivots;
} walk;

/* Borrows r and the budget. Starts at these standings, or if they are NULL at the slacks. */
walk walk_new(arena *mem, const rational *r, const standing *start, budget *b);

/* Puts z_k at that bound, or where it can rest if there is none. */
void walk_place(walk *s, int k, int side);

/* Whether the nonbasic z_k can rise (side > 0) or fall (side < 0). */
bool walk_can_move(const walk *s, int k, int side);

/* From the factors: z, and d for the true costs. */
void walk_compute_values(walk *s);
void walk_compute_prices(walk *s);

/* A column of the tableau in w; or row r in alpha, with its rho. */
void walk_find_column(walk *s, int q);
void walk_find_row(walk *s, int r);

/* Changes z_q by t, and z_B to match. */
void walk_advance(walk *s, int q, mpq_srcptr t);

/* z_q enters, and the basic variable of row r leaves for its bound on that side. */
void walk_exchange(walk *s, int r, int q, int side);

/* The row in which variable k is basic. */
int walk_row_of(const walk *s, int k);

#endif
