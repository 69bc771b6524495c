/* A left-looking factorisation: each supernode takes its updates from earlier ones, and is then
   factored as a dense block. A small update is a plain loop, and a wide one is a product for
   BLAS. Thin ones that cover much of their target, as the rows of a regression do, are gathered
   until they make a wide one. */
#include "linalg/ldl.h"

#include <math.h>

#include "base/simd.h"
#include "linalg/dense.h"
#include "linalg/ldl_pattern.h"
#include "linalg/long_column.h"
#include "linalg/vector.h"

/* A supernode of this width is wide. BLAS repays its call from this many multiplications. */
enum { WIDE = 8, WORTH_BLAS = 150, BATCH = 100 };

/* A thin update joins a batch if it has this many entries, and this share of its target's. */
static const double LEAST_BATCHED = 36, LEAST_COVER = 1.0 / 16;

/* A pivot below the first share of its terms is replaced by the second share. */
static const double LOST = 1e-16, REPLACEMENT = 1e-10;

struct ldl {
    arena *mem;
    const matrix *upper;
    ldl_plan plan;
    arena *scratch; /* for the tree, until the pattern has been found */
    elimination_tree tree;
    int replaced;
    ldl_pattern L;
    double *value;   /* L, with D on its diagonal */
    double *inverse; /* of D */
    double *x;       /* a solution; or the updates to one column, and otherwise zero */
    double *gathered;

    /* For the supernode in hand. */
    int *position, *relative;       /* of each row in it; and of each row of an update */
    double terms[WIDEST_SUPERNODE]; /* the size of all that has gone into each pivot */
    double *left, *right,
        *product; /* the factors of a batch, and the result of a wide update */
    int batched;
};

ldl *ldl_new(arena *mem, const matrix *upper)
{
    ldl *f = NEW(mem, ldl, 1);
    *f = (ldl){mem, upper, order_by_degree(mem, upper), arena_child(mem)};
    if (f->plan.loose) f->tree = elimination_tree_of(f->scratch, upper, &f->plan);
    return f;
}

void ldl_analyse(ldl *f)
{
    if (f->L.node) return;
    arena *mem = f->mem;
    const matrix *upper = f->upper;
    if (order_by_dissection(upper, &f->plan) || !f->tree.parent)
        f->tree = elimination_tree_of(f->scratch, upper, &f->plan);
    f->L = ldl_pattern_of(mem, &f->tree);
    arena_free(f->scratch);
    size_t tallest = (size_t)f->L.tallest;
    f->value = ROOM(mem, double, f->L.node[f->L.count].values);
    f->inverse = ROOM(mem, double, upper->n);
    f->x = ROOM(mem, double, upper->n);
    f->gathered = ROOM(mem, double, tallest);
    f->position = ROOM(mem, int, upper->n);
    f->relative = ROOM(mem, int, tallest);
    f->left = ROOM(mem, double, BATCH *tallest);
    f->right = ROOM(mem, double, (BATCH + WIDEST_SUPERNODE) * WIDEST_SUPERNODE);
    f->product = ROOM(mem, double, WIDEST_SUPERNODE *tallest);
}

ldl_plan ldl_plan_of(const ldl *f)
{
    return f->plan;
}

int ldl_replaced(const ldl *f)
{
    return f->replaced;
}

static inline double *column_of(dense_view A, int k)
{
    return A.value + (ptrdiff_t)k * A.stride;
}

/* The part of a supernode that updates a later one. Its first `top` rows are that one's
   columns. */
typedef struct {
    dense_view L;
    const double *pivot; /* column k's is pivot[k (stride + 1)] */
    int top;
} source;

/* Entry (j, k) of the source, times its pivot. Notes what that takes from a later pivot. */
static inline double weighted(ldl *f, source s, int j, int k)
{
    double l = s.L.value[j + k * s.L.stride], t = l * s.pivot[k + k * s.L.stride];
    f->terms[f->relative[j]] += fabs(t * l);
    return t;
}

static void update_plainly(ldl *f, source s, dense_view T)
{
    const int *at = f->relative;
    for (int k = 0; k < s.L.n; k++)
        for (int j = 0; j < s.top; j++) {
            const double *l = column_of(s.L, k), t = weighted(f, s, j, k);
            double *to = column_of(T, at[j]);
            for (int i = j; i < s.L.m; i++)
                to[at[i]] -= t * l[i];
        }
}

static void update_by_product(ldl *f, source s, dense_view T)
{
    dense_view R = dense_array(s.L.n, s.top, f->right + (size_t)BATCH * WIDEST_SUPERNODE);
    for (int k = 0; k < R.m; k++)
        for (int j = 0; j < R.n; j++)
            R.value[k + j * R.m] = weighted(f, s, j, k);
    if (s.L.m == T.m) {
        dense_product(-1, s.L, R, 1, T);
        return;
    }
    dense_view P = dense_array(s.L.m, s.top, f->product);
    dense_product(1, s.L, R, 0, P);
    for (int j = 0; j < s.top; j++) {
        double *to = column_of(T, f->relative[j]), *from = column_of(P, j);
        for (int i = j; i < s.L.m; i++)
            to[f->relative[i]] -= from[i];
    }
}

