#include "support/support.h"

#include "linalg/ldl.h"

/* A diagonally dominant matrix with pivots of both signs, whose last `dense` nodes meet most of
   the others. */
static matrix *random_upper(arena *mem, rng *g, int n, int per_column, int dense)
{
    triplets entries = {.mem = mem};
    double *sum = vector_filled(mem, n, 1);
    for (int j = 1; j < n; j++)
        for (int k = 0; k < (j < n - dense ? per_column : n); k++) {
            int i = random_integer(g, 0, j - 1);
            double value = random_normal(g);
            triplets_add(&entries, i, j, value);
            sum[i] += fabs(value);
            sum[j] += fabs(value);
        }
    for (int j = 0; j < n; j++)
        triplets_add(&entries, j, j, random_integer(g, 0, 1) ? sum[j] : -sum[j]);
    return matrix_sparse(mem, n, n, &entries);
}

static void check_solve(arena *mem, const matrix *upper, ldl *f, const double *x)
{
    int n = upper->n;
    double *b = vector_new(mem, n);
    matrix_add_times(upper, 1, x, b);
    matrix_add_transposed_times(upper, 1, x, b);
    for (int j = 0; j < n; j++)
        b[j] -= matrix_at(upper, j, j) * x[j];
    assert_true(ldl_factor(f));
    assert_int_equal(ldl_replaced(f), 0);
    ldl_solve(f, b);
    for (int j = 0; j < n; j++)
        assert_near(b[j], x[j], 1e-10);
}

static void it_solves_whatever_the_supernodes_are(void **state)
{
    const int shapes[][3] = {{0, 0, 0},   {1, 0, 0},    {30, 1, 0},   {200, 2, 0},
                             {300, 6, 0}, {400, 0, 12}, {300, 1, 70}, {110, 0, 110}};
    rng g = {1};
    for (size_t l = 0; l < sizeof shapes / sizeof *shapes; l++) {
        matrix *upper = random_upper(*state, &g, shapes[l][0], shapes[l][1], shapes[l][2]);
        ldl *f = ldl_new(*state, upper);
        double *x = vector_new(*state, upper->n);
        for (int round = 0; round < 2; round++) {
            for (int j = 0; j < upper->n; j++)
                x[j] = random_normal(&g);
            check_solve(*state, upper, f, x);
            vector_scale((int)matrix_entries(upper), -3, upper->value);
        }
    }
}

static void a_lost_pivot_is_replaced(void **state)
{
    ldl *f = ldl_new(*state, sparse_from_rows(*state, 2, 2, (double[]){1, 1, 0, 1}));
    double x[] = {2, 2};
    assert_true(ldl_factor(f));
    assert_int_equal(ldl_replaced(f), 1);
    ldl_solve(f, x);
    assert_near(x[0] + x[1], 2, 1e-9);
}

static void an_infinite_pivot_is_an_overflow(void **state)
{
    const double rows[] = {1e-300, 1e10, 0, -1e-300};
    assert_false(ldl_factor(ldl_new(*state, sparse_from_rows(*state, 2, 2, rows))));
}

/* Pairs of nodes, of which one meets all the dense ones: the shape of a robust regression. */
static void dense_neighbours_are_not_handed_on(void **state)
{
    enum { PAIRS = 500, DENSE = 10, ALL = 2 * PAIRS + DENSE };
    for (int heavy = 0; heavy < 2; heavy++) {
        triplets entries = {.mem = *state};
        for (int j = 0; j < ALL; j++)
            triplets_add(&entries, j, j, 1);
        for (int i = 0; i < 2 * PAIRS; i += 2) {
            triplets_add(&entries, i, i + 1, 1);
            for (int j = 2 * PAIRS; j < ALL; j++)
                triplets_add(&entries, i + heavy, j, 1);
        }
        ldl *f = ldl_new(*state, matrix_sparse(*state, ALL, ALL, &entries));
        assert_true(ldl_plan_of(f).entries <= PAIRS * (3 + DENSE) + 2 * DENSE * DENSE);
    }
}

