/* The tableau of a basis, in exact fractions and in the textbook's signs.

   Variable n + i is here the slack of row i: its upper bound less its value, or, if it has no
   upper bound, its value less its lower bound (or less zero). */
#ifndef EXACT_TABLEAU_H
#define EXACT_TABLEAU_H

#include "exact/rational.h"

/* Fractions grow with every row, and a tableau is dense. */
enum { TABLEAU_MAX_ROWS = 60, TABLEAU_MAX_ENTRIES = 100000 };

typedef struct {
    const problem *p;
    int *head; /* m: the basic variable of each row */

    /* n + m. A nonbasic variable may be moved to any bound that its column or row has. */
    standing *stands;

    /* The rest is for tableau.c. */
    const rational *r;
    mpq_t *cell, *temporary;
} tableau;

/* Fails if p is too large for a tableau, or quadratic. */
void tableau_check(arena *mem, const problem *p);

/* Borrows r. Starts at the basis of slacks, with x = 0. */
tableau *tableau_new(arena *mem, const rational *r);
tableau *tableau_clone(arena *mem, const tableau *t);

/* The row in which variable k is basic, or NONE. */
int tableau_row_of(const tableau *t, int k);

/* Makes q the basic variable of row r, and leaves the old one AT_ZERO. False, with nothing
   changed, if that entry is zero. */
bool tableau_pivot(tableau *t, int r, int q);

/* Goes to the basis with these standings, and sorts the rows. Fails unless it is one. */
void tableau_set_basis(arena *mem, tableau *t, const standing *stands);

/* Row i < m says Σ_k entry(i, k) z_k = constant. Row m holds the reduced costs. */
mpq_srcptr tableau_entry(const tableau *t, int i, int k);

/* Each result lasts until the next call of any. A missing bound is NULL. */
mpq_srcptr tableau_bound(const tableau *t, int k, int side);
mpq_srcptr tableau_value(const tableau *t, int k);
mpq_srcptr tableau_objective(const tableau *t);

#endif
