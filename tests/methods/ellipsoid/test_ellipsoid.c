#include "support/support.h"

#include <lapacke.h>
#include <string.h>

#include "methods/methods.h"

static const choice CENTRAL[] = {{"cuts", 1}, {0}};

/* ln |det J| from J itself. Past a condition number of 1e10 the entries no longer determine it
   well enough, and the result is NaN. */
static double log_determinant(const matrix *J)
{
    enum { MOST = 32 };
    double a[MOST * MOST], sigma[MOST], spare[MOST], sum = 0;
    int q = J->n;
    assert_in_range(q, 1, MOST);
    vector_copy(q * q, J->value, a);
    LAPACKE_dgesvd(LAPACK_COL_MAJOR, 'N', 'N', q, q, a, q, sigma, NULL, 1, NULL, 1, spare);
    for (int l = 0; l < q; l++)
        sum += log(sigma[l]);
    return sigma[0] < 1e10 * sigma[q - 1] ? sum : NAN;
}

typedef struct {
    double claimed, measured; /* the last ellipsoid's ln |det J| */
    long cuts, measurements, deep;
} volumes;

static bool watch_volume(void *context, const iteration *it)
{
    volumes *v = context;
    const matrix *J = iteration_detail(it, "J")->data;
    if (J->n == 0) return true;
    double claimed = iteration_detail(it, "log_volume")->number, measured = log_determinant(J);
    double depth = iteration_detail(it, "depth")->number, least_fall = 1 / (2.0 * (J->n + 1));

    if (strcmp(iteration_detail(it, "cut")->data, "none") != 0) {
        assert_true(depth >= 0 && depth < 1);
        assert_true(v->claimed - claimed >= least_fall);
        assert_false(v->measured - measured < least_fall);
        assert_false(fabs((v->measured - measured) - (v->claimed - claimed)) > 1e-4);
        v->cuts++;
        v->measurements += !isnan(v->measured - measured);
        v->deep += depth > 0;
    }
    v->claimed = claimed;
    v->measured = measured;
    return true;
}

static volumes watch_planted(const choice *choices)
{
    volumes v = {0};
    settings s = {.choices = choices, .watch = {watch_volume, &v}};
    assert_solves_planted(&ellipsoid_method, &s, 24, 0);
    assert_true(v.cuts > 1000 && v.measurements > v.cuts / 2);
    return v;
}

static void every_cut_shrinks_the_volume_by_the_theorems_factor(void **state)
{
    (void)state;
    volumes deep = watch_planted(NULL), central = watch_planted(CENTRAL);
    assert_true(deep.deep > deep.cuts / 4);
    assert_int_equal(central.deep, 0);
    assert_true(deep.cuts < central.cuts);
}

/* Solves Z J v = (6, 2) − centre for v. */
static bool watch_optimum(void *context, const iteration *it)
{
    double *Z = context;
    const detail *first = iteration_detail(it, "Z");
    if (first) vector_copy(4, ((const matrix *)first->data)->value, Z);
    const double *J = ((const matrix *)iteration_detail(it, "J")->data)->value;
    double a = Z[0] * J[0] + Z[2] * J[1], b = Z[0] * J[2] + Z[2] * J[3];
    double c = Z[1] * J[0] + Z[3] * J[1], d = Z[1] * J[2] + Z[3] * J[3];
    double x = 6 - it->x[0], y = 2 - it->x[1];
    assert_true(hypot(d * x - b * y, a * y - c * x) <= fabs(a * d - b * c));
    return true;
}

static void every_ellipse_holds_the_optimum_in_the_users_plane(void **state)
{
    for (int textbook = 0; textbook < 2; textbook++) {
        double Z[4] = {0};
        settings s = {.textbook = textbook, .watch = {watch_optimum, Z}};
        solution r = solve(*state, pentagon(*state), &ellipsoid_method, &s);
        assert_int_equal(r.status, OPTIMAL);
        assert_true(r.iterations > 20);
        assert_near(r.x[0], 6, 1e-14);
        assert_near(r.y[1], -4.0 / 3, 1e-14);
    }
}

