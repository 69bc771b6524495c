#include "support/support.h"

#include <string.h>

#include "fit/core/fit_list.h"
#include "fit/screening/band.h"
#include "linalg/sparse_panel.h"

typedef enum {
    PLAIN,
    HEAVY,
    LEVERAGE,
    CORRELATED,
    RARE,
    SORTED,
    TIES,
    ZEROS,
    WILD,
    SHAPES
} shape;

static double predictor(rng *g, shape what, int k, int j, int n, double common)
{
    switch (what) {
    case LEVERAGE: return random_normal(g) / fabs(common);
    case CORRELATED: return (common + 1e-5 * random_normal(g)) * pow(10, j % 7 - 3);
    case RARE: return j % 2 ? random_uniform(g) < 2.0 * j / n : random_normal(g);
    case SORTED: return j == 1 ? k : random_normal(g);
    case TIES:
    case ZEROS: return random_integer(g, 0, 3);
    default: return random_normal(g);
    }
}

static design random_design(arena *mem, rng *g, shape what, int n, int p)
{
    matrix *X = matrix_dense(mem, n, p);
    double *y = vector_new(mem, n), *w = random_integer(g, 0, 2) ? NULL : vector_new(mem, n);
    bool intercept = random_integer(g, 0, 4);
    for (int k = 0; k < n; k++) {
        double common = random_normal(g);
        y[k] = what == TIES    ? random_integer(g, -1, 1) * random_integer(g, 1, 4)
               : what == HEAVY ? random_normal(g) / random_normal(g)
               : what == ZEROS ? (random_integer(g, 0, 9) ? 0 : exp(common))
                               : random_normal(g);
        for (int j = 0; j < p; j++) {
            double x = j == 0 && intercept ? 1 : predictor(g, what, k, j, n, common);
            matrix_values(X, j)[k] = x;
            y[k] += what == ZEROS ? 0 : x;
        }
        if (what == WILD && k % 100 == 7) y[k] = pow(10, random_integer(g, 3, 40));
        if (w) w[k] = exp(2 * random_normal(g));
    }
    return design_of(mem, sample_of(mem, X, y, w));
}

static bool count_steps(void *count, const iteration *it)
{
    *(int *)count += strcmp(it->method, "screening") == 0;
    return true;
}

/* A named method is given every row. */
static void screened_and_unscreened_fits_agree(void **state)
{
    static const loss losses[] = {
        {L1}, {QUANTILE, 0.1}, {LINF}, {QUANTILE, 0.75}, {QUANTILE, 0.999}};
    for (int seed = 0; seed < 270; seed++) {
        arena *mem = arena_child(*state);
        rng g = {(uint64_t)seed};
        int p = seed % 23 ? random_integer(&g, 1, 8) : 26, steps = 0;
        design d = random_design(mem, &g, seed % SHAPES, random_integer(&g, 600, 3000), p);
        loss l = losses[seed % 5];
        fit_result screened =
            fit(mem, &d, l, "auto", &(settings){.watch = {count_steps, &steps}});
        fit_result whole = fit(mem, &d, l, "dual-simplex", &(settings){0});

        assert_true(screened.status == OPTIMAL && whole.status == OPTIMAL && steps > 0);
        assert_near(screened.objective / whole.objective, 1, 1e-11);
        assert_int_equal(screened.unique, whole.unique);
        double size = 0, difference = 0;
        for (int k = 0; k < d.s.n && whole.unique; k++) {
            if (seed % SHAPES == WILD && fabs(d.s.y[k]) > 100) continue;
            size = larger(size, fabs(whole.e.r[k]));
            difference = larger(difference, fabs(screened.e.r[k] - whole.e.r[k]));
        }
        assert_true(difference <= 1e-9 * size);
        arena_free(mem);
    }
}

