/* Factors a matrix near to the true one, and refines the difference away.

   Near an optimum the weights span thirty orders of magnitude, and the matrix is singular to
   working precision. So its diagonal is shifted away from zero, by as little as lets the
   factorisation through. That spoils the solution in a few directions only, which a Krylov
   method finds in about as many steps. */
#include "methods/shared/newton.h"

#include <math.h>

#include "linalg/long_column.h"
#include "linalg/vector.h"
#include "methods/shared/newton_matrix.h"
#include "methods/shared/workspace.h"

/* The relative shift of each diagonal entry: at first the size of its own rounding error, and
   larger by RAISE after each failure. */
static const double LEAST_SHIFT = 1e-15, MOST_SHIFT = 1e-2, RAISE = 10;

/* Where columns are kept, a pivot may come before the entries that would have made it large.
   Such pivots get an absolute shift as well, this many times the relative one. With blocks,
   that is left to the caller's weights and δ. */
static const double EARLY_PIVOT = 1e5;

/* Refinement ends after this many steps, or at one that leaves this share of the residual.
   But a pivot that was replaced can hold it up for a step or two, so with blocks, where that
   is common, it goes on while the residual is this many times too large. */
enum { MAX_REFINEMENTS = 8 };
static const double STAGNANT = 0.9, FAR_FROM_ENOUGH = 30;

struct newton {
    arena *mem;
    int m, n;
    const matrix *A, *Q;
    const bool *keep;
    arena *choice; /* holds N, and all that depends on it */
    bool troubled; /* a refinement has fallen far short */
    newton_matrix *N;
    ldl *factors;
    const matrix *rows; /* Aᵀ, or NULL */
    double delta, shift;
    double *curvature;        /* n: the diagonal of Q */
    double *weight, *h;       /* n: w, and 1/(Q_jj + 1/w_j) */
    double *diagonal;         /* of the matrix before any shift */
    double *shift_scale;      /* how much of the shift each diagonal entry takes */
    double *reduced;          /* a right-hand side for the factors */
    double *residual, *zeros; /* n + m */
    double *steps, *images;   /* refinement's directions, and the system's product with each */
};

/* Chooses the matrix and its order, in place of any earlier choice. */
static void choose_matrix(newton *s, const weight_blocks *blocks, bool daring)
{
    arena_free(s->choice);
    arena *mem = s->choice = arena_child(s->mem);
    s->N = newton_matrix_new(mem, s->A, s->Q, s->keep, blocks, daring);
    s->factors = ldl_new(mem, s->N->upper);
    s->rows = s->N->kept == 0 ? s->N->rows : blocks ? NULL : matrix_transpose(mem, s->A);
    NEW_VECTORS(mem, s->N->upper->n, &s->diagonal, &s->shift_scale, &s->reduced);
    s->shift = LEAST_SHIFT;
}

newton *newton_new(arena *mem, const matrix *A, const matrix *Q, newton_options options)
{
    newton *s = NEW(mem, newton, 1);
    *s = (newton){mem, A->m, A->n, A, Q, options.keep};
    choose_matrix(s, options.blocks, options.daring);
    NEW_VECTORS(mem, s->n, &s->curvature, &s->weight, &s->h);
    for (int j = 0; Q && j < s->n; j++)
        s->curvature[j] = matrix_at(Q, j, j);
    NEW_VECTORS(mem, s->n + s->m, &s->residual, &s->zeros);
    s->steps = ROOM(mem, double, (size_t)(s->n + s->m) * MAX_REFINEMENTS);
    s->images = ROOM(mem, double, (size_t)(s->n + s->m) * MAX_REFINEMENTS);
    return s;
}

static double *diagonal_entry(const newton *s, int k)
{
    return s->N->upper->value + s->N->upper->start[k + 1] - 1;
}

