/* Orders of elimination that keep the factor of a sparse symmetric matrix small. */
#ifndef LINALG_LDL_ORDER_H
#define LINALG_LDL_ORDER_H

#include "linalg/matrix.h"

/* The order of the pivots, the size of the factor, and the multiplications and additions needed
   to compute it. Those two are upper bounds, which the ordering gives for nothing. */
typedef struct {
    int n, *order;
    double entries, flops;
    bool loose; /* they may be far too high */
} ldl_plan;

/* Approximate minimum degree. The matrix may hold one triangle or both. */
ldl_plan order_by_degree(arena *mem, const matrix *upper);

/* Replaces the plan's order, but not its counts, by nested dissection, if that is worth looking
 * for and costs less. True if it did. */
bool order_by_dissection(const matrix *upper, ldl_plan *plan);

#endif
