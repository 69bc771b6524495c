#include <string.h>

#include "methods/methods.h"
#include "support/support.h"

static const status WANTED[] = {OPTIMAL, INFEASIBLE, OPTIMAL, UNBOUNDED};

static void solves_planted_programs(void **state)
{
    (void)state;
    assert_solves_planted(&primal_dual_method, &(settings){0}, 3000, 0);
    assert_solves_planted(&primal_dual_method, &(settings){.textbook = true}, 3000, 0);
}

/* ---- What makes it this method, recomputed from the problem and the reported x and y */

/* Planted data are small integers, so this is far above rounding and far below any mistake. */
static const double NEAR = 1e-8;

typedef struct {
    arena *mem;
    const problem *p;
    int phase;          /* of the last report */
    double bound, left; /* the dual objective that it promised, and its restricted optimum */
    int blocking;
    int steps[2];      /* dual steps seen in each phase */
    double last_error; /* of the last pair reported */
} audit;

static double number(const iteration *it, const char *name)
{
    return iteration_detail(it, name)->number;
}

static bool is_admissible(const iteration *it, int k)
{
    const detail *list = iteration_detail(it, "admissible");
    for (int l = 0; l < list->number; l++)
        if (((const int *)list->data)[l] == k) return true;
    return false;
}

/* Asserts dual feasibility and complementary slackness for z_k, and returns its term of the
   dual objective. */
static double audit_variable(const problem *p, const iteration *it, int k, double d, double z)
{
    double lower = p->lower[k], upper = p->upper[k];
    if (number(it, "phase") == 1) {
        lower = isinf(lower) ? -1 : 0;
        upper = isinf(upper) ? 1 : 0;
    }
    assert_near(z, clamp(z, lower, upper), NEAR);
    assert_int_equal(is_admissible(it, k), fabs(d) <= NEAR && lower < upper);
    if (fabs(d) <= NEAR) return 0;
    double bound = d > 0 ? lower : upper;
    assert_true(isfinite(bound));
    assert_near(z, bound, 0);
    return d * bound;
}

static bool audit_iteration(void *context, const iteration *it)
{
    audit *a = context;
    const problem *p = a->p;
    if (strcmp(it->stage, "main") != 0) return true;
    const double *z = iteration_detail(it, "values")->data;
    const double *direction = iteration_detail(it, "direction")->data;
    double *d = vector_new(a->mem, p->n + p->m), *Ax = vector_new(a->mem, p->m);
    vector_copy(p->n, p->c, d);
    vector_copy(p->m, it->y, d + p->n);
    matrix_add_transposed_times(p->A, -1, it->y, d);
    vector_scale(p->n + p->m, problem_sense(p), d);
    matrix_add_times(p->A, 1, it->x, Ax);

    double bound = 0, residual = 0, w = number(it, "restricted_optimum");
    for (int k = 0; k < p->n + p->m; k++)
        bound += audit_variable(p, it, k, d[k], k < p->n ? it->x[k] : z[k]);
    for (int i = 0; i < p->m; i++)
        residual += fabs(z[p->n + i] - Ax[i]);
    assert_near(w, residual, NEAR);
    if (w > 0) assert_near(vector_largest(p->m, direction), 1, NEAR);

    if (number(it, "phase") == a->phase) {
        assert_near(bound, a->bound, NEAR);
        assert_true(w <= a->left + NEAR);
        assert_true(is_admissible(it, a->blocking));
        a->steps[a->phase - 1]++;
    }
    assert_int_equal(number(it, "step") > 0, w > 0);
    a->phase = (int)number(it, "phase");
    a->bound = bound + number(it, "step") * w;
    a->left = w;
    a->blocking = (int)number(it, "blocking");
    a->last_error = certificate_error(it->residuals);
    return true;
}

static void keeps_its_invariants_on_every_iteration(void **state)
{
    int steps[2] = {0, 0};
    for (int seed = 0; seed < 1000; seed++) {
        arena *mem = arena_child(*state);
        planted known = plant(mem, &(rng){(uint64_t)seed}, WANTED[seed % 4], 0);
        audit a = {mem, known.p};
        settings s = {.textbook = true, .watch = {audit_iteration, &a}};
        assert_int_equal(solve(mem, known.p, &primal_dual_method, &s).status, known.status);
        if (known.status == OPTIMAL) assert_true(a.last_error <= CERTIFICATE_TOLERANCE);
        steps[0] += a.steps[0];
        steps[1] += a.steps[1];
        arena_free(mem);
    }
    assert_true(steps[0] > 500 && steps[1] > 500);
}

