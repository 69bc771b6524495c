#include "support/support.h"

#include <stdlib.h>

#include "fit/selection/selection.h"
#include "fit/selection/selection_fit.h"

enum { PLAIN, TIED, WEIGHTED, COLLINEAR, NO_INTERCEPT, WILD, TIMESTAMP, PERFECT, KINDS };

static sample random_sample(arena *mem, rng *g, int kind, int n, int p)
{
    matrix *X = matrix_dense(mem, n, p);
    double *y = vector_new(mem, n), *w = vector_filled(mem, n, 1);
    for (int k = 0; k < n; k++) {
        for (int j = 0; j < p; j++) {
            double x =
                kind == TIED || kind == PERFECT ? random_integer(g, 0, 2) : random_normal(g);
            if (kind == COLLINEAR && j == 3) x = 2 * matrix_at(X, k, 1);
            if (kind != NO_INTERCEPT && j == 0) x = 1;
            y[k] += j % 2 ? x : 0;
            if (kind == WILD && k == 1 && j == 1) x *= 1e7;
            matrix_values(X, j)[k] = kind == TIMESTAMP && j == 1 ? 1.7e9 + round(1e3 * x) : x;
        }
        y[k] += kind == TIED ? random_integer(g, 0, 2) : kind == PERFECT ? 0 : random_normal(g);
        if (k == 0) y[k] += kind == WILD ? 1e12 : 10;
        if (kind == WEIGHTED) w[k] = random_integer(g, 1, 50) / 10.0;
    }
    return sample_of(mem, X, y, w);
}

/* The least loss over every way of clearing `columns` and then `rows` more marks, from place
   `at` on. The marks of the columns are followed by those of the rows. */
static double enumerate(arena *mem, const sample *s, bool *marks, int at, int columns, int rows)
{
    if (columns + rows == 0) {
        arena *scratch = arena_child(mem);
        double least = subset_refit(scratch, s, (subset){marks, marks + s->p}).objective;
        arena_free(scratch);
        return least;
    }
    double best = INFINITY;
    for (int k = columns || at > s->p ? at : s->p; k < s->p + (columns ? 0 : s->n); k++) {
        marks[k] = false;
        best = smaller(
            best, enumerate(mem, s, marks, k + 1, columns - (columns > 0), rows - !columns));
        marks[k] = true;
    }
    return best;
}

static void assert_allowed(const sample *s, const selection *r, int features, int outliers)
{
    double sum = 0, terms = 0;
    for (int j = 0; j < s->p; j++)
        features -= r->used[j];
    for (int k = 0; k < s->n; k++) {
        double residual = s->y[k];
        outliers -= r->out[k];
        for (int j = 0; j < s->p && !r->out[k]; j++) {
            residual -= r->fit.coefficients[j] * matrix_at(s->X, k, j);
            terms += s->w[k] * fabs(r->fit.coefficients[j] * matrix_at(s->X, k, j));
        }
        sum += r->out[k] ? 0 : s->w[k] * fabs(residual);
    }
    assert_true(features >= 0 && outliers >= 0);
    assert_near(sum, r->fit.objective, 1e-9 + 1e-14 * terms);
}

static void agrees_with_enumeration(void **state)
{
    const char *asked = getenv("SEEDS");
    for (long seed = 0; seed < (asked ? strtol(asked, NULL, 10) : 320); seed++) {
        arena *mem = arena_child(*state);
        rng g = {(uint64_t)seed};
        int kind = (int)(seed % KINDS), first = kind != NO_INTERCEPT;
        int n = random_integer(&g, 4, 11), p = random_integer(&g, 1, seed % 5 ? 5 : 8);
        int features = random_integer(&g, 0, p - first), outliers = random_integer(&g, 0, 3);
        sample s = random_sample(mem, &g, kind, n, p);
        bool marks[20];
        for (int k = 0; k < p + n; k++)
            marks[k] = true;
        double best = enumerate(mem, &s, marks, first, p - first - features, outliers);
        for (int textbook = 0; textbook < 2; textbook++) {
            selection r = select_best(mem, &s, features, outliers, &(settings){textbook});
            if (r.status != OPTIMAL || fabs(r.fit.objective - best) > 1e-8 * (1 + best))
                fail_msg("seed %ld, textbook %d: %s at %.12g, not %.12g", seed, textbook,
                         status_name(r.status), r.fit.objective, best);
            assert_allowed(&s, &r, features, outliers);
        }
        arena_free(mem);
    }
}

static void units_do_not_matter(void **state)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        sample s = random_sample(*state, &(rng){seed}, PLAIN, 20, 6);
        matrix *X = matrix_clone(*state, s.X);
        vector_scale(s.n, 1e6, matrix_values(X, 1));
        vector_scale(s.n, 1e-6, matrix_values(X, 2));
        sample other = sample_of(*state, X, s.y, NULL);
        selection a = select_best(*state, &s, 3, (int)(seed % 4), &(settings){0});
        selection b = select_best(*state, &other, 3, (int)(seed % 4), &(settings){0});
        assert_near(b.fit.objective, a.fit.objective, 1e-12);
        assert_memory_equal(a.used, b.used, (size_t)s.p);
        assert_memory_equal(a.out, b.out, (size_t)s.n);
    }
}

static void a_limit_leaves_a_fit_and_a_gap(void **state)
{
    sample s = random_sample(*state, &(rng){3}, PLAIN, 40, 12);
    double best = select_best(*state, &s, 4, 0, &(settings){0}).fit.objective;
    const settings limits[] = {{.max_iterations = 3}, {.time_limit = 1e-9}};
    for (int l = 0; l < 2; l++) {
        selection r = select_best(*state, &s, 4, 0, &limits[l]);
        assert_int_equal(r.status, LIMIT);
        assert_allowed(&s, &r, 4, 0);
        assert_true(r.bound < best && best <= r.fit.objective * (1 + 1e-12) && r.gap > 0);
    }
    assert_true(select_best(*state, &s, 4, 1, &limits[1]).out[0]);
}

static void select_some(arena *mem, void *outliers)
{
    sample s = random_sample(mem, &(rng){1}, PLAIN, 8, 3);
    select_best(mem, &s, 1, *(int *)outliers, &(settings){0});
}

static void fails_cleanly(void **state)
{
    (void)state;
    assert_non_null(failure_of(select_some, &(int){8}));
    assert_survives_failed_allocations(select_some, &(int){2});
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(agrees_with_enumeration), TEST(units_do_not_matter),
                                       TEST(a_limit_leaves_a_fit_and_a_gap),
                                       TEST(fails_cleanly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
