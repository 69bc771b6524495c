#include "support/support.h"

#include "base/distributions.h"

/* Against R's qt, qnorm, pt and pf. */
static void quantiles_and_tails_agree_with_R(void **state)
{
    (void)state;
    assert_near(student_critical(0.95, 1), 12.7062047362, 1e-10);
    assert_near(student_critical(0.95, 17), 2.10981557783, 1e-10);
    assert_near(student_critical(0.999, 2.5), 18.2778935281, 1e-10);
    assert_near(student_critical(0.95, 1e12), 1.95996398454, 1e-8);
    assert_near(normal_quantile(1e-12), -7.0344838253, 1e-10);
    assert_near(normal_quantile(0.6), 0.253347103136, 1e-11);
    assert_near(student_tails(-30, 10) / 3.96179234203e-11, 1, 1e-10);
    assert_near(student_tails(0.01, 1e6), 0.992021289366, 1e-10);
    assert_near(fisher_tail(59.9, 3, 17) / 3.0171934619e-09, 1, 1e-10);
    assert_near(fisher_tail(1.01, 4000, 1e6), 0.325548218554, 1e-10);
}

static void many_degrees_of_freedom_cost_no_digits(void **state)
{
    (void)state;
    assert_near(fisher_tail(2.9, 1, 1e9), 0.08857955289053096, 1e-14);
    assert_near(student_tails(2, 1e8), 0.045500266595906738, 1e-14);
    assert_near(student_tails(1, 1e8), 0.31731051028262164, 1e-14);
}

static void the_ends_are_exact(void **state)
{
    (void)state;
    assert_true(student_tails(0, 5) == 1 && student_tails(INFINITY, 5) == 0);
    assert_true(normal_quantile(0.5) == 0 && isnan(student_tails(NAN, 5)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(quantiles_and_tails_agree_with_R),
                                       TEST(many_degrees_of_freedom_cost_no_digits),
                                       TEST(the_ends_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
