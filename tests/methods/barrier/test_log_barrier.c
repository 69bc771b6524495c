#include <string.h>

#include "methods/methods.h"
#include "support/support.h"

static const method *const how = &log_barrier_method;

static void planted_programs_are_solved(void **state)
{
    (void)state;
    assert_solves_planted(how, &(settings){0}, 1200, 0);
    assert_solves_planted(how, &(settings){.textbook = true}, 400, 0);
}

/* In standard form, with an interior point on each side, so that every centre exists. */
static problem *with_interior(arena *mem, rng *g, int m, int n)
{
    matrix *A = matrix_dense(mem, m, n);
    double *x = vector_new(mem, n), *y = vector_new(mem, m);
    for (int k = 0; k < m * n; k++)
        A->value[k] = random_normal(g);
    problem *p = problem_new(mem, A);
    for (int j = 0; j < n; j++) {
        x[j] = 0.5 + random_uniform(g);
        p->c[j] = 0.5 + random_uniform(g);
    }
    for (int i = 0; i < m; i++)
        y[i] = random_normal(g);
    matrix_add_transposed_times(A, 1, y, p->c);
    matrix_add_times(A, 1, x, p->lower + n);
    vector_copy(m, p->lower + n, p->upper + n);
    return p;
}

typedef struct {
    const problem *p;
    double factor, mu;
    int centres;
} history;

static bool check_iteration(void *context, const iteration *it)
{
    history *h = context;
    const problem *p = h->p;
    double mu = iteration_detail(it, "mu")->number;
    if (it->number > 0 && mu != h->mu) assert_near(mu / h->mu, h->factor, 1e-14);
    h->mu = mu;
    const double *s = iteration_detail(it, "slacks")->data;
    for (int j = 0; j < p->n; j++)
        assert_true(s[j] > 0);

    /* For smaller μ, rounding in the two objectives hides their difference. */
    if (strcmp(iteration_detail(it, "place")->data, "centre") != 0 || mu < 1e-6) return true;
    double gap = it->objective - vector_dot(p->m, problem_rhs(p), it->y);
    assert_near(gap / (p->n * mu), 1, 1e-6);
    for (int j = 0; j < p->n; j++) {
        double d = p->c[j] - column_dot(matrix_column(p->A, j), it->y);
        assert_near(it->x[j] * d / mu, 1, 1e-6);
    }
    h->centres++;
    return true;
}

static void the_gap_at_a_centre_is_n_mu(void **state)
{
    for (int seed = 0; seed < 60; seed++) {
        rng g = {(uint64_t)seed};
        int m = random_integer(&g, 1, 10), n = m + random_integer(&g, 1, 15);
        history h = {with_interior(*state, &g, m, n), (double[]){0.1, 0.5, 0.9}[seed % 3]};
        settings s = {true, .choices = (choice[]){{"mu_factor", h.factor}, {0}},
                      .watch = {check_iteration, &h}};
        assert_int_equal(solve(*state, h.p, how, &s).status, OPTIMAL);
        assert_true(h.centres >= 3);
    }
}

static bool count_centres(void *count, const iteration *it)
{
    if (iteration_detail(it, "mu")->number > 1e-9) /* below that, a shift is lost in rounding */
        *(int *)count += strcmp(iteration_detail(it, "place")->data, "centre") == 0;
    return true;
}

static void assert_solved_without_a_centre(arena *mem, const problem *p, double optimum)
{
    int centres = 0;
    solution r = solve(mem, p, how, &(settings){true, .watch = {count_centres, &centres}});
    assert_int_equal(r.status, OPTIMAL);
    assert_near(r.objective, optimum, 1e-9);
    assert_int_equal(centres, 0);
}

static void a_program_with_no_central_path_is_solved(void **state)
{
    /* x₁ + x₂ = 0 leaves no interior. */
    problem *p =
        problem_new(*state, sparse_from_rows(*state, 2, 4, (double[]){1, 1, 0, 0, 1, 0, 1, 1}));
    vector_copy(4, (double[]){-1, 0, 2, 3}, p->c);
    problem_bound(p, 5, 1, 1);
    assert_solved_without_a_centre(*state, p, 2);

    /* A free variable split as x₁ − x₂ lets the barrier function fall without end. */
    p = problem_new(*state, sparse_from_rows(*state, 1, 3, (double[]){1, -1, 1}));
    vector_copy(3, (double[]){-1, 1, 0}, p->c);
    problem_bound(p, 3, 5, 5);
    assert_solved_without_a_centre(*state, p, -5);
}

static void solve_one(arena *mem, void *context)
{
    (void)context;
    problem *p = with_interior(mem, &(rng){1}, 2, 5);
    assert_int_equal(solve(mem, p, how, &(settings){0}).status, OPTIMAL);
}

static void allocations_may_fail(void **state)
{
    (void)state;
    assert_survives_failed_allocations(solve_one, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(planted_programs_are_solved), TEST(the_gap_at_a_centre_is_n_mu),
        TEST(a_program_with_no_central_path_is_solved), TEST(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
