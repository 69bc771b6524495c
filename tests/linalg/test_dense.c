#include "support/support.h"

#include "linalg/dense.h"

static matrix *random_dense(arena *mem, rng *g, int m, int n)
{
    matrix *A = matrix_dense(mem, m, n);
    for (int k = 0; k < m * n; k++)
        A->value[k] = random_normal(g);
    return A;
}

static void assert_same(const matrix *A, const matrix *B)
{
    for (int k = 0; k < A->m * A->n; k++)
        assert_near(A->value[k], B->value[k], 1e-10);
}

static void check_qr(arena *mem, const matrix *A)
{
    dense_qr f = dense_qr_new(mem, dense_of(matrix_clone(mem, A)));
    dense_qr_factor(&f);
    matrix *R = matrix_clone(mem, A);
    dense_qr_apply(&f, TRANSPOSED, dense_of(R));
    dense_solve_triangular(f.A, UNTRANSPOSED, dense_rows(dense_of(R), 0, A->n));
    for (int j = 0; j < A->n; j++)
        for (int i = 0; i < A->m; i++)
            assert_near(matrix_at(R, i, j), i == j, 1e-10);
}

static void check_svd(arena *mem, const matrix *A)
{
    int least = A->m < A->n ? A->m : A->n;
    matrix *U = matrix_dense(mem, A->m, least), *Vt = matrix_dense(mem, A->n, A->n);
    double *sigma = vector_new(mem, least);
    assert_true(dense_svd(mem, dense_of(matrix_clone(mem, A)), sigma, U, Vt));
    for (int j = 0; j < least; j++)
        vector_scale(A->m, sigma[j], matrix_values(U, j));
    matrix *B = matrix_dense(mem, A->m, A->n);
    dense_product(1, dense_of(U), dense_rows(dense_of(Vt), 0, least), 0, dense_of(B));
    assert_same(A, B);
    B = matrix_dense(mem, A->n, A->n);
    dense_product(1, dense_of(matrix_transpose(mem, Vt)), dense_of(Vt), 0, dense_of(B));
    assert_same(B, matrix_identity(mem, A->n));
}

/* Solves (AAᵀ + I) x = b. */
static void check_cholesky(arena *mem, rng *g, const matrix *A)
{
    matrix *H = matrix_identity(mem, A->m), *x = random_dense(mem, g, A->m, 1);
    matrix *b = matrix_clone(mem, x);
    double *y = vector_new(mem, A->n);
    matrix_add_transposed_times(A, 1, x->value, y);
    matrix_add_times(A, 1, y, b->value);
    dense_gram(dense_of(A), 1, dense_of(H));
    assert_true(dense_cholesky(dense_of(H)));
    dense_solve_cholesky(dense_of(H), b->value);
    assert_same(b, x);
}

static void factors_give_the_matrix_back_at_every_shape(void **state)
{
    static const int sizes[] = {0, 1, 2, 17, 70};
    rng g = {2};
    for (int trial = 0; trial < 25; trial++) {
        const matrix *A = random_dense(*state, &g, sizes[trial % 5], sizes[trial / 5]);
        const matrix *T = matrix_transpose(*state, A);
        for (int k = 0; k < A->m * A->n; k++)
            assert_true(matrix_at(T, k / A->m, k % A->m) == A->value[k]);
        if (A->m >= A->n) check_qr(*state, A);
        check_svd(*state, A);
        check_cholesky(*state, &g, A);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(factors_give_the_matrix_back_at_every_shape)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