/* With scaling and perturbation on, the judge's own measure of dual feasibility. */
static bool audit_scaled(void *last_error, const iteration *it)
{
    if (strcmp(it->stage, "main") != 0 || number(it, "phase") != 2) return true;
    assert_true(it->residuals.dual <= CERTIFICATE_TOLERANCE);
    *(double *)last_error = certificate_error(it->residuals);
    return true;
}

static void proves_the_optimum_itself_and_leaves_an_optimal_basis(void **state)
{
    for (int seed = 0; seed < 500; seed++) {
        arena *mem = arena_child(*state);
        problem *p = plant(mem, &(rng){(uint64_t)seed}, OPTIMAL, 20).p;
        double last_error = INFINITY;
        settings watched = {.watch = {audit_scaled, &last_error}};
        solution r = solve(mem, p, &primal_dual_method, &watched);
        assert_true(last_error <= CERTIFICATE_TOLERANCE);
        assert_non_null(r.basis);
        solution again = solve(mem, p, &primal_simplex_method, &(settings){.start = r.basis});
        assert_int_equal(again.status, OPTIMAL);
        assert_int_equal(again.iterations, 0);
        arena_free(mem);
    }
}

/* ---- Particular programs */

/* The dual of the pentagon, which chapter 7 works by hand. */
static problem *by_hand(arena *mem)
{
    const double rows[] = {-1, 1, 2, -1, 0, 1, 2, 1, 0, -1};
    problem *p = problem_new(mem, sparse_from_rows(mem, 2, 5, rows));
    vector_copy(3, (double[]){2, 10, 14}, p->c);
    problem_bound(p, 5, 2, 2);
    problem_bound(p, 6, 3, 3);
    return p;
}

static void counts_dual_steps_and_pivots_apart(void **state)
{
    settings s = {.textbook = true};
    solution r = solve(*state, by_hand(*state), &primal_dual_method, &s);
    assert_near(r.objective, 18, 1e-14);
    assert_int_equal(r.iterations, 2);
    assert_int_equal(r.inner_iterations, 2);

    s.max_iterations = 1;
    r = solve(*state, by_hand(*state), &primal_dual_method, &s);
    assert_int_equal(r.status, LIMIT);
    assert_int_equal(r.iterations, 1);
}

/* Minimise −x₁ with x₁ = x₂, x ≥ 0 and x₂ ≤ a bound that may be all that stops a ray. */
static void needs_no_bound_on_the_answer(void **state)
{
    const double bounds[] = {1, 1e13, 1e25, INFINITY};
    for (int l = 0; l < 4; l++) {
        problem *p =
            problem_new(*state, sparse_from_rows(*state, 2, 3, (double[]){1, -1, 0, 0, 0, 1}));
        p->c[0] = -1;
        p->upper[1] = bounds[l];
        problem_bound(p, 4, 1, 1);
        solution r = solve(*state, p, &primal_dual_method, &(settings){0});
        assert_int_equal(r.status, isinf(bounds[l]) ? UNBOUNDED : OPTIMAL);
        assert_true(r.objective == -bounds[l]);
    }
}

static void solves_programs_without_rows_or_columns(void **state)
{
    problem *p = problem_new(*state, matrix_dense(*state, 0, 1));
    p->c[0] = -2;
    assert_int_equal(solve(*state, p, &primal_dual_method, &(settings){0}).status, UNBOUNDED);
    p->upper[0] = 3;
    assert_near(solve(*state, p, &primal_dual_method, &(settings){0}).objective, -6, 0);

    p = problem_new(*state, matrix_dense(*state, 1, 0));
    assert_int_equal(solve(*state, p, &primal_dual_method, &(settings){0}).status, OPTIMAL);
    problem_bound(p, 0, 1, 2);
    assert_int_equal(solve(*state, p, &primal_dual_method, &(settings){0}).status, INFEASIBLE);
}

static void solve_one(arena *mem, void *context)
{
    (void)context;
    solve(mem, plant(mem, &(rng){2}, OPTIMAL, 0).p, &primal_dual_method, &(settings){0});
}

static void survives_failed_allocations(void **state)
{
    (void)state;
    assert_survives_failed_allocations(solve_one, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(solves_planted_programs),
        TEST(keeps_its_invariants_on_every_iteration),
        TEST(proves_the_optimum_itself_and_leaves_an_optimal_basis),
        TEST(counts_dual_steps_and_pivots_apart),
        TEST(needs_no_bound_on_the_answer),
        TEST(solves_programs_without_rows_or_columns),
        TEST(survives_failed_allocations)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