static void finish_batch(ldl *f, dense_view T)
{
    dense_product(-1, dense_array(T.m, f->batched, f->left), dense_array(BATCH, T.n, f->right),
                  1, T);
    f->batched = 0;
}

static void add_to_batch(ldl *f, source s, dense_view T)
{
    for (int k = 0; k < s.L.n; k++) {
        const double *l = column_of(s.L, k);
        double *left = f->left + (size_t)f->batched * (size_t)T.m;
        if (s.L.m < T.m) vector_fill(T.m, 0, left);
        for (int j = 0; s.top < T.n && j < T.n; j++)
            f->right[f->batched + j * BATCH] = 0;
        for (int i = 0; i < s.L.m; i++)
            left[f->relative[i]] = l[i];
        for (int j = 0; j < s.top; j++)
            f->right[f->batched + f->relative[j] * BATCH] = weighted(f, s, j, k);
        if (++f->batched == BATCH) finish_batch(f, T);
    }
}

static void update_block(ldl *f, const supernode *J, dense_view T)
{
    const ldl_pattern *L = &f->L;
    for (int i = 0; i < J->height; i++)
        f->position[L->row[J->rows + i]] = i;
    for (const update *u = L->updates + J->updates; u < L->updates + J[1].updates; u++) {
        const supernode *S = L->node + u->source;
        double *pivots = f->value + S->values;
        source s = {{S->height - u->from, S->width, S->height, pivots + u->from}, pivots};
        for (int i = 0; i < s.L.m; i++) {
            f->relative[i] = f->position[L->row[S->rows + u->from + i]];
            s.top += f->relative[i] < T.n;
        }
        double covered = (double)s.top * s.L.m;
        if (S->width < WIDE && covered >= larger(LEAST_BATCHED, LEAST_COVER * T.m * T.n))
            add_to_batch(f, s, T);
        else if (S->width > 1 && covered * S->width >= WORTH_BLAS)
            update_by_product(f, s, T);
        else
            update_plainly(f, s, T);
    }
    if (f->batched) finish_batch(f, T);
}

/* y −= Σ t_k (column k of A) */
static inline __attribute__((always_inline)) void
subtract_columns(dense_view A, const double *t, double *restrict y)
{
    int k = 0;
    for (; k + 4 <= A.n; k += 4) {
        const double *a = column_of(A, k), *b = a + A.stride, *c = b + A.stride,
                     *d = c + A.stride;
        double ta = t[k], tb = t[k + 1], tc = t[k + 2], td = t[k + 3];
#pragma omp simd
        for (int i = 0; i < A.m; i++)
            y[i] -= (ta * a[i] + tb * b[i]) + (tc * c[i] + td * d[i]);
    }
    for (; k < A.n; k++) {
        const double *a = column_of(A, k), ta = t[k];
#pragma omp simd
        for (int i = 0; i < A.m; i++)
            y[i] -= ta * a[i];
    }
}

/* The pivot to use, given the matrix's own diagonal entry and the size of its updates. */
static inline double sound_pivot(ldl *f, double pivot, double diagonal, double updates)
{
    double terms = updates + fabs(diagonal);
    if (isinf(terms)) return NAN;
    if ((diagonal > 0 ? pivot : -pivot) >= LOST * terms) return pivot;
    f->replaced++;
    return copysign(larger(fabs(pivot), REPLACEMENT * terms), diagonal);
}

VECTORISED static void factor_block(ldl *f, const supernode *J)
{
    dense_view T = {J->height, J->width, J->height, f->value + J->values};
    double t[WIDEST_SUPERNODE], diagonal[WIDEST_SUPERNODE];
    for (int j = 0; j < T.n; j++) {
        diagonal[j] = T.value[j + j * T.stride];
        f->terms[j] = 0;
    }
    update_block(f, J, T);
    for (int j = 0; j < T.n; j++) {
        double *l = column_of(T, j), terms = f->terms[j];
        for (int k = 0; k < j; k++) {
            t[k] = T.value[j + k * T.stride] * T.value[k + k * T.stride];
            terms += fabs(t[k] * T.value[j + k * T.stride]);
        }
        subtract_columns((dense_view){T.m - j, j, T.stride, T.value + j}, t, l + j);
        l[j] = sound_pivot(f, l[j], diagonal[j], terms);
        double inverse = f->inverse[J->first + j] = 1 / l[j];
#pragma omp simd
        for (int i = j + 1; i < T.m; i++)
            l[i] *= inverse;
    }
}

