#include "support/support.h"

#include <lapacke.h>
#include <string.h>

#include "methods/methods.h"

enum { MOST = 128 }; /* entries of w in a planted program */

typedef struct {
    double least_fall;
    int rows;
    double Mt[MOST * MOST], w[MOST];
    long steps, compared;
} watcher;

static double potential(int N, const double *w)
{
    double sum = 0;
    for (int j = 0; j < N; j++)
        sum += log(w[N - 1] / w[j]);
    return sum;
}

/* The unit vector along the last axis's projection onto {M W u = 0, 1ᵀu = 0}, as the residual
   of a least-squares problem. */
static void steepest_ascent(const watcher *v, int N, double *p)
{
    static double normals[MOST * MOST], copy[MOST * MOST];
    double y[MOST] = {0}, sigma[MOST];
    for (int i = 0; i <= v->rows; i++)
        for (int j = 0; j < N; j++)
            normals[i * N + j] = i < v->rows ? v->Mt[i * N + j] * v->w[j] : 1;
    vector_copy(N * (v->rows + 1), normals, copy);
    y[N - 1] = 1;
    vector_copy(N, y, p);
    int rank;
    LAPACKE_dgelss(LAPACK_COL_MAJOR, N, v->rows + 1, 1, copy, N, y, N, sigma, -1, &rank);
    for (int i = 0; i <= v->rows; i++)
        vector_add(N, -y[i], normals + (ptrdiff_t)i * N, p);
    vector_scale(N, 1 / vector_norm(N, p), p);
}

/* Maps the new point by the old point's projective transformation. The image must be the given
   distance from the centre, straight downhill. */
static void check_step(watcher *v, int N, const double *w, const iteration *it)
{
    double image[MOST], p[MOST], alpha = iteration_detail(it, "step")->number;
    const double *u = iteration_detail(it, "u")->data;
    for (int j = 0; j < N; j++)
        image[j] = w[j] / v->w[j];
    vector_scale(N, N / vector_sum(N, image), image);

    bool well_conditioned = v->w[N - 1] > 1e-6;
    if (well_conditioned) steepest_ascent(v, N, p);
    for (int j = 0; j < N; j++) {
        assert_near(image[j], u[j], 1e-12);
        if (well_conditioned) assert_near(image[j], 1 - alpha * p[j], 1e-6);
    }
    assert_true(potential(N, v->w) - potential(N, w) >= v->least_fall);
    v->steps++;
    v->compared += well_conditioned;
}

static bool watch(void *context, const iteration *it)
{
    watcher *v = context;
    const double *w = iteration_detail(it, "w")->data;
    int N = (int)iteration_detail(it, "w")->number;
    assert_in_range(N, 3, MOST);

    const detail *first = iteration_detail(it, "Mt");
    if (first) {
        const matrix *Mt = first->data;
        v->rows = Mt->n;
        vector_copy(N * Mt->n, Mt->value, v->Mt);
    } else {
        check_step(v, N, w, it);
    }
    assert_near(vector_sum(N, w), N, 1e-13);
    for (int i = 0; i < v->rows; i++)
        assert_near(vector_dot(N, v->Mt + (ptrdiff_t)i * N, w), 0, 1e-11);
    assert_near(iteration_detail(it, "potential")->number, potential(N, w), 1e-11);
    vector_copy(N, w, v->w);
    return true;
}

static long steps_taken(arena *mem, const choice *choices, double least_fall, int programs)
{
    watcher *v = NEW(mem, watcher, 1);
    v->least_fall = least_fall;
    settings s = {.choices = choices, .watch = {watch, v}};
    assert_solves_planted(&karmarkar_method, &s, programs, 0);
    assert_true(v->compared > v->steps / 2);
    return v->steps;
}

static void every_step_is_projective_and_lowers_the_potential(void **state)
{
    steps_taken(*state, NULL, 1 - log(2), 100);
    long searched = steps_taken(*state, NULL, 1 - log(2), 12);
    long half = steps_taken(*state, (choice[]){{"step", 0.5}, {0}}, 1 - log(2), 12);
    long quarter = steps_taken(*state, (choice[]){{"step", 0.25}, {0}}, 0.5 + log(0.75), 12);
    assert_true(searched < half / 3 && half < quarter);
}

