/* Sums of sums, multiplied out. The leaves of a sum are the variables and atoms beneath it. */
#ifndef MODEL_FLATTEN_H
#define MODEL_FLATTEN_H

#include "linalg/matrix.h"
#include "model/tape.h"

/* constant + Σ value × (leaf i), over `count` entries of the list from `first` on. */
typedef struct {
    int first, count;
    double constant;
} flat_sum;

typedef struct {
    bool *used;    /* for each node: do the roots depend on it? */
    flat_sum *sum; /* for each root, and each node that is a term of a used atom */
    triplets list;
} flattened;

/* `root` marks the nodes that are wanted. */
flattened flatten(arena *mem, const tape *t, const bool *root);

#endif