/* A factor of 60 levels and one measurement. The first column is a level, or the intercept. */
static design grouped_design(arena *mem, rng *g, int seed)
{
    enum { P = 61 };
    int n = random_integer(g, 1000, 2500);
    matrix *X = matrix_dense(mem, n, P);
    double *y = vector_new(mem, n), *w = seed % 3 ? NULL : vector_new(mem, n);
    for (int k = 0; k < n; k++) {
        int level = k < P - 1 ? k : (int)((P - 1) * pow(random_uniform(g), 1 + seed % 2));
        double x = seed % 5 ? 50 + random_normal(g) : random_integer(g, 0, 3);
        matrix_values(X, 0)[k] = seed % 4 != 0;
        matrix_values(X, level)[k] = 1;
        matrix_values(X, P - 1)[k] = seed % 4 ? x : x - 50 * (x > 9);
        y[k] = level + x + (seed % 5 ? pow(random_normal(g), 3) : random_integer(g, -2, 2));
        if (w) w[k] = exp(random_normal(g));
    }
    return design_of(mem, sample_of(mem, X, y, w));
}

static void a_sparse_table_gets_the_fit_of_the_whole_program(void **state)
{
    for (int seed = 0; seed < 20; seed++) {
        arena *mem = arena_child(*state);
        design d = grouped_design(mem, &(rng){(uint64_t)seed}, seed);
        assert_non_null(sparse_panel_of(mem, &d.X));
        loss l = {QUANTILE, seed % 7 ? 0.5 : 0.05};
        fit_result screened = fit(mem, &d, l, "auto", &(settings){0});
        fit_result whole = fit(mem, &d, l, "dual-simplex", &(settings){0});
        assert_true(screened.status == OPTIMAL && whole.status == OPTIMAL);
        assert_near(screened.objective / whole.objective, 1, 1e-11);
        assert_int_equal(fit(mem, &d, (loss){HUBER}, "auto", &(settings){0}).status, OPTIMAL);
        arena_free(mem);
    }
}

static void curved_losses_are_proved_on_every_shape(void **state)
{
    for (int seed = 0; seed < 126; seed++) {
        arena *mem = arena_child(*state);
        rng g = {(uint64_t)seed};
        design d = random_design(mem, &g, seed % SHAPES, 2500, random_integer(&g, 1, 8));
        const loss losses[] = {{L2}, {HUBER, .M = pow(10, seed % 7 - 5)}, {HUBER}};
        fit_result r;
        for (int l = 0; l < 3; l++) {
            r = fit(mem, &d, losses[l], "auto", &(settings){0});
            assert_int_equal(r.status, OPTIMAL);
        }
        for (int k = 0; k < d.s.n; k++)
            r.e.r[k] = fabs(r.e.r[k]);
        assert_near(sample_median(mem, &d.s, r.e.r) / 0.6745, r.scale, 1e-9);
        arena_free(mem);
    }
}

static bool note_widest(void *widest, const iteration *it)
{
    if (strcmp(iteration_detail(it, "action")->data, "solve") == 0)
        *(double *)widest = larger(*(double *)widest, iteration_detail(it, "rows")->number);
    return true;
}

static void the_simplex_method_sees_few_rows(void **state)
{
    for (shape what = 0; what < SHAPES; what++) {
        design d = random_design(*state, &(rng){what}, what, 40000, 4);
        double widest = 0;
        fit_result r =
            fit(*state, &d, (loss){L1}, "auto", &(settings){.watch = {note_widest, &widest}});
        assert_int_equal(r.status, OPTIMAL);
        assert_in_range((int)widest, 1, 2000);
    }
}

/* Newton's steps alone would gain less than a digit each on the way to the tied rows. Some of
   these fits reach them only inside a band, which must then be chosen again. */
static void ties_are_reached_in_few_steps(void **state)
{
    for (int seed = 0; seed < 10; seed++) {
        design d = random_design(*state, &(rng){(uint64_t)seed}, TIES, 20000, 8);
        int steps = 0;
        fit_result r = fit(*state, &d, (loss){QUANTILE, 0.6}, "auto",
                           &(settings){.watch = {count_steps, &steps}});
        assert_int_equal(r.status, OPTIMAL);
        assert_in_range(steps, 1, 30);
    }
}