static void set_shift_scales(newton *s)
{
    for (int k = 0; k < s->N->upper->n; k++)
        s->diagonal[k] = s->shift_scale[k] = *diagonal_entry(s, k) + (k < s->m ? s->delta : 0);
    for (int l = 0; l < s->N->kept && !s->N->blocks; l++) {
        int j = s->N->which[l];
        column a = matrix_column(s->A, j);
        for (int k = 0; k < a.count; k++)
            s->shift_scale[a.row[k]] +=
                EARLY_PIVOT * smaller(s->h[j], 1) * a.value[k] * a.value[k];
        s->shift_scale[s->m + l] -= EARLY_PIVOT * s->h[j];
    }
    for (int i = 0; i < s->m; i++) /* a row may have nothing in it that can move */
        if (s->shift_scale[i] == 0) s->diagonal[i] = 1;
}

/* A linear program has no polish to recover the digits that a replaced pivot costs. */
static bool factors_well(newton *s)
{
    return ldl_factor(s->factors) && (s->Q || s->N->blocks || ldl_replaced(s->factors) == 0);
}

bool newton_factor(newton *s, const double *weight, double delta)
{
    s->delta = delta;
    vector_copy(s->n, weight, s->weight);
    for (int j = 0; j < s->n; j++)
        s->h[j] = s->Q ? weight[j] / (1 + weight[j] * s->curvature[j]) : weight[j];
    if (s->N->daring && s->troubled) choose_matrix(s, s->N->blocks, false);
    newton_matrix_fill(s->N, s->h);
    set_shift_scales(s);
    if (!isfinite(vector_largest(s->N->upper->n, s->shift_scale))) return false;

    s->shift = larger(LEAST_SHIFT, s->shift / sqrt(RAISE));
    while (s->shift <= MOST_SHIFT) {
        for (int k = 0; k < s->N->upper->n; k++)
            *diagonal_entry(s, k) = s->diagonal[k] + s->shift * s->shift_scale[k];
        bool well = factors_well(s);
        if (s->N->daring && (!well || ldl_replaced(s->factors) > 0)) {
            s->troubled = true;
            return newton_factor(s, weight, delta);
        }
        if (well) return true;
        s->shift *= RAISE;
    }
    s->shift = LEAST_SHIFT;
    return false;
}

static inline __attribute__((always_inline)) void weigh_block(int n, const double *h,
                                                              const double *u, const double *v,
                                                              const double *x, double *y)
{
    double up = 0, down = 0;
    if (n > 32) {
        up = vector_dot(n, u, x);
        down = vector_dot(n, v, x);
    } else {
        for (int j = 0; j < n; j++) {
            up += u[j] * x[j];
            down += v[j] * x[j];
        }
    }
#pragma omp simd
    for (int j = 0; j < n; j++)
        y[j] = (h[j] * x[j] - down * v[j]) + up * u[j];
}

/* y = H x, where H is diag(h) but for the blocks. x may be y. */
static void weigh(const newton *s, const double *x, double *y)
{
    const weight_blocks *B = s->N->blocks;
    int end = weight_blocks_end(B);
    vector_multiply(s->n - end, s->h + end, x + end, y + end);
    for (int l = 0; B && l < B->count; l++) {
        int at = B->start[l], n = B->start[l + 1] - at;
        if (n == 3) /* the commonest size, for which the loops are unrolled */
            weigh_block(3, s->h + at, B->up + at, B->down + at, x + at, y + at);
        else
            weigh_block(n, s->h + at, B->up + at, B->down + at, x + at, y + at);
    }
}

/* y += t A x. Rows are fewer and longer than columns, so they make faster loops. */
static void add_times(const newton *s, const matrix *rows, double t, const double *x, double *y)
{
    if (rows)
        matrix_add_transposed_times(rows, t, x, y);
    else
        matrix_add_times(s->A, t, x, y);
}

