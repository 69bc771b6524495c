/* The pattern of L for ldl.c, with rows and columns numbered in the order of the pivots. */
#ifndef LINALG_LDL_PATTERN_H
#define LINALG_LDL_PATTERN_H

#include "linalg/ldl_order.h"

enum { WIDEST_SUPERNODE = 48 };

/* Adjacent columns that share their rows, stored as a dense block whose first rows are the
   columns' own. */
typedef struct {
    int first, width, height;
    int rows, values; /* where its rows and its entries begin */
    int updates;      /* where the list of those that update it begins */
} supernode;

/* An earlier supernode, whose rows from this place on lie in a later one. */
typedef struct {
    int source, from;
} update;

typedef struct {
    int count, tallest;
    supernode *node; /* count + 1; the last only marks the ends of the arrays */
    int *row;
    update *updates;
    int *place; /* where each entry of the matrix stands among those of L */
} ldl_pattern;

typedef struct {
    int n;
    int *start, *column, *source; /* the lower triangle by rows, and its places in `upper` */
    int *parent, *length;         /* of each column of L; the length leaves out the diagonal */
} elimination_tree;

/* For the plan's order. Makes its counts exact. */
elimination_tree elimination_tree_of(arena *mem, const matrix *upper, ldl_plan *plan);

ldl_pattern ldl_pattern_of(arena *mem, const elimination_tree *a);

#endif