/* A huge weight is a usual way to make a fit pass through a point. */
static void a_few_huge_weights_do_not_hide_the_others(void **state)
{
    for (int seed = 0; seed < 20; seed++) {
        design d = random_design(*state, &(rng){(uint64_t)seed}, HEAVY, 800, 12);
        double *w = vector_filled(*state, d.s.n, 1);
        w[3] = w[100] = w[555] = 1e10;
        fit_result r =
            fit_sample(*state, sample_of(*state, d.s.X, d.s.y, w),
                       (loss){QUANTILE, seed % 2 ? 0.5 : 0.95}, "auto", &(settings){0});
        assert_int_equal(r.status, OPTIMAL);
    }
}

/* Here bands often lack all the rows of some column. Widening each inner band in turn, when the
   outer one lacks them too, would take thousands of steps. */
static void a_band_with_no_optimum_is_given_up_at_once(void **state)
{
    enum { N = 30000, P = 8 };
    int steps = 0;
    for (int seed = 0; seed < 40; seed++) {
        arena *mem = arena_child(*state);
        rng g = {(uint64_t)seed};
        matrix *X = matrix_dense(mem, N, P);
        double *y = vector_new(mem, N);
        for (int j = 0; j < P; j++) {
            int beta = random_integer(&g, -3, 3);
            for (int k = 0; k < N; k++)
                y[k] += beta *
                        (matrix_values(X, j)[k] = !j || random_uniform(&g) < 3.0 * (j + 1) / N);
        }
        for (int k = 0; k < N; k++)
            y[k] = larger(y[k] + random_normal(&g), 0);
        fit_result r = fit_sample(mem, sample_of(mem, X, y, NULL), (loss){QUANTILE, 0.001},
                                  "auto", &(settings){.watch = {count_steps, &steps}});
        assert_int_equal(r.status, OPTIMAL);
        arena_free(mem);
    }
    assert_in_range(steps, 40, 3000);
}

static void a_band_is_solved_though_its_residuals_lag(void **state)
{
    design d = random_design(*state, &(rng){1}, HEAVY, 200, 3);
    estimate e = estimate_start(*state, &d, (loss){L1});
    fit_run run = {.budget = budget_of(&(settings){0})};
    band all = band_of_all(*state, &e, &run);
    all.s->gamma[1] = 5;
    assert_true(band_solve(&all));
    band_catch_up(&all);
    double least = fit(*state, &d, e.l, "dual-simplex", &(settings){0}).objective;
    assert_near(loss_total(e.l, d.s.n, d.s.w, all.r) / least, 1, 1e-12);
}

typedef struct {
    arena *mem;
    const design *d;
    const loss *losses;
    int received; /* a bit for each loss */
} listing;

static void compare_with_single_fit(void *context, int k, const fit_result *listed)
{
    listing *all = context;
    fit_result single = fit(all->mem, all->d, all->losses[k], "auto", &(settings){0});
    assert_true(listed->status == OPTIMAL && listed->e.l.tau == all->losses[k].tau);
    assert_near(listed->objective / single.objective, 1, 1e-11);
    assert_int_equal(listed->unique, single.unique);
    all->received |= 1 << k;
}