/* Solves the shifted system. An eliminated column has Δx_j = h_j (f_j + a_jᵀΔy). */
static void solve_shifted(newton *s, const double *f, const double *g, double *dx, double *dy)
{
    const newton_matrix *N = s->N;
    weigh(s, f, dx);
    vector_copy(s->m, g, s->reduced);
    for (int l = 0; l < N->kept; l++) {
        int j = N->which[l];
        s->reduced[s->m + l] = -sqrt(s->h[j]) * f[j];
        dx[j] = 0;
    }
    if (f != s->zeros) add_times(s, N->rows, -1, dx, s->reduced);
    vector_fill(2 * N->large, 0, s->reduced + s->m + N->kept);

    ldl_solve(s->factors, s->reduced);

    vector_copy(s->m, s->reduced, dy);
    if (matrix_is_dense(s->A)) {
        vector_copy(s->n, f, dx);
        matrix_add_transposed_times(s->A, 1, dy, dx);
    } else {
        for (int j = 0; j < s->n; j++)
            if (N->place[j] == NONE) dx[j] = f[j] + long_column_dot(matrix_column(s->A, j), dy);
    }
    weigh(s, dx, dx);
    for (int l = 0; l < N->kept; l++)
        dx[N->which[l]] = sqrt(s->h[N->which[l]]) * s->reduced[s->m + l];
}

/* out = the true system times (dx, dy), less (f, g). `solve_shifted` satisfies the equations of
   the eliminated columns by construction, so those count as zero. */
static void true_residual(const newton *s, const double *dx, const double *dy, const double *f,
                          const double *g, double *out)
{
    vector_fill(s->n, 0, out);
    for (int l = 0; l < s->N->kept; l++) {
        int j = s->N->which[l];
        if (s->weight[j] == 0) continue;
        out[j] = dx[j] / s->weight[j] - long_column_dot(matrix_column(s->A, j), dy) - f[j];
        if (s->Q) out[j] += long_column_dot(matrix_column(s->Q, j), dx);
    }
    for (int i = 0; i < s->m; i++)
        out[s->n + i] = s->delta * dy[i] - g[i];
    add_times(s, s->rows, 1, dx, out + s->n);
}

/* The generalised conjugate residual method: solve for the residual as plain refinement does,
   but take the best combination of all the corrections so far. */
double newton_refine(newton *s, const double *f, const double *g, double enough, double *dx,
                     double *dy)
{
    true_residual(s, dx, dy, f, g, s->residual);
    int n = s->n, size = n + s->m;
    double *r = s->residual, norm = vector_norm(size, r), square[MAX_REFINEMENTS];
    for (int k = 0; k < MAX_REFINEMENTS && norm > enough; k++) {
        double *step = s->steps + (size_t)size * k, *image = s->images + (size_t)size * k;
        solve_shifted(s, r, r + n, step, step + n);
        true_residual(s, step, step + n, s->zeros, s->zeros, image);
        for (int l = 0; l < k; l++) {
            double t = vector_dot(size, image, s->images + (size_t)size * l) / square[l];
            vector_add(size, -t, s->images + (size_t)size * l, image);
            vector_add(size, -t, s->steps + (size_t)size * l, step);
        }
        square[k] = vector_dot(size, image, image);
        double t = vector_dot(size, image, r) / square[k];
        vector_add(size, -t, image, r);
        double left = vector_norm(size, r);
        bool persist = s->N->blocks && left <= norm && left > FAR_FROM_ENOUGH * enough;
        if (!(left < STAGNANT * norm) && !persist) break;
        vector_add(n, -t, step, dx);
        vector_add(s->m, -t, step + n, dy);
        norm = left;
    }
    s->troubled |= norm > FAR_FROM_ENOUGH * enough;
    return norm;
}

double newton_solve(newton *s, const double *f, const double *g, double enough, double *dx,
                    double *dy)
{
    if (!f) f = s->zeros;
    if (!g) g = s->zeros;
    solve_shifted(s, f, g, dx, dy);
    return isinf(enough) ? INFINITY : newton_refine(s, f, g, enough, dx, dy);
}

ldl_plan newton_plan(const newton *s)
{
    return ldl_plan_of(s->factors);
}

double newton_solves_per_factor(const newton *s)
{
    ldl_plan plan = newton_plan(s);
    return plan.flops / (4 * (plan.entries + (double)matrix_entries(s->A) + s->n) + 1);
}
