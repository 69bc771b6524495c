/* What the two simplex methods share: the workspace, its invariants and its reuse. */
#include "methods/simplex/simplex.h"

#include "methods/methods.h"
#include "methods/simplex/dual_simplex.h"
#include "methods/simplex/pricing.h"
#include "methods/simplex/primal_simplex.h"
#include "support/support.h"

static const method *const BOTH[] = {&primal_simplex_method, &dual_simplex_method};

/* A workspace, with a check that is run at every iteration. */
typedef struct bench {
    settings asked;
    budget spent;
    task t;
    simplex *s;
    void (*check)(struct bench *b);
    double objective[2];
} bench;

static bool notify(void *context, const iteration *it)
{
    (void)it;
    bench *b = context;
    b->check(b);
    return true;
}

/* The problem is minimised, whatever it says. */
static bench *bench_new(arena *mem, problem *p, void check(bench *))
{
    bench *b = NEW(mem, bench, 1);
    p->maximize = false;
    if (check) b->asked.watch = (observer){notify, b};
    b->spent = budget_of(&b->asked);
    b->t = task_new(mem, judge_new(mem, p), conversion_start(mem, p), &b->asked, &b->spent);
    b->s = simplex_new(&b->t, p);
    b->check = check;
    return b;
}

/* Small whole numbers, so that there are many ties; x = 0 is not feasible. */
static problem *degenerate_program(arena *mem, rng *g, int m, int n)
{
    triplets entries = {.mem = mem};
    for (int l = 0; l < 4 * n; l++)
        triplets_add(&entries, random_integer(g, 0, m - 1), l % n, random_integer(g, -2, 2));
    problem *p = problem_new(mem, matrix_sparse(mem, m, n, &entries));
    double *x = vector_new(mem, n), *z = vector_new(mem, n + m);
    for (int j = 0; j < n; j++) {
        x[j] = j % 5 == 0;
        p->c[j] = random_integer(g, -1, 4);
        p->upper[j] = j % 2 ? 2 : INFINITY;
    }
    problem_values(p, x, z);
    for (int k = n; k < n + m; k++)
        problem_bound(p, k, k % 3 ? z[k] : -INFINITY, z[k]);
    return p;
}

static void run_checked(arena *mem, status run(simplex *), void check(bench *))
{
    long iterations = 0;
    for (uint64_t seed = 0; seed < 160; seed++) {
        rng g = {seed};
        problem *p =
            seed % 4 ? plant(mem, &g, OPTIMAL, 0).p : degenerate_program(mem, &g, 25, 50);
        bench *b = bench_new(mem, p, check);
        b->objective[0] = b->objective[1] = NAN;
        assert_true(run(b->s) >= OPTIMAL);
        iterations += b->spent.iterations;
    }
    assert_true(iterations > 1000);
}

/* The updated z and d are what the basis says that they are. Returns the objective. */
static double check_updates(bench *b)
{
    simplex *s = b->s;
    double *z = vector_clone(b->t.mem, s->n + s->m, s->z), *y = vector_new(b->t.mem, s->m);
    basis_values(&s->B, z);
    basis_multipliers(&s->B, s->cost, y);
    for (int k = 0; k < s->n + s->m; k++) {
        assert_near(s->z[k], z[k], 1e-9);
        if (s->freedom[k] && !s->stale)
            assert_near(s->d[k], s->cost[k] - column_dot(basis_column(&s->B, k), y), 1e-9);
    }
    return vector_dot(s->n + s->m, s->cost, z);
}

static void check_primal(bench *b)
{
    simplex *s = b->s;
    check_updates(b);
    for (int k = 0; s->phase == 2 && k < s->n + s->m; k++)
        assert_true(s->z[k] >= s->lower[k] - 2e-8 && s->z[k] <= s->upper[k] + 2e-8);

    for (int k = 0; k < s->n + s->m; k++) {
        if (!s->freedom[k]) continue;
        lu_solve_entering(s->B.F, basis_column(&s->B, k), &s->edge);
        double square = s->weights.reference[k];
        for (int i = 0; i < s->m; i++)
            square += s->weights.reference[s->B.head[i]] * s->edge.value[i] * s->edge.value[i];
        assert_near(s->weights.of[k], square, 1e-6);
    }
}

static void the_primal_stays_feasible_and_knows_its_edges(void **state)
{
    run_checked(*state, primal_simplex, check_primal);
}

