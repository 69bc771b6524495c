/* Solving with a sparse triangular matrix, in place. */
#ifndef LINALG_TRIANGLE_H
#define LINALG_TRIANGLE_H

#include "linalg/indexed.h"
#include "linalg/line_pool.h"

/* Once x_i is known, line i says what to subtract from the later unknowns. */
typedef struct {
    const line_pool *entries;
    const double *diagonal; /* or NULL for all ones */
    const int *order;       /* the unknowns with anything to do; among them, x->size is a gap */
    int count;
    bool backwards; /* they are taken from the end of the order */
    int nonzeros;   /* about how many the lines hold */
} triangle;

/* Room for a depth-first search. */
typedef struct {
    int *stack, *resume, *found;
    bool *seen;
} search_stack;

/* `density` is the share of nonzeros in recent solutions like this one, and is kept up to date.
 */
void triangle_solve(triangle T, search_stack *room, indexed *x, double *density);

/* Solves for the unknowns that `wanted` lists, and for those that they depend on, which it
 * counts. The other entries of x are left as they were. Line i of `across` is equation i. */
int triangle_solve_for(const line_pool *across, const double *diagonal, search_stack *room,
                       const indexed *wanted, indexed *x);

/* A triangle as one list of steps x[to] −= value × x[from]. It skips no zeros, but with short
 * lines that costs less than the branches which would: a processor guesses them wrong. */
typedef struct {
    arena *mem;
    struct flat_step {
        int from, to;
        double value;
    } * step;
    int count, room;
    int *start, *end; /* of each line's steps */
    bool made;
} flat_triangle;

/* Lists T, less the entries of unknowns whose place is `size` or beyond, if given. */
void flat_make(flat_triangle *flat, triangle T, int size, const int *place);
void flat_remove_line(flat_triangle *flat, int i);

/* Leaves each unknown multiplied by its diagonal entry. */
void flat_solve(const flat_triangle *flat, double *x);

/* Rough counts of the processor's cycles: for the cheaper of the methods of `triangle_solve`,
 * if this share of the solution is not zero; for each unknown of `triangle_solve_for`; and for
 * each step of `flat_solve`, or three entries of `indexed_gather`. */
double triangle_cycles(triangle T, int size, double share);
enum { CYCLES_TO_SEARCH = 100, CYCLES_PER_STEP = 2 };

/* The weight of the latest solve in a running average. */
#define RECENT 0.05

#endif
