/* Allocating a method's many vectors of one length. */
#ifndef METHODS_SHARED_WORKSPACE_H
#define METHODS_SHARED_WORKSPACE_H

#include "linalg/vector.h"

static inline void new_vectors(arena *mem, int n, double **const *vectors)
{
    for (; *vectors; vectors++)
        **vectors = vector_new(mem, n);
}

/* NEW_VECTORS(mem, n, &x, &y) points x and y at n zeros each. */
#define NEW_VECTORS(mem, n, ...) new_vectors(mem, n, (double **const[]){__VA_ARGS__, NULL})

#endif
