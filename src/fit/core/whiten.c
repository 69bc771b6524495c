#include "fit/core/whiten.h"

#include <math.h>

#include "base/random.h"
#include "fit/core/cholesky_qr.h"
#include "linalg/dense.h"

enum { BLOCK = 256 };

whitened whitened_of(arena *mem, const design *d)
{
    if (d->condition <= WELL_CONDITIONED) return (whitened){d->X, d->R, d->condition};
    return (whitened){panel_of(mem, panel_exact_divide(mem, &d->X, d->R), d->rank, NULL, NULL),
                      NULL, 1};
}

whitened whitened_pick(arena *mem, const whitened *Z, int count, const int *rows)
{
    return (whitened){panel_pick(mem, &Z->X, count, rows), Z->R, Z->condition};
}

/* B ← R⁻¹B or R⁻ᵀB, for `count` columns. */
static void divide(const whitened *Z, transposition how, int count, double *B)
{
    if (Z->R) dense_solve_triangular(dense_of(Z->R), how, dense_array(Z->X.p, count, B));
}

void whitened_add_times(const whitened *Z, double t, const double *gamma, double *work,
                        double *y)
{
    vector_copy(Z->X.p, gamma, work);
    vector_scale(Z->X.p, t, work);
    divide(Z, UNTRANSPOSED, 1, work);
    panel_add_times(&Z->X, work, y);
}

void whitened_transposed_times(const whitened *Z, const double *v, double *g)
{
    panel_transposed_times(&Z->X, v, g);
    divide(Z, TRANSPOSED, 1, g);
}

matrix *whitened_gram(arena *mem, const whitened *Z, int count, const int *rows,
                      const double *weight)
{
    int p = Z->X.p;
    matrix *G = panel_gram(mem, &Z->X, count, rows, weight);
    divide(Z, TRANSPOSED, p, G->value);
    G = matrix_transpose(mem, G);
    divide(Z, TRANSPOSED, p, G->value);

    return G;
}

void whitened_row_squares(arena *mem, const whitened *Z, int projections, double *squares)
{
    int p = Z->X.p, count = projections < p ? projections : p;
    arena *scratch = arena_child(mem);
    matrix *B = matrix_dense(scratch, p, count);
    rng g = {19};
    for (int k = 0; k < p * count; k++)
        B->value[k] = p == count ? k % (p + 1) == 0 : random_normal(&g) / sqrt(count);
    divide(Z, UNTRANSPOSED, count, B->value);
    panel_row_squares(&Z->X, B, squares);
    arena_free(scratch);
}

matrix *whitened_rows(arena *mem, const whitened *Z)
{
    int n = Z->X.n, p = Z->X.p;
    matrix *rows = matrix_dense(mem, p, n);
    for (int first = 0; first < n; first += BLOCK) {
        int count = n - first < BLOCK ? n - first : BLOCK;
        double *block = matrix_values(rows, first);
        for (int j = 0; j < p; j++)
            for (int k = 0; k < count; k++)
                block[k * p + j] = Z->X.column[j][first + k] - Z->X.origin[j];
        divide(Z, TRANSPOSED, count, block);
    }
    return rows;
}