/* The same for a supernode of one column, whose updates are summed in x. */
static void factor_column(ldl *f, const supernode *J)
{
    const ldl_pattern *L = &f->L;
    double *own = f->value + J->values, *x = f->x, pivot = own[0], terms = 0;
    for (const update *u = L->updates + J->updates; u < L->updates + J[1].updates; u++) {
        const supernode *S = L->node + u->source;
        const double *l = f->value + S->values;
        const int *row = L->row + S->rows;
        for (int k = 0; k < S->width; k++, l += S->height) {
            double t = l[k] * l[u->from];
            pivot -= t * l[u->from];
            terms += fabs(t * l[u->from]);
            long_column_add(
                (column){S->height - u->from - 1, row + u->from + 1, l + u->from + 1}, t, x);
        }
    }
    own[0] = sound_pivot(f, pivot, own[0], terms);
    double inverse = f->inverse[J->first] = 1 / own[0];
    for (int i = 1; i < J->height; i++) {
        double *sum = x + L->row[J->rows + i];
        own[i] = (own[i] - *sum) * inverse;
        *sum = 0;
    }
}

bool ldl_factor(ldl *f)
{
    const ldl_pattern *L = &f->L;
    const matrix *upper = f->upper;
    ldl_analyse(f);
    f->replaced = 0;
    vector_fill(L->node[L->count].values, 0, f->value);
    vector_fill(upper->n, 0, f->x);
    for (int at = 0; at < upper->start[upper->n]; at++)
        f->value[L->place[at]] = upper->value[at];
    for (const supernode *J = L->node; J < L->node + L->count; J++)
        if (J->width == 1)
            factor_column(f, J);
        else
            factor_block(f, J);
    return isfinite(vector_largest(upper->n, f->inverse));
}

/* Four columns at a time: their small triangle, and then all the rows below it. */
VECTORISED static void forward_block(ldl *f, const supernode *J)
{
    int w = J->width, h = J->height;
    double *l = f->value + J->values, *y = f->gathered;
    const int *row = f->L.row + J->rows;
    for (int i = 0; i < h; i++)
        y[i] = f->x[row[i]];
    for (int first = 0; first < w; first += 4) {
        int end = first + 4 < w ? first + 4 : w;
        for (int k = first; k < end; k++)
            for (int i = k + 1; i < end; i++)
                y[i] -= l[i + k * h] * y[k];
        subtract_columns((dense_view){h - end, end - first, h, l + (end + first * h)},
                         y + first, y + end);
    }
    for (int i = 0; i < h; i++)
        f->x[row[i]] = y[i];
}

VECTORISED static void backward_block(ldl *f, const supernode *J)
{
    int h = J->height;
    double *l = f->value + J->values, *y = f->gathered;
    for (int i = 0; i < h; i++)
        y[i] = f->x[f->L.row[J->rows + i]];
    for (int end = J->width; end > 0; end -= 4) {
        const double *a = l + (ptrdiff_t)(end - 1) * h, *b = end > 1 ? a - h : a,
                     *c = end > 2 ? b - h : b, *d = end > 3 ? c - h : c;
        double sa = 0, sb = 0, sc = 0, sd = 0;
#pragma omp simd reduction(+ : sa, sb, sc, sd)
        for (int i = end; i < h; i++) {
            sa += a[i] * y[i];
            sb += b[i] * y[i];
            sc += c[i] * y[i];
            sd += d[i] * y[i];
        }
        const double sum[] = {sa, sb, sc, sd};
        for (int k = end - 1; k >= 0 && k >= end - 4; k--) {
            double value = y[k] * f->inverse[J->first + k] - sum[end - 1 - k];
            for (int i = k + 1; i < end; i++)
                value -= l[i + k * h] * y[i];
            f->x[J->first + k] = y[k] = value;
        }
    }
}

/* The entries of a supernode of one column, below its diagonal. */
static inline column below(const ldl *f, const supernode *J)
{
    return (column){J->height - 1, f->L.row + J->rows + 1, f->value + J->values + 1};
}

void ldl_solve(ldl *f, double *b)
{
    const ldl_pattern *L = &f->L;
    double *x = f->x;
    for (int k = 0; k < f->upper->n; k++)
        x[k] = b[f->plan.order[k]];
    for (const supernode *J = L->node; J < L->node + L->count; J++)
        if (J->width == 1)
            long_column_add(below(f, J), -x[J->first], x);
        else
            forward_block(f, J);
    for (const supernode *J = L->node + L->count; J > L->node;)
        if ((--J)->width == 1)
            x[J->first] = x[J->first] * f->inverse[J->first] - long_column_dot(below(f, J), x);
        else
            backward_block(f, J);
    for (int k = 0; k < f->upper->n; k++)
        b[f->plan.order[k]] = x[k];
}