/* A cubic grid has small separators, which minimum degree does not find. */
static void a_costly_order_is_replaced_by_nested_dissection(void **state)
{
    enum { SIDE = 28, ALL = SIDE * SIDE * SIDE };
    triplets entries = {.mem = *state};
    for (int j = 0; j < ALL; j++) {
        triplets_add(&entries, j, j, 7);
        for (int stride = 1; stride < ALL; stride *= SIDE)
            if (j / stride % SIDE > 0) triplets_add(&entries, j - stride, j, -1);
    }
    matrix *upper = matrix_sparse(*state, ALL, ALL, &entries);
    ldl *f = ldl_new(*state, upper);
    double by_degree = ldl_plan_of(f).flops;
    ldl_analyse(f);
    assert_true(ldl_plan_of(f).flops < 0.75 * by_degree);
    check_solve(*state, upper, f, vector_filled(*state, ALL, 1));
}

static void a_pivot_of_the_wrong_sign_is_counted(void **state)
{
    rng g = {2};
    for (int j = 0; j < 150; j += 7) {
        matrix *upper = random_upper(*state, &g, 150, 3, 30);
        for (int k = 0; k < 150; k++)
            upper->value[upper->start[k + 1] - 1] = fabs(matrix_at(upper, k, k));
        ldl *f = ldl_new(*state, upper);
        double *entry = upper->value + upper->start[j + 1], right = *entry;
        *entry = 1e4; /* beside the diagonal, so that a 2 × 2 block is indefinite */
        assert_true(!ldl_factor(f) || ldl_replaced(f) > 0);
        *entry = NAN;
        assert_true(!ldl_factor(f) || ldl_replaced(f) > 0);
        *entry = right;
        check_solve(*state, upper, f, vector_filled(*state, 150, 1));
    }
}

static void the_cost_is_known_before_factoring(void **state)
{
    rng g = {3};
    assert_near(ldl_plan_of(ldl_new(*state, random_upper(*state, &g, 100, 1, 0))).entries, 199,
                0);
    ldl_plan full = ldl_plan_of(ldl_new(*state, random_upper(*state, &g, 100, 0, 100)));
    assert_near(full.entries, 5050, 0.03);
    assert_near(full.flops, 1e6 / 3, 0.1);
}

/* Each of a few hubs has its own spokes, which do not meet the other hubs. */
static void rows_set_aside_as_dense_are_not_counted_as_full(void **state)
{
    enum { HUBS = 10, ALL = 1000 };
    triplets entries = {.mem = *state};
    for (int j = 0; j < ALL; j++) {
        triplets_add(&entries, j, j, 1);
        if (j >= HUBS) triplets_add(&entries, j % HUBS, j, 1);
    }
    ldl *f = ldl_new(*state, matrix_sparse(*state, ALL, ALL, &entries));
    assert_near(ldl_plan_of(f).entries, 2 * ALL - HUBS, 0);
}

static void factor_one(arena *mem, void *context)
{
    (void)context;
    assert_true(ldl_factor(ldl_new(mem, random_upper(mem, &(rng){4}, 30, 2, 5))));
}

static void memory_may_run_out(void **state)
{
    (void)state;
    assert_survives_failed_allocations(factor_one, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(it_solves_whatever_the_supernodes_are),
                                       TEST(a_lost_pivot_is_replaced),
                                       TEST(an_infinite_pivot_is_an_overflow),
                                       TEST(a_pivot_of_the_wrong_sign_is_counted),
                                       TEST(the_cost_is_known_before_factoring),
                                       TEST(rows_set_aside_as_dense_are_not_counted_as_full),
                                       TEST(memory_may_run_out),
                                       TEST(dense_neighbours_are_not_handed_on),
                                       TEST(a_costly_order_is_replaced_by_nested_dissection)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