static void solves_planted_programs(void **state)
{
    (void)state;
    assert_solves_planted(&ellipsoid_method, &(settings){0}, 400, 0);
    assert_solves_planted(&ellipsoid_method, &(settings){.textbook = true}, 100, 0);
}

/* Cuts along one axis never put the centre outside the first ball, which is too small. */
static void outgrows_a_ball_that_it_never_leaves(void **state)
{
    problem *p = problem_new(*state, matrix_dense(*state, 0, 2));
    p->c[0] = -1;
    problem_bound(p, 0, 0, 5e4);
    solution r = solve(*state, p, &ellipsoid_method, &(settings){.textbook = true});
    assert_int_equal(r.status, OPTIMAL);
    assert_near(r.objective, -5e4, 1e-14);
}

static void finds_a_feasible_set_with_no_volume(void **state)
{
    problem *p = pentagon(*state);
    problem_bound(p, 0, 6, INFINITY);
    problem_bound(p, 1, 2, INFINITY);
    solution r = solve(*state, p, &ellipsoid_method, &(settings){0});
    assert_int_equal(r.status, OPTIMAL);
    assert_near(r.objective, -18, 1e-14);

    problem_bound(p, 1, 2 + 1e-6, INFINITY);
    assert_int_equal(solve(*state, p, &ellipsoid_method, &(settings){0}).status, INFEASIBLE);
}

/* Along (0, 1, 1) the profit is a billionth of the other cost, so a wrong face nearly passes.
 */
static void finds_a_ray_of_small_profit(void **state)
{
    problem *p = problem_new(*state, dense_from_rows(*state, 1, 3, (double[]){1, 1, -1}));
    vector_copy(3, (double[]){1e9, 2, -3}, p->c);
    problem_bound(p, 0, 1, 2);
    problem_bound(p, 3, 1, 3);
    assert_int_equal(solve(*state, p, &ellipsoid_method, &(settings){0}).status, UNBOUNDED);
}

static void obeys_the_iteration_limit(void **state)
{
    settings s = {.max_iterations = 5};
    solution r = solve(*state, pentagon(*state), &ellipsoid_method, &s);
    assert_int_equal(r.status, LIMIT);
    assert_int_equal(r.iterations, 5);
}

/* The rows are 0 = 0, so they are all dependent. */
static void solve_of_shape(arena *mem, void *shape)
{
    const int *size = shape;
    matrix *A = matrix_sparse(mem, size[0], size[1], &(triplets){.mem = mem});
    assert_int_equal(solve(mem, problem_new(mem, A), &ellipsoid_method, &(settings){0}).status,
                     OPTIMAL);
}

static void refuses_what_is_too_large(void **state)
{
    (void)state;
    assert_null(failure_of(solve_of_shape, (int[]){0, 0}));
    assert_null(failure_of(solve_of_shape, (int[]){0, 150}));
    assert_non_null(strstr(failure_of(solve_of_shape, (int[]){0, 151}), "at most 150 dim"));
    assert_non_null(strstr(failure_of(solve_of_shape, (int[]){9, 151}), "has 151"));
    assert_non_null(
        strstr(failure_of(solve_of_shape, (int[]){100000, 100000}), "use interior-point"));
}

static void solve_pentagon(arena *mem, void *unused)
{
    (void)unused;
    solve(mem, pentagon(mem), &ellipsoid_method, &(settings){0});
}

static void survives_failed_allocations(void **state)
{
    (void)state;
    assert_survives_failed_allocations(solve_pentagon, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_cut_shrinks_the_volume_by_the_theorems_factor),
        TEST(every_ellipse_holds_the_optimum_in_the_users_plane),
        TEST(solves_planted_programs),
        TEST(outgrows_a_ball_that_it_never_leaves),
        TEST(finds_a_feasible_set_with_no_volume),
        TEST(finds_a_ray_of_small_profit),
        TEST(obeys_the_iteration_limit),
        TEST(refuses_what_is_too_large),
        TEST(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
