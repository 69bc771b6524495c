#include "support/support.h"

#include "methods/convex/convex.h"

/* Minimise Σ x log x subject to Σ x = 1 and Σ j x_j ≤ mean, for j = 1 … n. */
typedef struct {
    int n;
    double mean, unit;
} die;

static bool entropy(void *context, smooth_point *at)
{
    const die *d = context;
    at->f = 0;
    at->g[0] = -d->mean;
    at->g[1] = -1;
    for (int j = 0; j < d->n; j++) {
        at->f += d->unit * at->x[j] * log(at->x[j]);
        at->gradient[j] = d->unit * (log(at->x[j]) + 1);
        at->g[0] += (matrix_values(at->J, j)[0] = j + 1) * at->x[j];
        at->g[1] += (matrix_values(at->J, j)[1] = 1) * at->x[j];
    }
    return true;
}

static void entropy_hessian(void *context, const double *x, const double *lambda, matrix *H)
{
    (void)lambda;
    for (int j = 0; j < H->n; j++)
        matrix_values(H, j)[j] += ((die *)context)->unit / x[j];
}

static smooth_method *const methods[] = {convex_interior_point, convex_lagrangian};

static smooth_solution load_die(arena *mem, smooth_method *how, die d, const settings *s)
{
    double *ones = vector_filled(mem, d.n, 1);
    smooth p = {
        d.n,  2,  1,       vector_new(mem, d.n), vector_filled(mem, d.n, INFINITY), ones,
        ones, &d, entropy, entropy_hessian};
    return how(mem, &p, s);
}

static void maximum_entropy_is_geometric_in_any_units(void **state)
{
    for (int k = 0; k < 18; k++) {
        die d = {6, 2, pow(10, 3 * (k % 9) - 12)};
        smooth_solution r = load_die(*state, methods[k / 9], d, &(settings){0});
        assert_int_equal(r.status, OPTIMAL);
        assert_true(r.lambda[0] > 0);
        for (int j = 1; j < d.n; j++)
            assert_near(r.x[j] / r.x[j - 1], exp(-r.lambda[0] / d.unit), 1e-11);
    }
}

/* At a mean of 3.5 the inequality is tight and its multiplier zero: the case for polishing. */
static void a_degenerate_constraint_is_met_exactly(void **state)
{
    smooth_solution r =
        load_die(*state, convex_interior_point, (die){6, 3.5, 1}, &(settings){0});
    smooth_solution rough = load_die(*state, convex_interior_point, (die){6, 3.5, 1},
                                     &(settings){.textbook = true});
    assert_near(r.x[0], 1.0 / 6, 1e-13);
    assert_true(rough.status == OPTIMAL && fabs(rough.x[0] - 1.0 / 6) > 1e-9);
}

static void no_answer_is_claimed_without_one(void **state)
{
    assert_int_not_equal(
        load_die(*state, convex_interior_point, (die){6, 0.5, 1}, &(settings){0}).status,
        OPTIMAL);
    settings brief = {.max_iterations = 2};
    assert_int_equal(load_die(*state, convex_interior_point, (die){6, 2, 1}, &brief).status,
                     LIMIT);
}

/* Minimise cᵀx over the unit ball. */
static bool ball(void *c, smooth_point *at)
{
    int n = at->J->n;
    at->f = vector_dot(n, c, at->x);
    at->g[0] = vector_dot(n, at->x, at->x) - 1;
    vector_copy(n, c, at->gradient);
    for (int j = 0; j < n; j++)
        at->J->value[j] = 2 * at->x[j];
    return true;
}

static void ball_hessian(void *c, const double *x, const double *lambda, matrix *H)
{
    (void)c, (void)x;
    for (int j = 0; j < H->n; j++)
        matrix_values(H, j)[j] += 2 * lambda[0];
}

static void any_start_reaches_the_edge_of_the_ball(void **state)
{
    for (int seed = 0; seed < 400; seed++) {
        rng g = {(uint64_t)seed};
        int n = random_integer(&g, 1, 6);
        double *c = vector_new(*state, n), *start = vector_new(*state, n);
        for (int j = 0; j < n; j++) {
            c[j] = random_normal(&g) * pow(100, seed % 5 - 2);
            start[j] = seed % 4 ? random_normal(&g) * pow(30, seed % 4 - 1) : 0;
        }
        smooth p = {n,
                    1,
                    1,
                    vector_filled(*state, n, -INFINITY),
                    vector_filled(*state, n, INFINITY),
                    start,
                    vector_filled(*state, n, 1),
                    c,
                    ball,
                    ball_hessian};
        smooth_solution r = methods[seed / 200](*state, &p, &(settings){0});
        assert_int_equal(r.status, OPTIMAL);
        assert_near(r.objective / vector_norm(n, c), -1, 1e-12);
        assert_near(r.lambda[0] / vector_norm(n, c), 0.5, 1e-10);
    }
}

static void load_one(arena *mem, void *context)
{
    (void)context;
    for (int k = 0; k < 2; k++)
        assert_int_equal(load_die(mem, methods[k], (die){3, 1.5, 1}, &(settings){0}).status,
                         OPTIMAL);
}

static void allocations_may_fail(void **state)
{
    (void)state;
    assert_survives_failed_allocations(load_one, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(maximum_entropy_is_geometric_in_any_units),
        TEST(a_degenerate_constraint_is_met_exactly), TEST(no_answer_is_claimed_without_one),
        TEST(any_start_reaches_the_edge_of_the_ball), TEST(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
