#include "support/support.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

static void assert_as_strtod(const char *text)
{
    double got = NAN, want = strtod(text, NULL);
    const char *end = text + strlen(text);
    assert_ptr_equal(number_parse(text, end, &got), end);
    if (got != want || signbit(got) != signbit(want))
        fail_msg("%s read as %a, not %a", text, got, want);
}

static void random_decimals_round_correctly(void **state)
{
    (void)state;
    rng g = {1};
    for (int trial = 0; trial < 200000; trial++) {
        char text[64];
        int count = random_integer(&g, 1, 22), point = random_integer(&g, 0, count), at = 0;
        for (int k = 0; k < count; k++) {
            if (k == point) text[at++] = '.';
            text[at++] = (char)('0' + random_integer(&g, 0, 9));
        }
        int reach = trial % 8 ? 12 : 330;
        snprintf(text + at, 8, "e%d", random_integer(&g, -reach, reach));
        assert_as_strtod(text);
    }
}

static void ties_and_extremes_round_correctly(void **state)
{
    const char *cases[] = {"9007199254740993",
                           "9007199254740995",
                           "9007199254740993.001",
                           "4503599627370496.5",
                           "4503599627370497.5",
                           "18446744073709551616",
                           "0.000000000000000000000",
                           "-0",
                           "1e23",
                           "2.4703282292062328e-324",
                           "1.7976931348623159e308",
                           "1e99999999999999999999999",
                           "0e99999999999",
                           "+5."};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_as_strtod(cases[k]);
    assert_as_strtod(arena_printf(*state, "9007199254740993.%02000d", 0));
    assert_as_strtod(arena_printf(*state, "9007199254740993.%02000d", 1));
    assert_as_strtod(arena_printf(*state, "0.%02000de2000", 7));
}

static long length_read(const char *text)
{
    double value = 0;
    const char *after = number_parse(text, text + strlen(text), &value);
    return after ? after - text : NONE;
}

static void only_decimals_are_numbers(void **state)
{
    const char *refused[] = {"",   "-",  ".",   "+.e1", "inf", "nan",
                             " 1", "e5", "--1", "+-1",  "-inf"};
    for (size_t k = 0; k < sizeof refused / sizeof *refused; k++)
        assert_int_equal(length_read(refused[k]), NONE);
    const char *one_digit[] = {"0x10", "1e", "1e+", "1,5", "1D3", "2x"};
    for (size_t k = 0; k < sizeof one_digit / sizeof *one_digit; k++)
        assert_int_equal(length_read(one_digit[k]), 1);

    const char *text = "1.5D+03";
    double value = 0;
    assert_ptr_equal(number_parse_fortran(*state, text, text + 7, &value), text + 7);
    assert_true(value == 1500);
    assert_ptr_equal(number_parse(text, text + 1, &value), text + 1);
    assert_true(value == 1);
    text = "1e2d3";
    assert_ptr_equal(number_parse_fortran(*state, text, text + 5, &value), text + 3);
    assert_true(value == 100);
    text = arena_printf(*state, "1.%02000dD12", 0);
    const char *end = text + strlen(text);
    assert_ptr_equal(number_parse_fortran(*state, text, end, &value), end);
    assert_true(value == 1e12);
}

static void formatting_is_short_and_loses_nothing(void **state)
{
    (void)state;
    char text[NUMBER_ROOM];
    assert_string_equal(number_format(0.1, text), "0.1");
    assert_string_equal(number_format(0.1 + 0.2, text), "0.30000000000000004");
    assert_string_equal(number_format(-1200, text), "-1200");
    assert_string_equal(number_format(DBL_TRUE_MIN, text), "5e-324");
    rng g = {2};
    for (int trial = 0; trial < 20000; trial++) {
        double x = ldexp(random_normal(&g), random_integer(&g, -1070, 1020));
        assert_true(strtod(number_format(x, text), NULL) == x);
    }
}

static void assert_as_printf(double x)
{
    char got[NUMBER_ROOM], want[2 * DBL_MAX_10_EXP];
    int digits = DBL_DIG;
    do
        snprintf(want, sizeof want, "%.*g", digits++, x);
    while (strtod(want, NULL) != x);
    assert_string_equal(number_format(x, got), want);
}

static void formatting_agrees_with_printf(void **state)
{
    (void)state;
    rng g = {3};
    for (int trial = 0; trial < 30000; trial++) {
        assert_as_printf(ldexp(random_normal(&g), random_integer(&g, -55, 55)));
        assert_as_printf(ldexp(random_integer(&g, -99999, 99999), random_integer(&g, -70, 40)));
        assert_as_printf(random_integer(&g, 1, 99999) / pow(10, random_integer(&g, 0, 20)));
    }
    for (int k = DBL_MIN_EXP - 1; k < DBL_MAX_EXP; k++)
        assert_as_printf(ldexp(1, k));
    for (int k = -60; k <= 60; k++)
        for (int step = -20; step <= 20; step++) {
            assert_as_printf(pow(10, k) * (1 + step * DBL_EPSILON / 2));
            assert_as_printf(ldexp(1 + step * DBL_EPSILON / 2, k));
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(random_decimals_round_correctly), TEST(ties_and_extremes_round_correctly),
        TEST(only_decimals_are_numbers), TEST(formatting_is_short_and_loses_nothing),
        TEST(formatting_agrees_with_printf)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
