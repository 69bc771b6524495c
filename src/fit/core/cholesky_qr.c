#include "fit/core/cholesky_qr.h"

#include <math.h>

#include "linalg/dense.h"
#include "linalg/panel.h"

enum { TALL = 200 }; /* rows; with fewer, reflections take no time either */
enum { GROUP = 32 }; /* columns of an inverse that are found together */

/* A sum of squares smaller than this may have lost terms to underflow. */
static const double TINY = 1e-250;

double triangle_condition(arena *mem, const matrix *T, int p)
{
    if (p == 0) return 1;
    arena *scratch = arena_child(mem);
    matrix *R = matrix_dense(scratch, p, p);
    for (int j = 0; j < p; j++) {
        const double *t = matrix_column(T, j).value;
        double length = vector_norm(j + 1, t);
        for (int i = 0; i <= j; i++)
            matrix_values(R, j)[i] = t[i] / length;
    }
    /* The columns of R have length 1, so its inverse tells. Its longest column will do. */
    matrix *inverse = matrix_identity(scratch, p);
    for (int first = 0; first < p; first += GROUP) { /* skipping the zeros below the diagonal */
        int count = p - first < GROUP ? p - first : GROUP;
        dense_view some = {first + count, count, p, matrix_values(inverse, first)};
        dense_solve_triangular(dense_of(R), UNTRANSPOSED, some);
    }
    double longest = isfinite(vector_largest(p * p, inverse->value)) ? 1 : INFINITY;
    for (int j = 0; j < p; j++)
        longest = larger(vector_norm(j + 1, matrix_values(inverse, j)), longest);
    arena_free(scratch);
    return longest;
}

matrix *cholesky_triangle(arena *mem, const sample *s, const double *centre)
{
    int p = s->p, size = p + 1;
    if (s->n < TALL || s->n < 2 * p) return NULL;
    panel both = sample_panel(mem, s, centre, NULL);

    matrix *T = panel_gram(mem, &both, s->n, NULL, s->unweighted ? NULL : s->w);
    if (!isfinite(vector_largest(size * size, T->value))) return NULL;
    for (int j = 0; j < size; j++) {
        if (matrix_values(T, j)[j] < TINY) return NULL;
        vector_fill(p - j, 0, matrix_values(T, j) + j + 1);
    }
    dense_view R = {p, p, size, T->value};
    if (!dense_cholesky(R)) return NULL;
    double *last = matrix_values(T, p);
    dense_solve_triangular(R, TRANSPOSED, dense_array(p, 1, last));
    last[p] = 0;
    return triangle_condition(mem, T, p) <= WELL_CONDITIONED ? T : NULL;
}
