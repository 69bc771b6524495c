#include "support/support.h"

#include "linalg/compensated.h"

static void the_error_of_a_product_is_exact(void **state)
{
    (void)state;
    rng g = {1};
    for (int trial = 0; trial < 10000; trial++) {
        double a = ldexp(random_normal(&g), random_integer(&g, -300, 300));
        double b = ldexp(random_normal(&g), random_integer(&g, -300, 300));
        assert_true(product_error(a, b) == fma(a, b, -(a * b)));
    }
}

static void small_terms_survive_large_ones(void **state)
{
    (void)state;
    compensated sum = {0};
    compensated_add(&sum, 1);
    compensated_add(&sum, 1e20);
    compensated_add_product(&sum, -1e10, 1e10);
    assert_true(compensated_value(sum) == 1);

    sum = (compensated){-1};
    compensated_add_multiple(&sum, 3, compensated_quotient((compensated){1}, 3));
    assert_true(fabs(compensated_value(sum)) < 1e-31);
}

static void overflow_gives_what_plain_arithmetic_does(void **state)
{
    (void)state;
    compensated sum = {0};
    compensated_add_product(&sum, 0x1p1020, 0x1p-1020);
    assert_true(compensated_value(sum) == 1);
    compensated_add(&sum, INFINITY);
    assert_true(compensated_value(sum) == INFINITY);
}

static void a_weighted_norm_has_the_whole_range(void **state)
{
    (void)state;
    for (int power = -1070; power <= 1020; power += 10) {
        double x[] = {ldexp(2, power), ldexp(-3, power)};
        double norm = vector_weighted_norm(2, (double[]){4, 1}, x);
        assert_near(ldexp(norm, -power), 5, 1e-15);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_error_of_a_product_is_exact),
                                       TEST(small_terms_survive_large_ones),
                                       TEST(overflow_gives_what_plain_arithmetic_does),
                                       TEST(a_weighted_norm_has_the_whole_range)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
