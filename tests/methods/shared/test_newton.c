#include "methods/shared/newton.h"
#include "methods/shared/newton_matrix.h"
#include "support/support.h"

static matrix *random_matrix(arena *mem, rng *g, int m, int n, bool dense, int long_columns)
{
    triplets entries = {.mem = mem};
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++)
            if (dense || j < long_columns || i == j % m || random_integer(g, 0, m) == 0)
                triplets_add(&entries, i, j, random_normal(g));
    matrix *A = matrix_sparse(mem, m, n, &entries);
    return dense ? matrix_to_dense(mem, A) : A;
}

static double *random_vector(arena *mem, rng *g, int n)
{
    double *v = vector_new(mem, n);
    for (int k = 0; k < n; k++)
        v[k] = random_normal(g);
    return v;
}

/* Plants a solution, for several sets of weights, and checks both blocks of equations. */
static void assert_solves(arena *mem, rng *g, const matrix *A, const matrix *Q, double delta)
{
    int m = A->m, n = A->n;
    newton *s = newton_new(mem, A, Q, (newton_options){.daring = true});
    for (int round = 0; round < 3; round++) {
        double *w = vector_new(mem, n), *f = vector_new(mem, n), *h = vector_new(mem, m);
        double *dx = random_vector(mem, g, n), *dy = random_vector(mem, g, m);
        for (int j = 0; j < n; j++) {
            w[j] = random_integer(g, 0, 5) ? exp(2 * random_normal(g)) : 0;
            dx[j] *= w[j] > 0;
            f[j] = w[j] > 0 ? dx[j] / w[j] : 0;
        }
        if (Q) matrix_add_times(Q, 1, dx, f);
        matrix_add_transposed_times(A, -1, dy, f);
        matrix_add_times(A, 1, dx, h);
        vector_add(m, delta, dy, h);

        double *got_x = vector_new(mem, n), *got_y = vector_new(mem, m);
        assert_true(newton_factor(s, w, delta));
        assert_true(newton_solve(s, f, h, 1e-11, got_x, got_y) < 1e-9);
        for (int j = 0; j < n; j++) {
            assert_near(got_x[j], dx[j], 1e-7);
            column a = matrix_column(A, j); /* Δy itself need not be unique */
            if (w[j] > 0) assert_near(column_dot(a, got_y), column_dot(a, dy), 1e-6);
        }
    }
}

static void every_shape_is_solved(void **state)
{
    for (int seed = 0; seed < 240; seed++) {
        rng g = {(uint64_t)seed};
        int m = seed % 8 ? random_integer(&g, 1, 60) : 0, n = random_integer(&g, 1, 90);
        matrix *A = random_matrix(*state, &g, m, n, seed % 5 == 0, seed % 3), *Q = NULL;
        if (seed % 7 < 3) {
            matrix *F = random_matrix(*state, &g, n / 2 + 1, n, false, 0);
            Q = matrix_product(*state, matrix_transpose(*state, F), F);
        } else if (seed % 7 == 3) {
            Q = matrix_diagonal(*state, n, vector_filled(*state, n, 2));
        }
        assert_solves(*state, &g, A, Q, seed % 2 ? 0.01 : 0);
    }
}

static void dense_storage_spans_several_blocks(void **state)
{
    rng g = {1};
    assert_solves(*state, &g, random_matrix(*state, &g, 7, 1000, true, 0), NULL, 0);
}

static void repeated_and_empty_rows_do_no_harm(void **state)
{
    const double rows[] = {1, 2, 0, 1, 0, 0, 0, 0, 1, 2, 0, 1, 0, 1, 1, 0, 1, 3, 1, 1};
    assert_solves(*state, &(rng){2}, sparse_from_rows(*state, 5, 4, rows), NULL, 0);
    assert_solves(*state, &(rng){3}, dense_from_rows(*state, 5, 4, rows), NULL, 0);
    assert_solves(*state, &(rng){4}, matrix_dense(*state, 2, 0), NULL, 0);
}

/* Eliminated, these columns would make a matrix of 800 million entries. */
static void long_columns_are_kept(void **state)
{
    enum { M = 40000, LONG = 3 };
    rng g = {5};
    triplets entries = {.mem = *state};
    for (int i = 0; i < M; i++)
        for (int j = 0; j <= LONG; j++)
            triplets_add(&entries, i, j < LONG ? j : LONG + i, 1 + random_uniform(&g));
    matrix *A = matrix_sparse(*state, M, M + LONG, &entries);
    assert_true(newton_solves_per_factor(newton_new(*state, A, NULL, (newton_options){0})) < 1);
    assert_solves(*state, &g, A, NULL, 1);
}

