#include "fit/penalty/active_factor.h"

#include <math.h>

#include "base/simd.h"
#include "fit/core/least_squares.h"
#include "linalg/dense.h"
#include "linalg/select.h"
#include "linalg/strip.h"

/* The Hessian is given at least the square of this, relative to each column's length, so that a
   singular one still yields a direction: nearly one along which the loss is linear. */
static const double REGULARISATION = 1e-8;

/* Sums of squares are trusted while this share of every column is new, among the inliers. Their
   rounding is then about a ten-billionth of what is left. */
static const double LEAST_NEW_SHARE = 1e-3;

enum { TALL = 200 }; /* rows; with fewer, reflections take no time */

struct active_factor {
    arena *mem;
    const penalised *f;
    int count, *column; /* the active columns */
    bool *inlier;       /* n */
    double ridge;
    arena *own; /* of the next three, which last while the columns do */
    panel X;
    matrix *R;
    matrix *gram; /* Σ w x xᵀ over the inliers; NULL if the table is short */

    bool *crossed; /* n: marks the rows that have just come inside, or left */
    int *rows;     /* n: room for a list */
    double *weight, *packed;
};

active_factor *active_factor_new(arena *mem, const penalised *f)
{
    int n = f->s.n, p = f->s.p;
    active_factor *h = NEW(mem, active_factor, 1);
    *h = (active_factor){mem, f, 0, NEW(mem, int, p), NEW(mem, bool, n)};
    h->crossed = ROOM(mem, bool, n);
    h->rows = ROOM(mem, int, n + 1);
    h->weight = ROOM(mem, double, n);
    h->packed = vector_new(mem, p);
    return h;
}

/* True if they have changed. */
static bool update_columns(active_factor *h, const int *sign)
{
    int count = 0;
    bool changed = !h->R;
    for (int j = 0; j < h->f->s.p; j++) {
        if (!sign[j]) continue;
        changed |= h->column[count] != j;
        h->column[count++] = j;
    }
    changed |= h->count != count;
    h->count = count;
    return changed;
}

VECTORISED static void update_inliers(const penalised *f, unsigned char *restrict inlier,
                                      unsigned char *restrict crossed)
{
    const double *r = f->r, M = loss_threshold(f->l);
    int n = f->s.n;
#pragma omp simd
    for (int k = 0; k < n; k++) {
        unsigned char inside = fabs(r[k]) <= M;
        crossed[k] = inside ^ inlier[k];
        inlier[k] = inside;
    }
}

/* Lists the marked rows with their weights, negated for outliers, and counts them. */
static int list_rows(active_factor *h, const bool *marks)
{
    int count = select_marked(h->f->s.n, marks, h->rows);
    for (int l = 0; l < count; l++)
        h->weight[l] = (h->inlier[h->rows[l]] ? 1 : -1) * h->f->s.w[h->rows[l]];
    return count;
}

static void add_to_gram(arena *mem, active_factor *h, int listed)
{
    const matrix *more = panel_gram(mem, &h->X, listed, h->rows, h->weight);
    vector_add(h->count * h->count, 1, more->value, h->gram->value);
}

static void start_afresh(arena *mem, active_factor *h)
{
    arena_free(h->own);
    h->own = arena_child(h->mem);
    h->X = panel_of(h->own, h->f->s.X, h->count, h->column, NULL);
    h->R = matrix_dense(h->own, h->count, h->count);
    bool tall = h->f->s.n > TALL + 2 * h->count && h->count > 0;
    h->gram = tall ? matrix_dense(h->own, h->count, h->count) : NULL;
    if (tall) add_to_gram(mem, h, list_rows(h, h->inlier));
}

static double ridge_of(const active_factor *h, int i)
{
    return h->column[i] < h->f->first ? 0 : h->ridge;
}

/* False if the result is not to be trusted. */
static bool by_cholesky(active_factor *h)
{
    int size = h->count;
    vector_copy(size * size, h->gram->value, h->R->value);
    for (int i = 0; i < size; i++)
        matrix_values(h->R, i)[i] += ridge_of(h, i);
    if (!dense_cholesky(dense_of(h->R))) return false;
    for (int i = 0; i < size; i++) {
        double new_part = matrix_values(h->R, i)[i];
        if (!(isfinite(new_part) && new_part > LEAST_NEW_SHARE * h->f->length[h->column[i]]))
            return false;
    }
    return true;
}

/* The ridge's own rows are a triangle already, and the inliers are folded into it. */
static void by_reflections(arena *mem, active_factor *h)
{
    vector_fill(h->count * h->count, 0, h->R->value);
    for (int i = 0; i < h->count; i++)
        matrix_values(h->R, i)[i] =
            larger(sqrt(ridge_of(h, i)), REGULARISATION * h->f->length[h->column[i]]);
    int inliers = h->count > 0 ? list_rows(h, h->inlier) : 0;
    for (int first = 0; first < inliers; first += STRIP) {
        arena *scratch = arena_child(mem);
        int length = strip_length(inliers, first, STRIP);
        panel part = panel_pick(scratch, &h->X, length, h->rows + first);
        fold_into_triangle(scratch, &part, h->weight + first, h->R);
        arena_free(scratch);
    }
}

bool active_factor_renew(active_factor *h, const int *sign)
{
    bool other_columns = update_columns(h, sign);
    update_inliers(h->f, (unsigned char *)h->inlier, (unsigned char *)h->crossed);
    int crossed = list_rows(h, h->crossed);
    if (!other_columns && crossed == 0 && h->ridge == h->f->price.ridge) return false;

    arena *scratch = arena_child(h->mem);
    h->ridge = h->f->price.ridge;
    if (other_columns)
        start_afresh(scratch, h);
    else if (h->gram)
        add_to_gram(scratch, h, crossed);
    if (!h->gram || !by_cholesky(h)) by_reflections(scratch, h);
    arena_free(scratch);
    return true;
}

void active_factor_solve(const active_factor *h, double *v)
{
    for (int i = 0; i < h->count; i++)
        h->packed[i] = v[h->column[i]];
    dense_solve_cholesky(dense_of(h->R), h->packed);
    for (int i = 0; i < h->count; i++)
        v[h->column[i]] = h->packed[i];
}