static void solves_planted_programs(void **state)
{
    (void)state;
    assert_solves_planted(&karmarkar_method, &(settings){0}, 400, 0);
    assert_solves_planted(&karmarkar_method, &(settings){.textbook = true}, 60, 0);
}

/* Missing bounds are written as numbers between 1e6 and 1e12. */
static void is_not_misled_by_distant_bounds(void **state)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        rng g = {seed};
        planted known = plant(*state, &g, seed % 2 ? OPTIMAL : INFEASIBLE, 0);
        problem *p = known.p;
        for (int j = 0; j < p->n; j++) {
            double far = pow(10, random_integer(&g, 6, 12));
            problem_bound(p, j, larger(p->lower[j], -far), smaller(p->upper[j], far));
        }
        solution r = solve(*state, p, &karmarkar_method, &(settings){0});
        assert_int_equal(r.status, known.status);
        if (r.status == OPTIMAL) assert_near(r.objective, known.optimum, 1e-9);
    }
}

/* Maximise x1 + x2 subject to x1 − x2 = 1, x1 ≤ 1e9 and x2 ≤ 1e15. */
static problem *distant_optimum(arena *mem)
{
    problem *p = problem_new(mem, dense_from_rows(mem, 1, 2, (double[]){1, -1}));
    vector_fill(2, 1, p->c);
    p->maximize = true;
    problem_bound(p, 0, 0, 1e9);
    problem_bound(p, 1, 0, 1e15);
    problem_bound(p, 2, 1, 1);
    return p;
}

static void goes_to_a_distant_bound_that_matters(void **state)
{
    solution r = solve(*state, distant_optimum(*state), &karmarkar_method, &(settings){0});
    assert_int_equal(r.status, OPTIMAL);
    assert_near(r.objective, 2e9 - 1, 1e-14);
}

/* At the optimum one multiplier is 10¹⁰ and the other is 1, so τ and a d_j end near 10⁻¹⁰. */
static void finds_the_face_when_the_multipliers_differ_greatly(void **state)
{
    matrix *A = matrix_dense(*state, 2, 3);
    vector_copy(6, (double[]){4e-10, 1, 1e-10, -1, 1, 0}, A->value);
    problem *p = problem_new(*state, A);
    vector_copy(3, (double[]){-3, -2, -1}, p->c);
    problem_bound(p, 3, -INFINITY, 2);
    problem_bound(p, 4, 0, INFINITY);
    solution r = solve(*state, p, &karmarkar_method, &(settings){0});
    assert_int_equal(r.status, OPTIMAL);
    assert_near(r.objective, -2e10, 1e-12);
}

static void obeys_the_iteration_limit(void **state)
{
    settings s = {.max_iterations = 2};
    solution r = solve(*state, distant_optimum(*state), &karmarkar_method, &s);
    assert_int_equal(r.status, LIMIT);
    assert_int_equal(r.iterations, 2);
}

/* Standard form splits each of these columns in two. */
static void solve_free_columns(arena *mem, void *count)
{
    problem *p = problem_new(mem, matrix_dense(mem, 0, *(int *)count));
    vector_fill(p->n, -INFINITY, p->lower);
    assert_int_equal(solve(mem, p, &karmarkar_method, &(settings){0}).status, OPTIMAL);
}

static void refuses_what_is_too_large(void **state)
{
    (void)state;
    assert_null(failure_of(solve_free_columns, &(int){0}));
    assert_non_null(strstr(failure_of(solve_free_columns, &(int){751}), "has 1502"));
    assert_non_null(strstr(failure_of(solve_free_columns, &(int){100000}), "interior-point"));
}

static void solve_distant(arena *mem, void *unused)
{
    (void)unused;
    solve(mem, distant_optimum(mem), &karmarkar_method, &(settings){0});
}

static void survives_failed_allocations(void **state)
{
    (void)state;
    assert_survives_failed_allocations(solve_distant, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_step_is_projective_and_lowers_the_potential),
        TEST(solves_planted_programs),
        TEST(is_not_misled_by_distant_bounds),
        TEST(goes_to_a_distant_bound_that_matters),
        TEST(finds_the_face_when_the_multipliers_differ_greatly),
        TEST(obeys_the_iteration_limit),
        TEST(refuses_what_is_too_large),
        TEST(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
