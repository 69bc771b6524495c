/* A linear program read as a network. In reading order:

       network.h, network.c   recognising a network among programs
       network_simplex.c      chapter 24
       tree.c                 the spanning tree: making it, and exchanging one arc for another
       dual_pivots.c          a faster way to the first feasible tree
       tournament.h           how it finds the steepest edge
       network_answer.c       what the observer and the judge are told

   Row i is node i, and node m is the root. Variable k is arc k, whether it is a column or the
   value of a row. So the rows say that as much flows into each node as out of it, and the bases
   of the program are the spanning trees. */
#ifndef METHODS_NETWORK_NETWORK_H
#define METHODS_NETWORK_NETWORK_H

#include "lp/problem.h"
#include "lp/units.h"

typedef struct {
    const problem *p;
    int root, arcs;   /* m, and n + m */
    int *tail, *head; /* arc k runs from tail[k] to head[k] */
    double *scale;    /* its flow is scale[k] z_k, and scale[k] > 0 */
    double *cost;     /* of a unit of that flow, to be minimised */
    int links;        /* the columns that join two rows */
    int bounding;     /* the rows that only bound a column which has other rows to join */
    double usual_flow, usual_cost; /* typical sizes, which are positive */
} network;

/* Borrows p. NULL if p is no network; then *why says what is in the way. If `why` is NULL, most
   such programs are dismissed without being read. */
network *network_of(arena *mem, const problem *p, const char **why);

/* Any program with one row or one column is a network of sorts, which gains nothing from a
   tree. Accepts NULL. */
static inline bool network_is_worthwhile(const network *g)
{
    return g && g->links > 1;
}

static inline double network_lower(const network *g, int k)
{
    return g->scale[k] * g->p->lower[k];
}

static inline double network_upper(const network *g, int k)
{
    return g->scale[k] * g->p->upper[k];
}

/* Natural units, found without a fit: all the flows share one. */
units network_units(arena *mem, const network *g);

#endif
