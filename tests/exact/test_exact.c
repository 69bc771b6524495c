#include "exact/exact.h"

#include "sensitivity/conflict.h"
#include "sensitivity/ranges.h"
#include "support/support.h"

static const status STATUSES[] = {OPTIMAL, INFEASIBLE, UNBOUNDED};

static exact_solution from(arena *mem, const problem *p, solution guess)
{
    evidence hint = {.basis = guess.basis, .farkas = guess.farkas, .ray = guess.ray};
    budget b = budget_of(&(settings){0});
    return exact_solve(mem, rational_of(mem, p), &hint, &b);
}

/* The planted data are whole numbers, so the planted answer is the exact one. */
static void finds_the_planted_answer_from_any_basis(void **state)
{
    long pivots = 0;
    for (uint64_t seed = 0; seed < 450; seed++) {
        arena *mem = arena_child(*state);
        rng g = {seed};
        planted known = plant(mem, &g, STATUSES[seed % 3], 0);
        const problem *p = known.p;
        standing *muddle = NEW(mem, standing, p->n + p->m);
        for (int k = 0; k < p->n + p->m; k++)
            muddle[k] = (standing)random_integer(&g, BASIC, AT_ZERO);
        solution guesses[] = {{0}, {.basis = muddle}, solve(mem, p, NULL, &(settings){0})};
        for (int l = 0; l < 3; l++) {
            exact_solution e = from(mem, p, guesses[l]);
            assert_int_equal(e.status, known.status);
            pivots += e.pivots;
            if (e.status != OPTIMAL) continue;
            assert_int_equal(mpq_cmp_si(e.objective, lround(known.optimum), 1), 0);
            if (l == 2) assert_int_equal(e.pivots, 0);
        }
        arena_free(mem);
    }
    assert_true(pivots > 1000);
}

static problem *beale(arena *mem)
{
    const double rows[] = {0.25, -8, -1, 9, 0.5, -12, -0.5, 3, 0, 0, 1, 0};
    problem *p = problem_new(mem, sparse_from_rows(mem, 3, 4, rows));
    vector_copy(4, (double[]){-0.75, 20, -0.5, 6}, p->c);
    for (int i = 0; i < 3; i++)
        problem_bound(p, 4 + i, -INFINITY, i == 2);
    return p;
}

static void does_not_cycle(void **state)
{
    exact_solution e = from(*state, beale(*state), (solution){0});
    assert_int_equal(mpq_cmp_si(e.objective, -5, 4), 0);
}

static void stops_at_the_deadline(void **state)
{
    budget late = {.deadline = -1};
    exact_solution e =
        exact_solve(*state, rational_of(*state, beale(*state)), &(evidence){0}, &late);
    assert_int_equal(e.status, LIMIT);
    assert_null(e.x);
}

static bool always(const budget *b)
{
    (void)b;
    return true;
}

static void stops_when_interrupted(void **state)
{
    const problem *p = plant(*state, &(rng){1}, OPTIMAL, 0).p;
    budget b = budget_of(&(settings){.interrupted = always});
    exact_solution e = exact_solve(*state, rational_of(*state, p), &(evidence){0}, &b);
    assert_int_equal(e.status, LIMIT);
}

static void the_judge_forgives_nothing(void **state)
{
    problem *p = beale(*state);
    const rational *r = rational_of(*state, p);
    exact_solution e = from(*state, p, (solution){0});
    mpq_t *tiny = fractions_new(*state, 4);
    fraction_read_decimal(*state, "1e-300", tiny[0]);
    mpq_ptr numbers[] = {e.x[0], e.x[1], e.y[0], e.y[2]};
    for (int l = 0; l < 4; l++) {
        assert_true(rational_is_optimal(*state, r, e.x, e.y));
        mpq_add(numbers[l], numbers[l], tiny[0]);
        assert_false(rational_is_optimal(*state, r, e.x, e.y));
        mpq_sub(numbers[l], numbers[l], tiny[0]);
    }
    assert_false(rational_is_infeasible(*state, r, e.y));
    assert_false(rational_is_infeasible(*state, r, tiny));
    assert_false(rational_is_unbounded(*state, r, e.x, tiny));
    assert_false(rational_is_unbounded(*state, r, e.x, fractions_new(*state, 4)));
}

/* With only the blamed bounds, less the one of variable `spared`. */
static status status_of_part(arena *mem, const problem *p, const int *blamed, int spared,
                             bool all_columns)
{
    problem *part = problem_new(mem, p->A);
    for (int k = 0; k < p->n + p->m; k++) {
        bool both = all_columns && (k < p->n || (blamed[k] && k != spared));
        int side = k == spared ? 0 : blamed[k];
        problem_bound(part, k, both || side < 0 ? p->lower[k] : -INFINITY,
                      both || side > 0 ? p->upper[k] : INFINITY);
    }
    return solve(mem, part, NULL, &(settings){0}).status;
}

static void a_conflict_is_irreducible(void **state)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        arena *mem = arena_child(*state);
        const problem *p = plant(mem, &(rng){seed}, seed % 10 ? INFEASIBLE : OPTIMAL, 0).p;
        budget b = budget_of(&(settings){0});
        const double *hint = seed % 2 ? solve(mem, p, NULL, &(settings){0}).farkas : NULL;
        exact_solution e = conflict_find(mem, rational_of(mem, p), hint, &b);
        assert_int_equal(e.status, seed % 10 ? INFEASIBLE : OPTIMAL);
        if (e.blamed)
            assert_int_equal(status_of_part(mem, p, e.blamed, NONE, false), INFEASIBLE);
        for (int k = 0; e.blamed && k < p->n + p->m; k++) {
            if (!e.blamed[k]) continue;
            assert_int_equal(status_of_part(mem, p, e.blamed, k, false), OPTIMAL);
            if (k >= p->n) assert_int_equal(status_of_part(mem, p, e.blamed, k, true), OPTIMAL);
        }
        arena_free(mem);
    }
}