static void check_dual(bench *b)
{
    simplex *s = b->s;
    double objective = check_updates(b), *last = &b->objective[s->phase - 1];
    assert_false(objective < *last - 1e-4); /* perturbation moves it a little */
    *last = objective;

    double *y = vector_new(b->t.mem, s->m);
    basis_multipliers(&s->B, s->cost, y);
    for (int k = 0; k < s->n + s->m; k++) {
        double d = s->cost[k] - column_dot(basis_column(&s->B, k), y);
        if (fabs(d) > 2e-8) assert_true(s->z[k] == (d > 0 ? s->lower[k] : s->upper[k]));
    }
    for (int i = 0; i < s->m; i++) {
        lu_solve_leaving(s->B.F, i, &s->rho);
        assert_near(s->weights.of[s->B.head[i]], vector_dot(s->m, s->rho.value, s->rho.value),
                    1e-6);
    }
}

static void the_dual_stays_dual_feasible_and_knows_its_edges(void **state)
{
    run_checked(*state, dual_simplex, check_dual);
}

static int last_candidate(const simplex *s)
{
    function_called();
    return s->candidates.variable[s->candidates.count - 1];
}

static int checked_steepest(const simplex *s)
{
    const shortlist *c = &s->candidates;
    int chosen = steepest_edge_rule(s);
    assert_true(c->slot[chosen] > 0);
    double size = c->size[c->slot[chosen] - 1], square = size * size / s->weights.of[chosen];
    for (int l = 0; l < c->count; l++)
        assert_true(c->size[l] * c->size[l] / s->weights.of[c->variable[l]] <=
                    square * (1 + 1e-12));
    return chosen;
}

static void a_long_list_keeps_its_steepest_through_changes(void **state)
{
    enum { N = 3000 };
    rng g = {9};
    simplex s = {.candidates = shortlist_new(*state, N),
                 .weights.of = vector_filled(*state, N, 1)};
    for (int round = 0; round < 4 * N; round++) {
        if (round == 2 * N) shortlist_clear(&s.candidates);
        int k = random_integer(&g, 0, N - 1);
        s.weights.of[k] = 1 + random_uniform(&g);
        shortlist_set(&s.candidates, k, 1 + random_uniform(&g));
        if (round % 3 == 0) shortlist_set(&s.candidates, checked_steepest(&s), 0);
    }
    assert_true(s.candidates.count > N / 3);
}

/* Asserts that the workspace's claim is a proof. */
static void assert_proved(bench *b, status claim)
{
    simplex *s = b->s;
    assert_true(claim >= OPTIMAL);
    if (claim == OPTIMAL) {
        task_offer(&b->t, s->z, s->y);
        assert_true(certificate_error(b->t.found.proof) < 1e-8);
    }
    if (claim == INFEASIBLE) assert_true(task_offer_farkas(&b->t, s->y));
    if (claim == UNBOUNDED) assert_true(task_offer_ray(&b->t, s->ray));
    b->t.found = NO_EVIDENCE;
}

static void takes_a_rule_from_its_owner(void **state)
{
    bench *b = bench_new(*state, degenerate_program(*state, &(rng){1}, 10, 20), NULL);
    b->s->options.rule = last_candidate;
    expect_function_call_any(last_candidate);
    assert_proved(b, primal_simplex(b->s));
    assert_true(b->spent.iterations > 0);
}

static void one_workspace_follows_changing_bounds_and_costs(void **state)
{
    rng g = {5};
    problem *p = degenerate_program(*state, &g, 30, 70);
    bench *b = bench_new(*state, p, NULL);
    assert_proved(b, dual_simplex(b->s));
    long cold = b->spent.iterations;
    b->s->options.inner = true;
    for (int round = 0; round < 300; round++) {
        int j = random_integer(&g, 0, p->n - 1);
        if (round % 2)
            p->c[j] = random_integer(&g, -1, 4);
        else
            p->upper[j] = j % 5 ? random_integer(&g, 0, 2) : random_integer(&g, 1, 3);
        assert_proved(b, round % 2 ? primal_simplex(b->s) : dual_simplex(b->s));
    }
    assert_int_equal(b->spent.iterations, cold);
    assert_in_range(b->spent.inner_iterations, 1, 300 * cold / 10);
}

static void starts_from_any_standings(void **state)
{
    static const status wanted[] = {OPTIMAL, INFEASIBLE, UNBOUNDED};
    for (uint64_t seed = 0; seed < 600; seed++) {
        rng g = {seed};
        planted known = plant(*state, &g, wanted[seed % 3], 5);
        standing start[32];
        for (int k = 0; k < 32; k++)
            start[k] = (standing)random_integer(&g, BASIC, seed % 5 ? AT_ZERO : BASIC);
        solution r = solve(*state, known.p, BOTH[seed % 2], &(settings){.start = start});
        assert_int_equal(r.status, known.status);
        if (r.status != OPTIMAL) continue;
        r = solve(*state, known.p, &primal_simplex_method, &(settings){.start = r.basis});
        assert_int_equal(r.iterations, 0);
    }
}

