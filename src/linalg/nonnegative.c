/* Invariant: x is the least-squares solution on the columns in use, and positive there. Each
   round takes in the column that best explains the residual, so the residual falls. */
#include "linalg/nonnegative.h"

#include <math.h>

#include "linalg/dense.h"
#include "linalg/vector.h"

/* A column's inner product with the residual is rounding error below this share of ‖b‖. */
static const double NOISE = 1e-14;

/* A column this near to the span of those in use would make them dependent. */
static const double DEPENDENT = 1e-11;

/* Exact arithmetic needs no limit, and seldom more than one round for each column. */
enum { ROUNDS_PER_COLUMN = 4 };

typedef struct {
    const matrix *A;
    const double *b;
    double *x;
    int count, *used;
    bool *barred;  /* in use, or found to be of no use beside those that are */
    matrix *block; /* the columns in use, then their QR factors */
    double *trial; /* the least-squares solution on them, of any sign */
    double *residual;
    dense_qr qr;
} solver;

static int most_useful_column(solver *s)
{
    vector_copy(s->A->m, s->b, s->residual);
    matrix_add_times(s->A, -1, s->x, s->residual);
    int best = NONE;
    double most = NOISE * vector_norm(s->A->m, s->b);
    for (int j = 0; j < s->A->n; j++) {
        double use = s->barred[j] ? 0 : column_dot(matrix_column(s->A, j), s->residual);
        if (use > most) {
            most = use;
            best = j;
        }
    }
    return best;
}

/* False if the last column in use depends on the others. */
static bool solve_trial(solver *s)
{
    int m = s->A->m, last = s->count - 1;
    for (int l = 0; l < s->count; l++)
        vector_copy(m, matrix_column(s->A, s->used[l]).value, matrix_values(s->block, l));
    vector_copy(m, s->b, s->trial);
    s->qr.A.n = s->count;
    dense_qr_factor(&s->qr);
    dense_qr_apply(&s->qr, TRANSPOSED, dense_array(m, 1, s->trial));
    dense_solve_triangular(s->qr.A, UNTRANSPOSED, dense_array(s->count, 1, s->trial));
    return last < 0 || fabs(matrix_values(s->block, last)[last]) > DEPENDENT;
}

/* Moves x toward the trial solution. True if it arrives; otherwise a column has reached zero on
   the way, and is dropped. */
static bool approach_trial(solver *s)
{
    int first = NONE;
    double step = 1;
    for (int l = 0; l < s->count; l++) {
        double x = s->x[s->used[l]];
        if (s->trial[l] < 0 && x <= step * (x - s->trial[l])) {
            step = x / (x - s->trial[l]);
            first = l;
        }
    }
    for (int l = 0; l < s->count; l++)
        s->x[s->used[l]] = larger(0, (1 - step) * s->x[s->used[l]] + step * s->trial[l]);
    if (first == NONE) return true;

    s->x[s->used[first]] = 0;
    s->used[first] = s->used[--s->count];
    for (int j = 0; j < s->A->n; j++)
        s->barred[j] = false;
    for (int l = 0; l < s->count; l++)
        s->barred[s->used[l]] = true;
    return false;
}

double *nonnegative_least_squares(arena *mem, const matrix *A, const double *b)
{
    int m = A->m, n = A->n;
    solver s = {A, b, vector_new(mem, n)};
    arena *scratch = arena_child(mem);
    s.used = NEW(scratch, int, m);
    s.barred = NEW(scratch, bool, n);
    s.block = matrix_dense(scratch, m, m);
    s.trial = vector_new(scratch, m);
    s.residual = vector_new(scratch, m);
    s.qr = dense_qr_new(scratch, dense_of(s.block));

    for (int round = 0; round < ROUNDS_PER_COLUMN * n && s.count < m; round++) {
        int j = most_useful_column(&s);
        if (j == NONE) break;
        s.barred[j] = true;
        s.used[s.count++] = j;
        if (solve_trial(&s) && s.trial[s.count - 1] > 0) {
            while (!approach_trial(&s))
                solve_trial(&s);
        } else {
            s.count--;
        }
    }
    arena_free(scratch);
    return s.x;
}