/* Three groups of columns, taken in turn. Each column has most of its group's 20 rows, which
   are not adjacent, and now and then a row of the next group. */
static matrix *grouped_matrix(arena *mem, rng *g, int n)
{
    triplets entries = {.mem = mem};
    for (int j = 0; j < n; j++)
        for (int k = 0; k < 20; k++) {
            if (random_integer(g, 0, 9))
                triplets_add(&entries, j % 3 * 40 + 2 * k, j, random_normal(g));
            if (!random_integer(g, 0, 99))
                triplets_add(&entries, (j + 1) % 3 * 40 + 2 * k, j, 1);
        }
    return matrix_sparse(mem, 120, n, &entries);
}

static void dense_parts_give_the_same_matrix_and_pattern(void **state)
{
    for (int seed = 0; seed < 20; seed++) {
        rng g = {(uint64_t)seed};
        int n = 60 + 50 * seed;
        matrix *A = grouped_matrix(*state, &g, n);
        newton_matrix *N = newton_matrix_new(*state, A, NULL, NULL, NULL, false);
        assert_true(N->dense->count > 0 || N->kept > 0);
        assert_solves(*state, &g, A, NULL, 0.01);
        if (seed < 10) continue;

        double *h = vector_new(*state, n);
        for (int j = 0; j < n; j++)
            h[j] = exp(random_normal(&g));
        newton_matrix_fill(N, h);
        matrix *AH = matrix_product(*state, A, matrix_diagonal(*state, n, h));
        matrix *M = matrix_product(*state, AH, matrix_transpose(*state, A));
        assert_true(N->kept == 0 && N->dense->count >= 3);
        assert_int_equal(matrix_entries(N->upper), (matrix_entries(M) - 60) / 2 + 120);
        for (int j = 0; j < 120; j++)
            for (int at = N->upper->start[j]; at < N->upper->start[j + 1]; at++)
                assert_near(N->upper->value[at], matrix_at(M, N->upper->row[at], j), 1e-11);
    }
}

/* A lasso: each coefficient is in every observation's row, and in one short row of its own. */
static void a_short_row_stays_short(void **state)
{
    enum { ROWS = 60, COLUMNS = 200 };
    rng g = {7};
    triplets entries = {.mem = *state};
    for (int j = 0; j < COLUMNS; j++) {
        for (int i = 0; i < ROWS; i++)
            triplets_add(&entries, i, j, random_normal(&g));
        triplets_add(&entries, ROWS + j, j, 1);
        triplets_add(&entries, ROWS + j, COLUMNS + j, 1);
    }
    matrix *A = matrix_sparse(*state, ROWS + COLUMNS, 2 * COLUMNS, &entries);
    double one_dense_block = (COLUMNS + ROWS) * (ROWS + 3);
    newton *s = newton_new(*state, A, NULL, (newton_options){.daring = true});
    assert_true(newton_plan(s).entries < one_dense_block);
    assert_solves(*state, &g, A, NULL, 0.01);
}

static void overflow_is_reported(void **state)
{
    newton *s = newton_new(*state, sparse_from_rows(*state, 1, 1, (double[]){1e200}), NULL,
                           (newton_options){0});
    assert_false(newton_factor(s, (double[]){1}, 0));
    assert_true(newton_factor(s, (double[]){1e-300}, 0));

    s = newton_new(*state, grouped_matrix(*state, &(rng){8}, 600), NULL, (newton_options){0});
    assert_false(newton_factor(s, vector_filled(*state, 600, INFINITY), 0));
    assert_true(newton_factor(s, vector_filled(*state, 600, 1), 0));
}

static void solve_one(arena *mem, void *context)
{
    (void)context;
    rng g = {6};
    assert_solves(mem, &g, random_matrix(mem, &g, 5, 9, false, 1), NULL, 0);
    assert_solves(mem, &g, grouped_matrix(mem, &g, 500), NULL, 0.01);
}

static void allocations_may_fail(void **state)
{
    (void)state;
    assert_survives_failed_allocations(solve_one, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(every_shape_is_solved),
                                       TEST(dense_storage_spans_several_blocks),
                                       TEST(repeated_and_empty_rows_do_no_harm),
                                       TEST(long_columns_are_kept),
                                       TEST(dense_parts_give_the_same_matrix_and_pattern),
                                       TEST(a_short_row_stays_short),
                                       TEST(overflow_is_reported),
                                       TEST(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