/* x_j+1 ≥ x_j + 1 for each j, round a cycle or along a chain that must end too soon. */
static problem *precedences(arena *mem, int n, bool cycle, double lower)
{
    int m = cycle ? n : n - 1;
    triplets entries = {.mem = mem};
    for (int i = 0; i < m; i++) {
        triplets_add(&entries, i, i, -1);
        triplets_add(&entries, i, (i + 1) % n, 1);
    }
    problem *p = problem_new(mem, matrix_sparse(mem, m, n, &entries));
    for (int k = 0; k < n + m; k++)
        problem_bound(p, k, k < n ? lower : 1, INFINITY);
    if (!cycle) p->upper[n - 1] = n - 2;
    return p;
}

static void a_long_conflict_takes_few_pivots(void **state)
{
    for (int kind = 0; kind < 3; kind++) {
        problem *p = precedences(*state, 400, kind < 2, kind ? 0 : -INFINITY);
        budget b = budget_of(&(settings){0});
        const double *hint = solve(*state, p, NULL, &(settings){0}).farkas;
        exact_solution e = conflict_find(*state, rational_of(*state, p), hint, &b);
        assert_int_equal(e.status, INFEASIBLE);
        for (int i = 0; i < p->m; i++)
            assert_int_equal(e.blamed[p->n + i], -1);
        assert_true(b.inner_iterations + e.pivots < 10);
    }
}

/* If task 100 cannot start before time 100 anyway, the rows that lead up to it are idle. */
static void a_bound_can_stand_for_the_start_of_a_chain(void **state)
{
    problem *p = precedences(*state, 200, false, 0);
    p->lower[100] = 100;
    budget b = budget_of(&(settings){0});
    const double *hint = vector_filled(*state, p->m, 1);
    exact_solution e = conflict_find(*state, rational_of(*state, p), hint, &b);
    assert_int_equal(e.status, INFEASIBLE);
    for (int i = 0; i < p->m; i++)
        assert_int_equal(e.blamed[p->n + i], i < 100 ? 0 : -1);
}

/* Re-solves with a number changed, and expects the objective to have moved at that rate. */
static void assert_rate(arena *mem, planted known, double *number, double *twin, double to,
                        double rate)
{
    if (!isfinite(to)) return;
    double old = *number;
    *number = *twin = to;
    solution r = solve(mem, known.p, NULL, &(settings){0});
    *number = *twin = old;
    assert_int_equal(r.status, OPTIMAL);
    assert_near(r.objective / known.objective_unit,
                (known.optimum + rate * (to - old)) / known.objective_unit, 1e-7);
}

static void prices_hold_to_the_ends_of_their_ranges(void **state)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        arena *mem = arena_child(*state);
        planted known = plant(mem, &(rng){seed}, OPTIMAL, seed % 2 ? 10 : 0);
        problem *p = known.p;
        budget b = budget_of(&(settings){0});
        const ranges *r = ranges_of(mem, p, solve(mem, p, NULL, &(settings){0}).basis, &b);
        for (int k = 0; k < p->n + p->m; k++) {
            double *bound = r->bound[k] == p->upper[k] ? &p->upper[k] : &p->lower[k];
            double *twin = p->lower[k] == p->upper[k] ? &p->lower[k] : bound;
            double inward = 1 - 1e-9; /* at the very end, rounding may leave no solution */
            for (int end = 0; end < 2; end++) {
                double to = end ? r->bound_to[k] : r->bound_from[k];
                assert_rate(mem, known, bound, twin, *bound + inward * (to - *bound),
                            r->price[k]);
                if (k >= p->n) continue;
                to = end ? r->cost_to[k] : r->cost_from[k];
                assert_rate(mem, known, p->c + k, p->c + k, p->c[k] + inward * (to - p->c[k]),
                            r->value[k]);
            }
        }
        arena_free(mem);
    }
}

static void analyse(arena *mem, void *context)
{
    const problem *p = context;
    budget b = budget_of(&(settings){0});
    exact_solution e = from(mem, p, (solution){0});
    if (e.status == OPTIMAL) ranges_of(mem, p, e.basis, &b);
    if (e.status == INFEASIBLE) conflict_find(mem, rational_of(mem, p), NULL, &b);
}

static void survives_failed_allocations(void **state)
{
    for (int l = 0; l < 3; l++)
        assert_survives_failed_allocations(analyse, plant(*state, &(rng){1}, STATUSES[l], 0).p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(finds_the_planted_answer_from_any_basis),
                                       TEST(does_not_cycle),
                                       TEST(stops_at_the_deadline),
                                       TEST(stops_when_interrupted),
                                       TEST(the_judge_forgives_nothing),
                                       TEST(a_conflict_is_irreducible),
                                       TEST(a_long_conflict_takes_few_pivots),
                                       TEST(a_bound_can_stand_for_the_start_of_a_chain),
                                       TEST(prices_hold_to_the_ends_of_their_ranges),
                                       TEST(survives_failed_allocations)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
