#include "methods/methods.h"
#include "support/support.h"

static void solves_planted_programs_by_every_rule(void **state)
{
    (void)state;
    for (int variant = 0; variant < 6; variant++) {
        const choice rule[] = {{"pricing", variant % 3}, {0}};
        settings s = {.textbook = variant >= 3, .choices = rule};
        assert_solves_planted(&primal_simplex_method, &s, 600, 0);
    }
}

typedef struct {
    int phase;
    double objective;
} progress;

static bool check_descent(void *context, const iteration *it)
{
    progress *last = context;
    int phase = (int)iteration_detail(it, "phase")->number;
    assert_true(phase >= last->phase);
    if (phase == 2) assert_true(it->residuals.primal < 1e-12);
    if (last->phase == 2) assert_true(it->objective <= last->objective + 1e-12);
    *last = (progress){phase, it->objective};
    return true;
}

static void the_textbook_walk_is_feasible_and_never_climbs(void **state)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        problem *p = plant(*state, &(rng){seed}, OPTIMAL, 0).p;
        p->maximize = false;
        settings s = {.textbook = true, .watch = {check_descent, &(progress){0}}};
        assert_int_not_equal(solve(*state, p, &primal_simplex_method, &s).status, UNDECIDED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(solves_planted_programs_by_every_rule),
                                       TEST(the_textbook_walk_is_feasible_and_never_climbs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
