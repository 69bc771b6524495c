/* Huber's quadratic program is the hard case for an interior point: at every outlier the bound
   u ≤ M is tight with a zero multiplier, and at a tie so are several more. */
#include <float.h>

#include "methods/methods.h"
#include "support/support.h"

/* A fit made backwards from its residuals, which are therefore known without solving. */
typedef struct {
    int n, p;
    matrix *X; /* with orthonormal columns */
    double *y, *r, M;
} fit;

static void remove_component(int n, const double *along, double *v)
{
    double square = vector_dot(n, along, along);
    if (square > 0) vector_add(n, -vector_dot(n, along, v) / square, along, v);
}

static double random_residual(rng *g, double M, bool ties)
{
    double sign = random_integer(g, 0, 1) ? 1 : -1;
    switch (random_integer(g, 0, 5)) {
    case 0: return ties ? sign * M : random_normal(g);
    case 1: return ties ? 0 : random_normal(g);
    case 2: return sign * smaller(M, 1) * random_uniform(g);
    default: return random_normal(g);
    }
}

/* β is optimal when the clipped residuals are orthogonal to X. With fewer than p residuals
   inside ±M, it need not be unique. */
static fit random_fit(arena *mem, rng *g, int n, int p, double M, bool ties)
{
    fit f = {n, p, matrix_dense(mem, n, p), vector_new(mem, n), vector_new(mem, n), M};
    double *clipped = vector_new(mem, n);
    for (int k = 0; k < n && p < n; k++) {
        f.y[k] = f.r[k] = random_residual(g, M, ties);
        clipped[k] = clamp(f.r[k], -M, M);
    }
    for (int j = 0; j < p; j++) {
        double *x = matrix_values(f.X, j);
        for (int k = 0; k < n; k++)
            x[k] = random_normal(g);
        for (int pass = 0; pass < 2; pass++) {
            remove_component(n, clipped, x);
            for (int l = 0; l < j; l++)
                remove_component(n, matrix_values(f.X, l), x);
        }
        vector_scale(n, 1 / vector_norm(n, x), x);
        vector_add(n, random_normal(g), x, f.y);
    }
    return f;
}

/* The columns are β, u and v. */
static problem *huber_program(arena *mem, fit f)
{
    int n = f.n, u = f.p, v = u + n, columns = v + n;
    triplets A = {.mem = mem}, Q = {.mem = mem};
    triplets_add_block(&A, 0, 0, 1, f.X);
    triplets_add_block(&A, n, 0, -1, f.X);
    for (int i = 0; i < 2 * n; i++) {
        triplets_add(&A, i, u + i % n, 1);
        triplets_add(&A, i, v + i % n, 1);
    }
    problem *p = problem_new(mem, matrix_sparse(mem, 2 * n, columns, &A));
    vector_fill(f.p, -INFINITY, p->lower);
    for (int k = 0; k < n; k++) {
        triplets_add(&Q, u + k, u + k, 2);
        p->upper[u + k] = f.M;
        p->c[v + k] = 2 * f.M;
        problem_bound(p, columns + k, f.y[k], INFINITY);
        problem_bound(p, columns + n + k, -f.y[k], INFINITY);
    }
    p->Q = matrix_sparse(mem, columns, columns, &Q);
    return p;
}

/* What computing a residual loses, whatever the solver. */
static double rounding(fit f)
{
    return 64 * DBL_EPSILON * vector_largest(f.n, f.y);
}

/* The worst error in u, v and the clipped residuals, as a share of what is allowed. */
static double primal_error(arena *mem, fit f, const settings *s)
{
    solution got = solve(mem, huber_program(mem, f), &interior_point_method, s);
    if (got.status != OPTIMAL) return INFINITY;
    double worst = 0, *r = vector_clone(mem, f.n, f.y), noise = rounding(f);
    matrix_add_times(f.X, -1, got.x, r);
    for (int k = 0; k < f.n; k++) {
        double size = fabs(r[k]), u = got.x[f.p + k], v = got.x[f.p + f.n + k];
        double error = larger(fabs(u - smaller(size, f.M)), fabs(v - larger(size - f.M, 0)));
        error = larger(error, fabs(clamp(r[k], -f.M, f.M) - clamp(f.r[k], -f.M, f.M)));
        worst = larger(worst, error / (1e-10 * (f.M + size) + noise));
    }
    return worst;
}

/* max 2yᵀλ − λᵀλ with Xᵀλ = 0 and |λ| ≤ M, whose solution is the clipped residuals. */
static double dual_error(arena *mem, fit f, const settings *s)
{
    problem *p = problem_new(mem, matrix_transpose(mem, f.X));
    p->maximize = true;
    p->Q = matrix_diagonal(mem, f.n, vector_filled(mem, f.n, -2));
    vector_add(f.n, 2, f.y, p->c);
    for (int k = 0; k < f.n; k++)
        problem_bound(p, k, -f.M, f.M);
    solution got = solve(mem, p, &interior_point_method, s);
    if (got.status != OPTIMAL) return INFINITY;
    double worst = 0, allowed = 1e-10 * smaller(f.M, 1) + rounding(f);
    for (int k = 0; k < f.n; k++)
        worst = larger(worst, fabs(got.x[k] - clamp(f.r[k], -f.M, f.M)) / allowed);
    return worst;
}

static void assert_exact(arena *parent, double error(arena *, fit, const settings *))
{
    int misses = 0;
    for (int seed = 0; seed < 1000; seed++) {
        arena *mem = arena_child(parent);
        rng g = {(uint64_t)seed};
        int n = random_integer(&g, 1, 40), most = seed % 3 && n > 5 ? 5 : n;
        int p = seed % 20 == 0 ? n : random_integer(&g, 1, most);
        double M = pow(10, random_integer(&g, -6, 6));
        double share = error(mem, random_fit(mem, &g, n, p, M, seed % 2), &(settings){0});
        if (!(share <= 1)) {
            print_message("seed %d (%d by %d, M = %g): %g of the allowance\n", seed, n, p, M,
                          share);
            misses++;
        }
        arena_free(mem);
    }
    assert_int_equal(misses, 0);
}

static void u_and_v_lie_on_their_formulas(void **state)
{
    assert_exact(*state, primal_error);
}

static void the_dual_gives_the_clipped_residuals(void **state)
{
    assert_exact(*state, dual_error);
}

static void without_the_polish_they_do_not(void **state)
{
    settings s = {.choices = (choice[]){{"finish", 1}, {0}}};
    double share = primal_error(*state, random_fit(*state, &(rng){1}, 30, 3, 1, true), &s);
    assert_true(share > 10 && isfinite(share));
}

static void a_long_fit_stays_sparse(void **state)
{
    fit f = random_fit(*state, &(rng){2}, 10000, 4, 1, true);
    assert_true(primal_error(*state, f, &(settings){0}) <= 1);
    assert_true(dual_error(*state, f, &(settings){0}) <= 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(u_and_v_lie_on_their_formulas), TEST(the_dual_gives_the_clipped_residuals),
        TEST(without_the_polish_they_do_not), TEST(a_long_fit_stays_sparse)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
