#include "exact/tableau.h"

#include "methods/methods.h"
#include "support/support.h"

static void reads_doubles_as_their_decimals(void **state)
{
    const double row[] = {0.1, -2.5e-7, 1e22, -0.0, 1.0 / 3};
    const char *exact[] = {"1/10", "-1/4000000", "10000000000000000000000", "0",
                           "3333333333333333/10000000000000000"};
    problem *p = problem_new(*state, dense_from_rows(*state, 1, 5, row));
    tableau *t = tableau_new(*state, rational_of(*state, p));
    char got[128];
    for (int j = 0; j < 5; j++)
        assert_string_equal(mpq_get_str(got, 10, tableau_entry(t, 0, j)), exact[j]);
}

static tableau *optimal_tableau(arena *mem, const problem *p)
{
    solution r = solve(mem, p, &primal_simplex_method, &(settings){0});
    tableau *t = tableau_new(mem, rational_of(mem, p));
    tableau_set_basis(mem, t, r.basis);
    return t;
}

/* The planted data are whole numbers, so nothing here is rounded. */
static void the_simplex_basis_is_exactly_optimal(void **state)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        planted known = plant(*state, &(rng){seed}, OPTIMAL, 0);
        const problem *p = known.p;
        tableau *t = optimal_tableau(*state, p);
        assert_int_equal(mpq_cmp_si(tableau_objective(t), lround(known.optimum), 1), 0);
        for (int j = 0; j < p->n; j++) {
            double x = mpq_get_d(tableau_value(t, j));
            double d = problem_sense(p) * mpq_sgn(tableau_entry(t, p->m, j));
            assert_true(x >= p->lower[j] && x <= p->upper[j]);
            assert_true(d == 0 || x == (d > 0 ? p->lower[j] : p->upper[j]));
        }
    }
}

static void a_pivot_undoes_itself(void **state)
{
    const problem *p = plant(*state, &(rng){3}, OPTIMAL, 2).p;
    tableau *first = optimal_tableau(*state, p), *t = tableau_clone(*state, first);
    for (int q = 0; q < p->n + p->m; q++) {
        int k = t->head[0];
        assert_int_equal(tableau_pivot(t, 0, q), mpq_sgn(tableau_entry(first, 0, q)) != 0);
        assert_true(tableau_pivot(t, 0, k));
    }
    for (int i = 0; i <= p->m; i++)
        for (int k = 0; k < p->n + p->m; k++)
            assert_true(mpq_equal(tableau_entry(t, i, k), tableau_entry(first, i, k)));
}

static void make_and_clone(arena *mem, void *p)
{
    tableau_clone(mem, tableau_new(mem, rational_of(mem, p)));
}

static void survives_failed_allocations(void **state)
{
    assert_survives_failed_allocations(make_and_clone, plant(*state, &(rng){1}, OPTIMAL, 0).p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(reads_doubles_as_their_decimals), TEST(the_simplex_basis_is_exactly_optimal),
        TEST(a_pivot_undoes_itself), TEST(survives_failed_allocations)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
