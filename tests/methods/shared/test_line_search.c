#include "support/support.h"

#include "methods/shared/line_search.h"

enum { TERMS = 40 };

static double derivative(int n, const double *value, const double *rate, double lower, double t)
{
    double sum = 0;
    for (int k = 0; k < n; k++)
        sum += rate[k] * clamp(value[k] + t * rate[k], lower, 1);
    return sum;
}

static void the_derivative_first_vanishes_at_the_minimum(void **state)
{
    (void)state;
    int moved = 0;
    for (int seed = 0; seed < 2000; seed++) {
        rng g = {(uint64_t)seed};
        int n = random_integer(&g, 1, TERMS);
        double value[TERMS], rate[TERMS], lower = seed % 3 ? -1 : -INFINITY;
        struct kink kinks[2 * TERMS];
        line_search s = {.kinks = kinks};
        for (int k = 0; k < n; k++) {
            value[k] = seed % 2 ? random_integer(&g, -4, 4) : 5 * random_normal(&g);
            rate[k] = seed % 2 ? random_integer(&g, -2, 2) : random_normal(&g);
            line_search_add(&s, 1, value[k], rate[k], lower, 1);
        }
        double t = line_search_minimum(&s);
        assert_true(derivative(n, value, rate, lower, t) > -1e-9);
        if (t > 0) assert_true(derivative(n, value, rate, lower, t * (1 - 1e-6)) < 0);
        moved += t > 0;
    }
    assert_true(moved > 500);
}

static void a_function_that_falls_for_ever_has_no_minimum(void **state)
{
    (void)state;
    struct kink kinks[2];
    line_search s = {.slope = {-3}, .kinks = kinks};
    line_search_add(&s, 1, -5, 1, -1, 1);
    assert_true(isinf(line_search_minimum(&s)));
}

/* A steep term is curved for a moment. What curvature is left is 1e-20 of its own. */
static void a_small_curvature_survives_a_large_one(void **state)
{
    (void)state;
    struct kink kinks[2];
    line_search s = {.slope = {-3}, .curvature = {1}, .kinks = kinks};
    line_search_add(&s, 1e20, 0, 1, -1, 1e-20);
    assert_near(line_search_minimum(&s), 2, 1e-15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_derivative_first_vanishes_at_the_minimum),
                                       TEST(a_small_curvature_survives_a_large_one),
                                       TEST(a_function_that_falls_for_ever_has_no_minimum)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
