#include "support/support.h"

static const double VALUES[] = {1, 0, -2, 0, 3, 4};

static void sparse_and_dense_agree(void **state)
{
    const matrix *both[] = {sparse_from_rows(*state, 2, 3, VALUES),
                            dense_from_rows(*state, 2, 3, VALUES)};
    for (int k = 0; k < 2; k++) {
        double y[] = {10, 10}, x[3] = {0}, sizes[2] = {0};
        matrix_add_times(both[k], 2, (double[]){1, 2, 3}, y);
        assert_true(y[0] == 0 && y[1] == 46);
        matrix_add_transposed_times(both[k], -1, (double[]){1, 2}, x);
        assert_true(x[0] == -1 && x[1] == -6 && x[2] == -6);
        matrix_add_sizes(both[k], (double[]){1, -2, 3}, sizes);
        assert_true(sizes[0] == 7 && sizes[1] == 18);

        const matrix *T = matrix_transpose(*state, both[k]);
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 3; j++)
                assert_true(matrix_at(T, j, i) == VALUES[3 * i + j]);
        const matrix *gram = matrix_product(*state, both[k], T);
        assert_true(matrix_at(gram, 0, 1) == -8 && matrix_at(gram, 1, 1) == 25);
    }
}

static void repeated_entries_are_summed_and_zeros_dropped(void **state)
{
    triplets t = {.mem = *state};
    triplets_add(&t, 2, 1, 5);
    triplets_add(&t, 0, 1, 1);
    triplets_add(&t, 1, 0, 3);
    triplets_add(&t, 2, 1, 2);
    triplets_add(&t, 1, 0, -3);
    matrix *A = matrix_sparse(*state, 3, 2, &t);
    assert_int_equal(matrix_column(A, 0).count, 0);
    column a = matrix_column(A, 1);
    assert_true(a.count == 2 && a.row[0] == 0 && a.row[1] == 2 && a.value[1] == 7);
}

static void entries_may_come_in_any_order(void **state)
{
    for (int seed = 0; seed < 40; seed++) {
        rng g = {(uint64_t)seed};
        triplets entries = {.mem = *state};
        matrix *sum = matrix_dense(*state, 9, 5);
        for (int k = 0; k < 9; k++) {
            int i = seed % 2 ? k : random_integer(&g, 0, 8), j = random_integer(&g, 0, 4);
            triplets_add(&entries, i, j, 1);
            matrix_values(sum, j)[i] += entries.entry[k].value = random_integer(&g, 0, 9);
        }
        matrix *A = matrix_sparse(*state, 9, 5, &entries);
        for (int j = 0; j < 5; j++) {
            column a = matrix_column(A, j);
            for (int k = 0; k < a.count; k++)
                assert_true(a.value[k] != 0 && (k == 0 || a.row[k - 1] < a.row[k]));
            for (int i = 0; i < 9; i++)
                assert_near(matrix_at(A, i, j), matrix_at(sum, i, j), 0);
        }
    }
}

static void half_lie_on_each_side_of_the_median(void **state)
{
    rng g = {1};
    for (int n = 1; n < 200; n++) {
        double *x = vector_new(*state, n);
        for (int i = 0; i < n; i++)
            x[i] = random_integer(&g, 0, n % 2 ? 5 : 1000);
        double median = vector_median(n, x);
        int below = 0, above = 0;
        for (int i = 0; i < n; i++) {
            below += x[i] < median;
            above += x[i] > median;
        }
        assert_true(2 * below <= n && 2 * above <= n);
    }
    assert_true(vector_median(4, (double[]){9, 1, 4, 2}) == 3);
}

static void build_a_matrix(arena *mem, void *context)
{
    (void)context;
    triplets t = {.mem = arena_child(mem)};
    for (int k = 0; k < 300; k++)
        triplets_add(&t, k % 7, k % 11, 1);
    assert_int_equal(matrix_entries(matrix_sparse(mem, 7, 11, &t)), 77);
}

static void allocations_may_fail(void **state)
{
    (void)state;
    assert_survives_failed_allocations(build_a_matrix, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(sparse_and_dense_agree), TEST(repeated_entries_are_summed_and_zeros_dropped),
        TEST(entries_may_come_in_any_order), TEST(half_lie_on_each_side_of_the_median),
        TEST(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
