#include "support/support.h"

#include "linalg/nonnegative.h"

/* x is the minimum exactly when Aᵀ(b − Ax) ≤ 0, with equality where x_j > 0. Small integers
   make columns that repeat, cancel and vanish. */
static void meets_the_optimality_conditions(void **state)
{
    rng g = {1};
    for (int trial = 0; trial < 1000; trial++) {
        int m = random_integer(&g, 0, 6), n = random_integer(&g, 0, 12);
        matrix *A = matrix_dense(*state, m, n);
        double *r = vector_new(*state, m);
        for (int k = 0; k < m * n; k++)
            A->value[k] = random_integer(&g, -2, 2) / 4.0;
        for (int i = 0; i < m; i++)
            r[i] = random_integer(&g, -3, 3);

        const double *x = nonnegative_least_squares(*state, A, r);
        matrix_add_times(A, -1, x, r);
        for (int j = 0; j < n; j++) {
            double use = column_dot(matrix_column(A, j), r);
            assert_true(x[j] >= 0 && use < 1e-10);
            if (x[j] > 0) assert_near(use, 0, 1e-10);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(meets_the_optimality_conditions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
