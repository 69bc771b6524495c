#include "fit/core/cholesky_qr.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

#include "linalg/panel.h"

enum { TALL = 200 }; /* rows; with fewer, reflections take no time either */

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
    double longest =
        LAPACKE_dtrtri_work(LAPACK_COL_MAJOR, 'U', 'N', p, R->value, p) ? INFINITY : 1;
    for (int j = 0; j < p; j++)
        longest = larger(longest, vector_norm(j + 1, matrix_values(R, j)));
    arena_free(scratch);
    return isnan(longest) ? INFINITY : longest;
}

matrix *cholesky_triangle(arena *mem, const sample *s, const double *centre)
{
    int p = s->p, size = p + 1;
    if (s->n < TALL || s->n < 2 * p) return NULL;
    double *origin = vector_new(mem, size);
    panel both = {s->n, size, NEW(mem, const double *, size), origin};
    for (int j = 0; j < size; j++)
        both.column[j] = j < p ? matrix_column(s->X, j).value : s->y;
    vector_copy(p, centre, origin);

    matrix *T = panel_gram(mem, &both, s->n, NULL, s->unweighted ? NULL : s->w);
    if (!isfinite(vector_largest(size * size, T->value))) return NULL;
    for (int j = 0; j < size; j++) {
        if (matrix_values(T, j)[j] < TINY) return NULL;
        vector_fill(p - j, 0, matrix_values(T, j) + j + 1);
    }
    if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', p, T->value, size)) return NULL;
    double *last = matrix_values(T, p);
    cblas_dtrsv(CblasColMajor, CblasUpper, CblasTrans, CblasNonUnit, p, T->value, size, last,
                1);
    last[p] = 0;
    return triangle_condition(mem, T, p) <= WELL_CONDITIONED ? T : NULL;
}
