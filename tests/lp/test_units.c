#include "lp/conversion.h"
#include "support/support.h"

/* A program with no zero among its coefficients, costs and right-hand sides. */
static problem *full_program(arena *mem, rng *g, int largest)
{
    int m = random_integer(g, 1, 6), n = random_integer(g, 1, 8);
    matrix *A = matrix_dense(mem, m, n);
    problem *p = problem_new(mem, A);
    for (int k = 0; k < m * n; k++)
        A->value[k] = random_integer(g, 1, largest) * (k % 3 ? 1 : -1);
    for (int j = 0; j < n; j++)
        p->c[j] = -random_integer(g, 1, largest);
    for (int i = 0; i < m; i++)
        problem_bound(p, n + i, -INFINITY, random_integer(g, 1, largest));
    return p;
}

/* A unit need only be right to within a few per cent. */
static void assert_same_unit(double got, double want)
{
    assert_near(log2(got / want), 0, 0.05);
}

static void ones_are_in_their_natural_units(void **state)
{
    const problem *p = full_program(*state, &(rng){1}, 1);
    units u = units_of(*state, p);
    for (int k = 0; k < p->n + p->m; k++)
        assert_true(u.variable[k] == 1);
    assert_true(u.objective == 1);
}

static void units_follow_a_change_of_units(void **state)
{
    for (int seed = 0; seed < 200; seed++) {
        rng g = {(uint64_t)seed};
        const problem *p = full_program(*state, &g, 99);
        int count = p->n + p->m;
        double *change = vector_new(*state, count + 1);
        for (int k = 0; k <= count; k++)
            change[k] = pow(10, random_integer(&g, -12, 12));
        const problem *q =
            conversion_rescale(*state, conversion_start(*state, p), change, change[count])->p;

        units before = units_of(*state, p), after = units_of(*state, q);
        for (int k = 0; k < count; k++)
            assert_same_unit(after.variable[k] * change[k], before.variable[k]);
        assert_same_unit(after.objective * change[count], before.objective);
    }
}

static void bounds_that_stand_for_none_are_not_believed(void **state)
{
    problem *p = full_program(*state, &(rng){2}, 1);
    vector_fill(p->n, 1e20, p->upper);
    units u = units_of(*state, p);
    for (int k = 0; k < p->n + p->m; k++)
        assert_near(log2(u.variable[k]), 0, 2);
}

static void rounding_error_in_place_of_a_zero_is_not_believed(void **state)
{
    for (int power = 7; power <= 40; power++) {
        double e = pow(10, -power), rows[] = {1, e, e, 1, 1, 1, 0, 1, 1};
        problem *p = problem_new(*state, dense_from_rows(*state, 3, 3, rows));
        vector_fill(3, 1, p->c);
        vector_fill(6, 1, p->upper);
        units u = units_of(*state, p);
        for (int k = 0; k < 6; k++)
            assert_near(log2(u.variable[k]), 0, 1);
    }
}

static void a_program_without_data_has_units_of_one(void **state)
{
    for (int size = 0; size < 3; size++) {
        units u = units_of(*state, problem_new(*state, matrix_dense(*state, size, size)));
        for (int k = 0; k < 2 * size; k++)
            assert_true(u.variable[k] == 1);
        assert_true(u.objective == 1);
    }
}

static void extreme_data_give_finite_units(void **state)
{
    problem *p = problem_new(*state, dense_from_rows(*state, 1, 2, (double[]){1e-300, 1e300}));
    problem_bound(p, 2, 1e300, 1e300);
    p->c[0] = 1e300;
    units u = units_of(*state, p);
    for (int k = 0; k < 3; k++)
        assert_true(isnormal(u.variable[k]));
    assert_true(isnormal(u.objective));
}

static void find_units(arena *mem, void *context)
{
    (void)context;
    units_of(mem, full_program(mem, &(rng){3}, 9));
}

static void allocations_may_fail(void **state)
{
    (void)state;
    assert_survives_failed_allocations(find_units, NULL);
}

/* Scaling an extreme program can overflow, and its auxiliary programs are then scaled in turn.
 */
static void an_entry_that_is_not_a_number_is_passed_over(void **state)
{
    matrix *A = dense_from_rows(*state, 2, 2, (double[]){1, NAN, NAN, 1});
    units u = units_of(*state, problem_new(*state, A));
    for (int k = 0; k < 4; k++)
        assert_true(u.variable[k] == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(ones_are_in_their_natural_units),
                                       TEST(an_entry_that_is_not_a_number_is_passed_over),
                                       TEST(units_follow_a_change_of_units),
                                       TEST(bounds_that_stand_for_none_are_not_believed),
                                       TEST(rounding_error_in_place_of_a_zero_is_not_believed),
                                       TEST(a_program_without_data_has_units_of_one),
                                       TEST(extreme_data_give_finite_units),
                                       TEST(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