static void solves_programs_without_rows_or_columns(void **state)
{
    for (int l = 0; l < 8; l++) {
        problem *p = problem_new(*state, matrix_dense(*state, l / 2 % 2, l / 4));
        if (p->n) p->c[0] = -1, p->upper[0] = 3;
        solution r = solve(*state, p, BOTH[l % 2], &(settings){0});
        assert_int_equal(r.status, OPTIMAL);
        assert_near(r.objective, -3 * p->n, 0);
    }
}

static void bounds_that_stand_for_none_do_no_harm(void **state)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        planted known = plant(*state, &(rng){seed}, OPTIMAL, 0);
        for (int j = 0; j < known.p->n; j++)
            if (known.p->lower[j] == 0) known.p->upper[j] = smaller(known.p->upper[j], 1e20);
        solution r = solve(*state, known.p, BOTH[seed % 2], &(settings){0});
        assert_int_equal(r.status, OPTIMAL);
        assert_near(r.objective, known.optimum, 1e-9);
    }
}

/* Only a tiny entry, which no scaling can enlarge, keeps this program from being unbounded. */
static void a_slow_drift_is_not_a_ray(void **state)
{
    for (int l = 0; l < 8; l++) {
        double tiny = pow(10, -7 - (l >> 1));
        const double rows[] = {4 * tiny, tiny, 1, 1, -1, 0};
        problem *p = problem_new(*state, sparse_from_rows(*state, 2, 3, rows));
        vector_copy(3, (double[]){-3, -2, -1}, p->c);
        problem_bound(p, 3, -INFINITY, 2);
        problem_bound(p, 4, 0, INFINITY);
        solution r = solve(*state, p, BOTH[l % 2], &(settings){0});
        assert_int_equal(r.status, OPTIMAL);
        assert_near(r.objective, -2 / tiny, 1e-12);
    }
}

static void stops_at_the_iteration_limit(void **state)
{
    problem *p = degenerate_program(*state, &(rng){2}, 25, 50);
    for (int l = 0; l < 2; l++) {
        solution r = solve(*state, p, BOTH[l], &(settings){.max_iterations = 4});
        assert_int_equal(r.status, LIMIT);
        assert_int_equal(r.iterations, 4);
        assert_non_null(r.basis);
    }
}

static void a_run_cut_short_has_the_multipliers_of_its_basis(void **state)
{
    problem *p = problem_new(*state, sparse_from_rows(*state, 2, 2, (double[]){1, 1, 1, -1}));
    vector_copy(2, (double[]){-3, -2}, p->c);
    problem_bound(p, 2, -INFINITY, 4);
    problem_bound(p, 3, -INFINITY, 2);
    solution r = solve(*state, p, BOTH[0], &(settings){.textbook = true, .max_iterations = 1});
    assert_int_equal(r.status, LIMIT);
    assert_near(r.x[0], 2, 0);
    assert_near(r.y[1], -3, 0);
}

static bool count_down(void *left, const simplex *s)
{
    (void)s;
    return (*(int *)left)-- > 0;
}

static void a_hook_can_end_a_run_and_the_next_goes_on(void **state)
{
    bench *b = bench_new(*state, degenerate_program(*state, &(rng){2}, 25, 50), NULL);
    b->s->options.hook = (pivot_hook){count_down, &(int){4}};
    assert_int_equal(dual_simplex(b->s), LIMIT);
    assert_int_equal(b->spent.iterations, 4);
    assert_false(b->spent.spent);
    b->s->options.hook = (pivot_hook){0};
    assert_proved(b, dual_simplex(b->s));
}

static void solve_by_both(arena *mem, void *p)
{
    for (int l = 0; l < 2; l++)
        solve(mem, p, BOTH[l], &(settings){0});
}

static void survives_failed_allocations(void **state)
{
    assert_survives_failed_allocations(solve_by_both,
                                       degenerate_program(*state, &(rng){3}, 6, 9));
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_primal_stays_feasible_and_knows_its_edges),
                                       TEST(the_dual_stays_dual_feasible_and_knows_its_edges),
                                       TEST(takes_a_rule_from_its_owner),
                                       TEST(a_long_list_keeps_its_steepest_through_changes),
                                       TEST(one_workspace_follows_changing_bounds_and_costs),
                                       TEST(starts_from_any_standings),
                                       TEST(solves_programs_without_rows_or_columns),
                                       TEST(bounds_that_stand_for_none_do_no_harm),
                                       TEST(a_slow_drift_is_not_a_ray),
                                       TEST(stops_at_the_iteration_limit),
                                       TEST(a_run_cut_short_has_the_multipliers_of_its_basis),
                                       TEST(a_hook_can_end_a_run_and_the_next_goes_on),
                                       TEST(survives_failed_allocations)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
