#include <stdlib.h>
#include <string.h>

#include "lp/convexity.h"
#include "solve/solve.h"
#include "support/support.h"

static void check_it(arena *mem, void *p)
{
    require_convex(mem, p);
}

/* The complaint about Q, restated in units 10^spread apart, or NULL. */
static const char *complaint(arena *mem, int n, const double *Q, int spread, bool maximize)
{
    double *scaled = vector_new(mem, n * n);
    for (int k = 0; k < n * n; k++) {
        int power = spread * (k / n + k % n - n);
        scaled[k] = (maximize ? -1 : 1) * Q[k] * pow(10, power);
    }
    problem *p = problem_new(mem, matrix_dense(mem, 0, n));
    p->Q = sparse_from_rows(mem, n, n, scaled);
    p->maximize = maximize;
    return failure_of(check_it, p);
}

static void the_verdict_ignores_units(void **state)
{
    const struct {
        double Q[9];
        const char *cause;
    } cases[] = {
        {{1, 2, 3, 2, 4, 6, 3, 6, 9}, NULL},
        {{1, -1, 0, -1, 1, 0, 0, 0, 0}, NULL},
        {{0}, NULL},
        {{1, 0, 0, 0, -1e-20, 0, 0, 0, 1}, "on its diagonal at x2"},
        {{1, 0, 1e-9, 0, 1, 0, 1e-9, 0, 0}, "the product of x1 and x3"},
        {{2, -1, -1, -1, 2, -1, -1, -1, 2 - 1e-7}, NULL},
        {{2, -1, -1, -1, 2, -1, -1, -1, 2 - 1e-6}, "eigenvalues of both signs"},
        {{1, 1 + 2e-7, 0, 1 + 2e-7, 1, 0, 0, 0, 1}, "the product of x1 and x2"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        for (int spread = -20; spread <= 20; spread += 5) {
            bool maximize = spread % 2;
            const char *said = complaint(*state, 3, cases[k].Q, spread, maximize);
            assert_int_equal(!said, !cases[k].cause);
            if (!said || !cases[k].cause) continue;
            assert_non_null(strstr(said, cases[k].cause));
            assert_non_null(strstr(said, maximize ? "not concave" : "not convex"));
        }
    }
}

static void a_rounded_gram_matrix_of_low_rank_passes(void **state)
{
    enum { N = 150, RANK = 4 };
    rng g = {1};
    matrix *F = matrix_dense(*state, RANK, N);
    for (int k = 0; k < RANK * N; k++)
        F->value[k] = random_normal(&g);
    matrix *Q = matrix_to_dense(*state, matrix_product(*state, matrix_transpose(*state, F), F));
    assert_null(complaint(*state, N, Q->value, 0, false));
    Q->value[0] *= 1 - 1e-5;
    assert_non_null(complaint(*state, N, Q->value, 0, false));
}

static double to_eight_digits(arena *mem, double x)
{
    return strtod(arena_printf(mem, "%.8g", x), NULL);
}

enum { ASSETS = 24, DAYS = 9 };

/* Least squares with more columns than rows, and a last column apart from them all. */
static problem *wide_fit(arena *mem, rng *g, double sense, bool rounded)
{
    matrix *F = matrix_dense(mem, DAYS, ASSETS + 1);
    for (int k = 0; k < DAYS * ASSETS; k++)
        F->value[k] = random_normal(g) * pow(10, k / DAYS % 4);
    matrix *Q = matrix_to_dense(mem, matrix_product(mem, matrix_transpose(mem, F), F));
    problem *p = problem_new(mem, matrix_sparse(mem, 0, Q->n, &(triplets){0}));
    matrix_add_transposed_times(F, -sense, vector_filled(mem, DAYS, 1), p->c);
    matrix_values(Q, ASSETS)[ASSETS] = 2;
    p->c[ASSETS] = -2 * sense;
    vector_scale(Q->n * Q->n, sense, Q->value);
    vector_fill(Q->n, -INFINITY, p->lower);
    for (int k = 0; rounded && k < Q->n * Q->n; k++)
        Q->value[k] = to_eight_digits(mem, Q->value[k]);
    for (int j = 0; rounded && j < Q->n; j++)
        p->c[j] = to_eight_digits(mem, p->c[j]);
    p->Q = sparse_from_rows(mem, Q->n, Q->n, Q->value);
    p->maximize = sense < 0;
    return p;
}

static void eight_digits_give_the_answer_of_sixteen(void **state)
{
    rng g = {2};
    for (int trial = 0; trial < 12; trial++) {
        double sense = trial % 2 ? -1 : 1;
        bool rounded = trial >= 2;
        problem *p = wide_fit(*state, &g, sense, rounded);
        solution r = solve(*state, p, NULL, &(settings){0});
        assert_int_equal(r.status, OPTIMAL);
        assert_int_equal(r.singular, rounded);
        assert_true(fabs(sense * r.objective + DAYS / 2.0 + 1) < 1e-6); /* a perfect fit */

        p->c[0] += 1;
        assert_int_equal(solve(*state, p, NULL, &(settings){0}).status, UNBOUNDED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_verdict_ignores_units),
                                       TEST(eight_digits_give_the_answer_of_sixteen),
                                       TEST(a_rounded_gram_matrix_of_low_rank_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
