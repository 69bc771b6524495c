#include "linalg/symmetric.h"

#include <math.h>

#include "linalg/dense.h"
#include "linalg/vector.h"

/* An eigenvalue below this share of the largest is rounding error. */
static const double NEGLIGIBLE = 1e-13;

/* Cholesky's answer is trusted while its pivots stay above this share of the diagonal. */
static const double SAFE_PIVOT = 1e-7;

enum { BLOCK = 256 }; /* columns gathered for one call to BLAS, so that they stay in cache */

void symmetric_gram(arena *mem, const matrix *A, const double *weight, matrix *H)
{
    int p = A->m;
    if (p == 0) return;
    arena *scratch = arena_child(mem);
    matrix *block = matrix_dense(scratch, p, A->n < BLOCK ? A->n : BLOCK);
    vector_fill(p * p, 0, H->value);
    for (int k = 0; k < A->n;) {
        int count = 0;
        for (; k < A->n && count < BLOCK; k++) {
            if (weight[k] == 0) continue;
            const double *from = matrix_column(A, k).value;
            double root = sqrt(weight[k]), *to = matrix_values(block, count++);
            for (int j = 0; j < p; j++)
                to[j] = root * from[j];
        }
        dense_gram(dense_array(p, count, block->value), 1, dense_of(H));
    }
    arena_free(scratch);
}

int symmetric_eigen(arena *mem, matrix *H, double *eigenvalue)
{
    int p = H->m, zeros = 0;
    if (p == 0 || !isfinite(vector_largest(p * p, H->value))) return p;
    bool trouble = !dense_eigen(mem, dense_of(H), eigenvalue);
    while (zeros < p && (trouble || eigenvalue[zeros] <= NEGLIGIBLE * eigenvalue[p - 1]))
        zeros++;
    return zeros;
}

/* Ten times quicker than eigenvalues, when H is far from singular. */
static bool solve_definite(arena *mem, const matrix *H, const double *b, double *x)
{
    int p = H->m;
    matrix *R = matrix_clone(mem, H);
    if (!dense_cholesky(dense_of(R))) return false;
    double least = INFINITY, most = 0;
    for (int j = 0; j < p; j++) {
        least = smaller(least, matrix_column(R, j).value[j]);
        most = larger(most, matrix_column(H, j).value[j]);
    }
    vector_copy(p, b, x);
    dense_solve_cholesky(dense_of(R), x);
    return least * least > SAFE_PIVOT * most;
}

int symmetric_nullity(arena *mem, matrix *H)
{
    arena *scratch = arena_child(mem);
    double *spare = vector_new(scratch, H->m);
    int zeros = H->m == 0 || solve_definite(scratch, H, spare, spare)
                    ? 0
                    : symmetric_eigen(scratch, H, spare);
    arena_free(scratch);
    return zeros;
}

void symmetric_solve(arena *mem, matrix *H, double *b, double *x)
{
    int p = H->m;
    if (p == 0) return;
    arena *scratch = arena_child(mem);
    if (solve_definite(scratch, H, b, x)) {
        vector_fill(p, 0, b);
    } else {
        double *eigenvalue = vector_new(scratch, p), *given = vector_clone(scratch, p, b);
        int zeros = symmetric_eigen(scratch, H, eigenvalue);
        vector_fill(p, 0, x);
        vector_fill(p, 0, b);
        for (int j = 0; j < p; j++) {
            const double *v = matrix_values(H, j);
            double along = vector_dot(p, v, given);
            vector_add(p, j < zeros ? along : along / eigenvalue[j], v, j < zeros ? b : x);
        }
    }
    arena_free(scratch);
}
