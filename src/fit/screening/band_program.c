/* A band's dual program: posed so that the simplex method finds it easy, and solved. */
#include <float.h>
#include <math.h>

#include "fit/core/formulate.h"
#include "fit/screening/band.h"
#include "linalg/dense.h"
#include "linalg/select.h"
#include "linalg/sparse_panel.h"
#include "methods/simplex/dual_simplex.h"
#include "methods/simplex/primal_simplex.h"

/* The simplex method's tolerance: a residual may end on the wrong side of zero by this share of
   a typical one in the band. */
static const double SIDE_TOLERANCE = 1e-12;

/* Columns with a worse condition than this are whitened, even at the price of their zeros. */
static const double MOST_SPARSE_CONDITION = 30;

/* A smaller pivot in a basis would magnify rounding beyond that tolerance. */
static const double LEAST_PIVOT = 1e-3;

/* A slope this near to its limit, relatively, is at it. */
static const double AT_LIMIT = 1e-12;

/* Column k of S is Tᵀz_k, where T is triangular, with columns of length `size`. */
typedef struct {
    matrix *S, *T;
} program_rows;

static program_rows whitened_program_rows(arena *mem, const band *b, double size)
{
    matrix *Z = whitened_rows(mem, &b->Z);
    for (int k = 0; k < b->n; k++)
        vector_scale(Z->m, size, matrix_values(Z, k));
    return (program_rows){Z, matrix_diagonal(mem, Z->m, vector_filled(mem, Z->m, size))};
}

bool band_is_sparse(const band *b)
{
    return b->s->e->l.kind != LINF && b->Z.R && b->Z.condition <= MOST_SPARSE_CONDITION &&
           sparse_panel_of(b->mem, &b->Z.X);
}

/* Whitening would fill the zeros in, so T undoes it. To measure a column from its usual value
   is to add a multiple of the intercept to it; without one, the zeros were never hidden. */
static program_rows sparse_program_rows(arena *mem, const band *b, double size)
{
    const panel *X = &b->Z.X, *sparse = b->s->e->d->intercept ? sparse_panel_of(mem, X) : X;
    matrix *S = sparse_panel_rows(mem, sparse, b->n, NULL), *T = matrix_clone(mem, b->Z.R);
    double *scale = vector_new(mem, X->p);
    for (int j = 0; j < X->p; j++) {
        double *t = matrix_values(T, j);
        t[0] += (X->origin[j] - sparse->origin[j]) * b->Z.R->value[0];
        scale[j] = size / vector_norm(j + 1, t);
        vector_scale(j + 1, scale[j], t);
    }
    for (size_t l = 0; l < matrix_entries(S); l++)
        S->value[l] *= scale[S->row[l]];
    return (program_rows){S, T};
}

/* The band's dual program, as a minimisation in which everything is about 1. Its columns are
   Tᵀz_k, and if y holds the multipliers of its first p rows, the move in γ is −unit Ty. */
typedef struct {
    problem *p;
    const matrix *T;
    double weight, unit;
} scaled_dual;

static scaled_dual scale_dual(arena *mem, const band *b)
{
    const estimate *e = b->s->e;
    double *r = ROOM(mem, double, b->n), *w = vector_clone(mem, b->n, b->w);
    bool equal = e->l.kind == LINF || e->d->s.unweighted;
    double weight = equal ? 1 : select_median_size(mem, b->n, w); /* a few may be huge */
    double unit = e->l.kind == LINF ? 0 : select_median_size(mem, b->n, b->r);
    if (unit == 0) unit = larger(vector_largest(b->n, b->r), DBL_MIN);
    for (int k = 0; k < b->n; k++)
        r[k] = -clamp(b->r[k] / unit, -LARGEST_RESIDUAL, LARGEST_RESIDUAL);
    vector_scale(b->n, 1 / weight, w);

    double size = sqrt(e->d->s.total);
    program_rows rows = band_is_sparse(b) ? sparse_program_rows(mem, b, size)
                                          : whitened_program_rows(mem, b, size);
    problem *dual = fit_dual(mem, rows.S, r, w, e->l);
    dual->maximize = false;
    double *held = vector_new(mem, b->s->p);
    matrix_add_transposed_times(rows.T, -1 / weight, b->fold, held);
    for (int i = 0; i < b->s->p; i++)
        problem_bound(dual, dual->n + i, held[i], held[i]);
    return (scaled_dual){dual, rows.T, weight, unit};
}

/* A slope strictly inside its limits was basic in an earlier program. NULL if there is none, or
   too many. */
static standing *earlier_basis(arena *mem, const band *b, scaled_dual scaled)
{
    const problem *dual = scaled.p;
    standing *start = NEW(mem, standing, dual->n + dual->m);
    int basic = 0;
    for (int j = 0; j < dual->n; j++) {
        double x = (j < b->n ? b->lambda[j] : -b->lambda[j - b->n]) /
                   scaled.weight; /* minimax splits λ */
        start[j] = x <= dual->lower[j] * (1 - AT_LIMIT)   ? AT_LOWER
                   : x >= dual->upper[j] * (1 - AT_LIMIT) ? AT_UPPER
                                                          : BASIC;
        basic += start[j] == BASIC;
    }
    for (int i = 0; i < dual->m; i++)
        start[dual->n + i] = AT_LOWER;
    return basic == 0 || basic > dual->m ? NULL : start;
}

