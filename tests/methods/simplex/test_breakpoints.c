#include "methods/simplex/breakpoints.h"

#include "support/support.h"

/* The slope is positive before the stop and used up at it, with or without ties. */
static void stops_at_the_weighted_median(void **state)
{
    breakpoints b = {.mem = *state};
    for (uint64_t seed = 0; seed < 200; seed++) {
        rng g = {seed};
        int count = random_integer(&g, 1, 3000), places = seed % 2 ? 5 : 100000;
        double *gap = vector_new(*state, count), *drop = vector_new(*state, count);
        double slope = random_integer(&g, 0, 2 * count) + 0.5;
        breakpoints_start(&b, slope, 0);
        for (int k = 0; k < count; k++) {
            gap[k] = random_integer(&g, 0, places);
            drop[k] = random_integer(&g, 1, 2);
            breakpoints_add(&b, k, gap[k], 1, drop[k]);
        }
        breakpoint stop = breakpoints_best(&b);
        assert_int_equal(stop.k == NONE, vector_sum(count, drop) < slope);
        if (stop.k == NONE) continue;

        double passed = 0, before = 0, through = 0;
        for (int l = 0; l < b.passed; l++) {
            assert_true(b.point[l].step <= stop.step && b.point[l].k != stop.k);
            passed += b.point[l].drop;
        }
        for (int k = 0; k < count; k++) {
            before += gap[k] < stop.step ? drop[k] : 0;
            through += gap[k] <= stop.step ? drop[k] : 0;
        }
        assert_true(before <= passed && passed < slope && slope <= through);
    }
}

static breakpoints *near_tie(arena *mem, double tolerance)
{
    breakpoints *b = NEW(mem, breakpoints, 1);
    b->mem = mem;
    breakpoints_start(b, 0, tolerance);
    breakpoints_add(b, 7, 1e-7, 1e-7, WALL);
    breakpoints_add(b, 5, 2e-7, 2e-7, WALL);
    breakpoints_add(b, 3, 1.001, 1, WALL);
    return b;
}

static void harris_trades_the_tolerance_for_a_large_pivot(void **state)
{
    assert_int_equal(breakpoints_first(near_tie(*state, 1e-8)).k, 5);
    assert_int_equal(breakpoints_best(near_tie(*state, 1e-8)).k, 3);
    assert_int_equal(breakpoints_best(near_tie(*state, 1e-12)).k, 5);
}

static void backs_off_from_a_feeble_pivot(void **state)
{
    breakpoints b = {.mem = *state};
    breakpoints_start(&b, 10, 1e-9);
    breakpoints_add(&b, 0, 1, 1, 1);
    breakpoints_add(&b, 1, 2, 1, 1);
    breakpoints_add(&b, 2, 1, 1e-7, WALL);
    assert_int_equal(breakpoints_best(&b).k, 1);
    assert_int_equal(b.passed, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(stops_at_the_weighted_median),
                                       TEST(harris_trades_the_tolerance_for_a_large_pivot),
                                       TEST(backs_off_from_a_feeble_pivot)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
