#include "methods/methods.h"
#include "support/support.h"

#include "lp/standard_form.h"

static void solves_planted_programs(void **state)
{
    (void)state;
    assert_solves_planted(&augmented_lagrangian_method, &(settings){0}, 900, 0);
}

typedef struct {
    const problem *p;
    double *x, *y; /* the centre */
    double share;  /* of a move, by which it may miss */
    double last_move;
    int moves;
} watcher;

/* The pair is a proximal step from the centre exactly when x minimises the regularised
   Lagrangian at y, so that b − Ax is the dual's gradient there, and y = ȳ + ρ(b − Ax). */
static void assert_proximal(watcher *w, const iteration *it)
{
    const problem *p = w->p;
    double sigma = iteration_detail(it, "sigma")->number;
    double rho = iteration_detail(it, "rho")->number, square = 0, miss = 0;
    for (int j = 0; j < p->n; j++) {
        double d = p->c[j] - column_dot(matrix_column(p->A, j), it->y);
        double x = clamp(w->x[j] - sigma * d, p->lower[j], p->upper[j]);
        assert_near(it->x[j], x, 1e-11 * (1 + sigma));
        square += pow(it->x[j] - w->x[j], 2) / sigma;
    }
    for (int i = 0; i < p->m; i++) {
        double residual = problem_rhs(p)[i], dy = it->y[i] - w->y[i];
        for (int j = 0; j < p->n; j++)
            residual -= matrix_at(p->A, i, j) * it->x[j];
        square += dy * dy / rho;
        miss += pow(residual - dy / rho, 2);
    }
    assert_true(sqrt(miss) <= w->share * sqrt(square / rho) + 1e-10);

    /* Exact steps of one length never grow. */
    if (w->share == 0 && it->number > 1) assert_true(sqrt(square) <= w->last_move + 1e-9);
    w->last_move = sqrt(square);
    w->moves++;
}

static bool watch(void *context, const iteration *it)
{
    watcher *w = context;
    if (it->number > 0) assert_proximal(w, it);
    vector_copy(it->n, it->x, w->x);
    vector_copy(it->m, it->y, w->y);
    return true;
}

/* Runs the method without scaling, so that the observer sees its own coordinates. */
static void assert_every_move_is_proximal(arena *mem, settings s, double share)
{
    int moves = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        problem *given = plant(mem, &(rng){seed}, OPTIMAL, 0).p;
        const problem *p = equality_form(mem, conversion_start(mem, given))->p;
        watcher w = {p, vector_new(mem, p->n), vector_new(mem, p->m), share};
        s.watch = (observer){watch, &w};
        budget b = budget_of(&s);
        task t = task_new(mem, judge_new(mem, p), conversion_start(mem, p), &s, &b);
        augmented_lagrangian_method.run(&t);
        assert_int_equal(task_status(&t), OPTIMAL);
        assert_int_equal(b.iterations, w.moves);
        moves += w.moves;
    }
    assert_true(moves > 200);
}

static void every_move_is_a_proximal_step(void **state)
{
    const choice fixed[] = {{"sigma", 100}, {"rho", 10}, {0}};
    assert_every_move_is_proximal(*state, (settings){0}, 0.1);
    assert_every_move_is_proximal(*state, (settings){.textbook = true, .choices = fixed}, 0);
}

/* Its numbers span fourteen orders of magnitude, and its first moves look like a ray. */
static void solves_the_squashed_cube(void **state)
{
    enum { N = 20 };
    matrix *A = matrix_dense(*state, N, N);
    problem *p = problem_new(*state, A);
    for (int j = 0; j < N; j++) {
        for (int i = j; i < N; i++)
            matrix_values(A, j)[i] = i == j ? 1 : pow(2, i - j + 1);
        p->c[j] = -pow(2, N - 1 - j);
        problem_bound(p, N + j, -INFINITY, pow(5, j + 1));
    }
    solution r = solve(*state, p, &augmented_lagrangian_method, &(settings){0});
    assert_int_equal(r.status, OPTIMAL);
    assert_near(r.objective, -pow(5, N), 1e-9);
    assert_true(r.inner_iterations > 0);

    r = solve(*state, p, &augmented_lagrangian_method, &(settings){.max_iterations = 1});
    assert_true(r.status == LIMIT && r.iterations == 1);
}

static void solve_one(arena *mem, void *context)
{
    (void)context;
    problem *p = plant(mem, &(rng){3}, OPTIMAL, 0).p;
    solution r = solve(mem, p, &augmented_lagrangian_method, &(settings){0});
    assert_int_equal(r.status, OPTIMAL);
}

static void allocations_may_fail(void **state)
{
    (void)state;
    assert_survives_failed_allocations(solve_one, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(solves_planted_programs), TEST(every_move_is_a_proximal_step),
        TEST(solves_the_squashed_cube), TEST(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