static void quantiles_in_a_list_get_the_fits_that_they_get_alone(void **state)
{
    static const double taus[] = {0.6, 0.3, 0.3, 0.45, 0.5, 0.999, 0.55, 0.02, 0.35, 0.9};
    loss losses[10];
    for (int k = 0; k < 10; k++)
        losses[k] = (loss){QUANTILE, taus[k]};
    for (int seed = 0; seed < 54; seed++) {
        arena *mem = arena_child(*state);
        rng g = {(uint64_t)seed};
        int p = seed % 13 ? random_integer(&g, 1, 8) : 26, count = 3 + seed % 8;
        design d = random_design(mem, &g, seed % SHAPES, random_integer(&g, 600, 5000), p);
        listing all = {mem, &d, losses};
        fit_list(mem, d.s, count, losses, "auto", (settings){0}, compare_with_single_fit, &all);
        assert_int_equal(all.received, (1 << count) - 1);
        arena_free(mem);
    }
}

/* The noise spreads with x, so the slope changes with τ as well as the intercept. */
static void a_neighbours_guess_is_as_close_as_it_claims(void **state)
{
    enum { N = 20000 };
    rng g = {3};
    matrix *X = matrix_dense(*state, N, 2);
    double *y = vector_new(*state, N), doubt = 0;
    for (int k = 0; k < N; k++) {
        matrix_values(X, 0)[k] = 1;
        y[k] = (1 + (matrix_values(X, 1)[k] = 9 * random_uniform(&g))) * random_normal(&g);
    }
    design d = design_of(*state, sample_of(*state, X, y, NULL));
    neighbour_fits *near = neighbours_new(*state, &d);
    for (int k = 10; k < 20; k++) {
        loss l = {QUANTILE, k / 20.0};
        const compensated *beta = neighbours_guess(near, l, &doubt);
        assert_int_equal(beta != NULL, k >= 12);
        estimate guess = beta ? estimate_start_at(*state, &d, l, beta) : (estimate){0};
        if (beta) estimate_refresh(&guess);
        fit_result r = fit_near(*state, &d, l, "auto", &(settings){0}, near);
        int wrong = 0;
        for (int i = 0; beta && i < N; i++)
            wrong += guess.r[i] * r.e.r[i] < 0;
        assert_true(wrong <= doubt && doubt < N / 20.0);
    }
}

static void threads_change_no_digit(void **state)
{
    design one = random_design(*state, &(rng){2}, LEVERAGE, 70001, 9);
    sample shared = one.s;
    shared.threads = 3;
    design three = design_of(*state, shared);
    const loss losses[] = {{L1}, {L2}, {HUBER}, {LINF}};
    for (int l = 0; l < 4; l++) {
        fit_result a = fit(*state, &one, losses[l], "auto", &(settings){0});
        fit_result b = fit(*state, &three, losses[l], "auto", &(settings){0});
        assert_true(a.status == OPTIMAL && a.proof.dual == b.proof.dual);
        assert_memory_equal(a.coefficients, b.coefficients, 9 * sizeof(double));
        assert_memory_equal(a.e.lambda, b.e.lambda, 70001 * sizeof(double));
    }
}

static void screen_some(arena *mem, void *context)
{
    (void)context;
    design d = random_design(mem, &(rng){1}, PLAIN, 700, 2);
    assert_int_equal(fit(mem, &d, (loss){L1}, "auto", &(settings){0}).status, OPTIMAL);
    assert_int_equal(fit(mem, &d, (loss){LINF}, "auto", &(settings){0}).status, OPTIMAL);
}

static void allocations_may_fail(void **state)
{
    (void)state;
    assert_survives_failed_allocations(screen_some, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(screened_and_unscreened_fits_agree),
        TEST(curved_losses_are_proved_on_every_shape),
        TEST(the_simplex_method_sees_few_rows),
        TEST(ties_are_reached_in_few_steps),
        TEST(a_few_huge_weights_do_not_hide_the_others),
        TEST(a_band_with_no_optimum_is_given_up_at_once),
        TEST(a_band_is_solved_though_its_residuals_lag),
        TEST(a_sparse_table_gets_the_fit_of_the_whole_program),
        TEST(quantiles_in_a_list_get_the_fits_that_they_get_alone),
        TEST(a_neighbours_guess_is_as_close_as_it_claims),
        TEST(threads_change_no_digit),
        TEST(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