/* The m variables of a nonsingular basis, by elimination with partial pivoting. Each row's own
   variable is offered too, but so weakly that it only replaces a column that is dependent. */
static const int *complete_basis(arena *mem, const matrix *A, const standing *start)
{
    int m = A->m, count = 0, *offered = ROOM(mem, int, 2 * m), *swapped = ROOM(mem, int, m);
    for (int k = 0; k < A->n + m; k++)
        if (start[k] == BASIC || k >= A->n) offered[count++] = k;
    double *rows = vector_new(mem, count * m);
    for (int i = 0; i < m; i++) {
        for (int l = 0; l < count - m; l++)
            rows[i * count + l] = matrix_column(A, offered[l]).value[i];
        rows[i * count + count - m + i] = LEAST_PIVOT;
    }
    dense_lu(dense_array(count, m, rows), swapped);
    for (int l = 0; l < m; l++) {
        int k = offered[l];
        offered[l] = offered[swapped[l]];
        offered[swapped[l]] = k;
    }
    return offered;
}

/* Multiplies a dense program's rows by the inverse of its starting basis. The factors of the
   basis then begin as the identity, and stay sparse until most of its columns have left. */
static void make_basis_identity(arena *mem, scaled_dual *scaled, standing *start)
{
    problem *dual = scaled->p;
    int m = dual->m, n = dual->n;
    const int *basic = complete_basis(mem, dual->A, start);
    matrix *B = matrix_dense(mem, m, m), *inverse = matrix_identity(mem, m);
    for (int l = 0; l < m; l++)
        if (basic[l] < n)
            vector_copy(m, matrix_column(dual->A, basic[l]).value, matrix_values(B, l));
        else
            matrix_values(B, l)[basic[l] - n] = 1;
    dense_solve(mem, dense_of(B), dense_of(inverse));

    matrix *A = matrix_dense(mem, m, n), *T = matrix_transpose(mem, inverse);
    double *held = vector_new(mem, m);
    dense_product(1, dense_of(inverse), dense_of(dual->A), 0, dense_of(A));
    matrix_add_times(inverse, 1, dual->lower + n, held);
    vector_scale(m * m, scaled->T->value[0], T->value); /* which was a multiple of I */
    dual->A = A;
    scaled->T = T;
    for (int j = 0; j < n; j++)
        if (start[j] == BASIC) start[j] = AT_LOWER;
    for (int l = 0; l < m; l++) {
        problem_bound(dual, n + l, held[l], held[l]);
        start[basic[l] < n ? basic[l] : n + l] = BASIC;
        for (int i = 0; i < m && basic[l] < n; i++)
            matrix_values(A, basic[l])[i] = i == l; /* without the rounding */
    }
}

static void keep_solution(band *b, const simplex *solver, scaled_dual dual)
{
    screening *s = b->s;
    matrix_add_times(dual.T, -dual.unit, solver->y, s->gamma);
    fit_dual_slopes(b->n, s->e->l, solver->z, b->lambda);
    vector_scale(b->n, dual.weight, b->lambda);
    s->basic_count = 0;
    for (int j = 0; j < solver->n; j++)
        if (solver->stands[j] == BASIC)
            s->basic_rows[s->basic_count++] = b->id ? b->id[j % b->n] : j % b->n;
}

/* The simplex method is called directly: the program needs no scaling, and its answer no judge,
   since the fit's certificate will cover every row. */
bool band_solve(band *b)
{
    screening *s = b->s;
    band_catch_up(b);
    task t = {arena_child(b->mem), .settings = &(settings){0}, .budget = &s->run->budget};
    scaled_dual dual = scale_dual(t.mem, b);
    standing *start = earlier_basis(t.mem, b, dual);
    if (start && s->e->l.kind != LINF && !band_is_sparse(b))
        make_basis_identity(t.mem, &dual, start);
    simplex *solver = simplex_new(&t, t.p = dual.p);
    solver->tolerance.dual = SIDE_TOLERANCE;
    solver->options.huge_bound = INFINITY;

    /* New rows are new columns of the dual. Minimax's basis stays feasible, with them at zero;
       in the other duals they are boxed, and it is the reduced costs that stay right. */
    if (start) simplex_start(solver, start);
    bool primal = start && s->e->l.kind == LINF;
    long before = t.budget->iterations;
    status claim = primal ? primal_simplex(solver) : dual_simplex(solver);
    s->run->used = primal ? "primal-simplex" : "dual-simplex";

    if (claim == OPTIMAL) keep_solution(b, solver, dual);
    if (claim == INFEASIBLE) {
        vector_fill(s->p, 0, s->escape);
        matrix_add_times(dual.T, 1, solver->y, s->escape);
    }
    band_report(b, claim == OPTIMAL ? "solve" : "too thin",
                DETAILS(A_COUNT("pivots", t.budget->iterations - before)));
    arena_free(t.mem);
    return claim == OPTIMAL;
}
