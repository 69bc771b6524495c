#include "lp/conversion.h"
#include "support/support.h"

/* Minimise −2 x1 − 3 x2 over x ≥ 0 and three rows, each bounded above by its entry of b. */
static problem *polygon(arena *mem, const double *rows, const double *b)
{
    problem *p = problem_new(mem, sparse_from_rows(mem, 3, 2, rows));
    vector_copy(2, (double[]){-2, -3}, p->c);
    vector_fill(3, -INFINITY, p->lower + 2);
    vector_copy(3, b, p->upper + 2);
    return p;
}

static const double PENTAGON[] = {-1, 1, 1, 2, 2, 1}, B[] = {2, 10, 14};
static const double EMPTY[] = {-1, -1, 1, 2, 2, 1}, B_EMPTY[] = {-9, 10, 14};
static const double POINT_ONLY[] = {-8, 10, 14};
static const double OPEN[] = {-1, 1, 1, -2, -1, -1}, B_OPEN[] = {2, 4, 0};

typedef struct {
    const double *rows, *b;
    status claimed;
    bool holds;
    double x[2], y[3], ray[2];
} claim;

static const claim CLAIMS[] = {
    {PENTAGON, B, OPTIMAL, true, {6, 2}, {0, -4. / 3, -1. / 3}},
    {PENTAGON, B, OPTIMAL, true, {6 + 1e-12, 2}, {0, -4. / 3, -1. / 3 + 1e-12}},
    {PENTAGON, B, OPTIMAL, false, {6, 2}, {1e-13, -4. / 3, -1. / 3}}, /* on a missing bound */
    {PENTAGON, B, OPTIMAL, false, {2, 4}, {0, -4. / 3, -1. / 3}},     /* a gap */
    {PENTAGON, B, OPTIMAL, false, {6 - 1e-5, 2}, {0, -4. / 3, -1. / 3}}, /* a small one */
    {PENTAGON, B, OPTIMAL, false, {9, 0}, {0, -4. / 3, -1. / 3}},        /* outside */
    {PENTAGON, B, OPTIMAL, false, {2, 4}, {1. / 3, -5. / 3, 0}},         /* a wrong sign */
    {PENTAGON, B, OPTIMAL, false, {0, 0}, {0, 0, 0}},                    /* d < 0 */
    {PENTAGON, B, OPTIMAL, false, {NAN, 2}, {0, -4. / 3, -1. / 3}},
    {PENTAGON, B, OPTIMAL, false, {6, 2}, {NAN, -4. / 3, -1. / 3}},
    {PENTAGON, B, OPTIMAL, false, {6, 2}, {0, -INFINITY, 0}},
    {EMPTY, B_EMPTY, INFEASIBLE, true, .y = {-3, -1, -1}},
    {EMPTY, B_EMPTY, INFEASIBLE, true, .y = {-3e-100, -1e-100, -1e-100}},
    {EMPTY, B_EMPTY, INFEASIBLE, false, .y = {3, 1, 1}},
    {EMPTY, B_EMPTY, INFEASIBLE, false, .y = {0, 0, 0}},
    {EMPTY, B_EMPTY, INFEASIBLE, false, .y = {-1, 0, 0}},
    {EMPTY, B_EMPTY, INFEASIBLE, false, .y = {-3, NAN, -1}},
    {EMPTY, POINT_ONLY, INFEASIBLE, false, .y = {-3, -1, -1}},         /* 0 ≥ 0 */
    {EMPTY, POINT_ONLY, INFEASIBLE, false, .y = {-3 - 1e-10, -1, -1}}, /* and nearly so */
    {OPEN, B_OPEN, UNBOUNDED, true, {0, 0}, .ray = {1, 1}},
    {OPEN, B_OPEN, UNBOUNDED, true, {4, 0}, .ray = {2e-100, 1e-100}},
    {OPEN, B_OPEN, UNBOUNDED, false, {0, 0}, .ray = {1, 1 + 1e-6}},
    {OPEN, B_OPEN, UNBOUNDED, false, {0, 0}, .ray = {0, 0}},
    {OPEN, B_OPEN, UNBOUNDED, false, {0, 3}, .ray = {1, 1}},
    {OPEN, B_OPEN, UNBOUNDED, false, {0, 0}, .ray = {1, NAN}},
    {PENTAGON, B, UNBOUNDED, false, {0, 0}, .ray = {1e-100, 1e-100}},
};
enum { COUNT = sizeof CLAIMS / sizeof *CLAIMS };

static bool accepted(arena *mem, const problem *p, const claim *c)
{
    judge *j = judge_new(mem, p);
    certificate proof = c->claimed == OPTIMAL      ? judge_optimal(j, c->x, c->y)
                        : c->claimed == INFEASIBLE ? judge_infeasible(j, c->y)
                                                   : judge_unbounded(j, c->x, c->ray);
    return certificate_verdict(proof, c->claimed) == c->claimed;
}

static void only_true_claims_are_accepted(void **state)
{
    for (const claim *c = CLAIMS; c < CLAIMS + COUNT; c++)
        if (accepted(*state, polygon(*state, c->rows, c->b), c) != c->holds)
            fail_msg("claim %d was misjudged", (int)(c - CLAIMS));
}

static void verdicts_do_not_depend_on_units(void **state)
{
    rng g = {4};
    for (int trial = 0; trial < 40 * COUNT; trial++) {
        claim c = CLAIMS[trial % COUNT];
        double unit[6];
        for (int k = 0; k < 6; k++)
            unit[k] = pow(10, random_integer(&g, -12, 12));
        const conversion *start = conversion_start(*state, polygon(*state, c.rows, c.b));
        const problem *p = conversion_rescale(*state, start, unit, unit[5])->p;
        for (int j = 0; j < 2; j++) {
            c.x[j] /= unit[j];
            c.ray[j] /= unit[j];
        }
        for (int i = 0; i < 3; i++)
            c.y[i] *= unit[2 + i] / unit[5];
        if (accepted(*state, p, &c) != c.holds)
            fail_msg("claim %d was misjudged in trial %d", trial % COUNT, trial);
    }
}

static void a_constant_hides_no_gap(void **state)
{
    problem *p = polygon(*state, PENTAGON, B);
    p->c0 = 1e15;
    assert_true(accepted(*state, p, &CLAIMS[0]));
    assert_false(accepted(*state, p, &CLAIMS[2]));
}

static void maximising_turns_the_multipliers_over(void **state)
{
    problem *p = polygon(*state, PENTAGON, B);
    p->maximize = true;
    vector_scale(2, -1, p->c);
    claim c = CLAIMS[0];
    assert_false(accepted(*state, p, &c));
    vector_scale(3, -1, c.y);
    assert_true(accepted(*state, p, &c));
}

static void a_ray_must_not_curve_back(void **state)
{
    problem *p = polygon(*state, OPEN, B_OPEN);
    p->Q = sparse_from_rows(*state, 2, 2, (double[]){1, -1, -1, 1});
    assert_true(accepted(*state, p, &(claim){.claimed = UNBOUNDED, .ray = {1, 1}}));
    assert_false(accepted(*state, p, &(claim){.claimed = UNBOUNDED, .ray = {2, 1}}));
}

static void crossed_bounds_are_their_own_proof(void **state)
{
    problem *p = polygon(*state, PENTAGON, B);
    problem_bound(p, 0, 6, 6 - 1e-12);
    assert_true(accepted(*state, p, &(claim){.claimed = INFEASIBLE}));
    assert_false(accepted(*state, p, &CLAIMS[0]));
}

static void a_proof_for_one_status_proves_no_other(void **state)
{
    static const status wanted[] = {OPTIMAL, INFEASIBLE, UNBOUNDED};
    for (int seed = 0; seed < 150; seed++) {
        planted known = plant(*state, &(rng){(uint64_t)seed}, wanted[seed % 3], seed % 2 * 10);
        solution r = solve(*state, known.p, NULL, &(settings){0});
        assert_int_equal(r.status, known.status);
        const double *x = r.x ? r.x : vector_new(*state, known.p->n);
        const double *y = r.y ? r.y : r.farkas ? r.farkas : vector_new(*state, known.p->m);
        judge *j = judge_new(*state, known.p);
        const certificate proofs[] = {judge_optimal(j, x, y), judge_infeasible(j, y),
                                      judge_unbounded(j, x, r.ray ? r.ray : x)};
        for (int k = 0; k < 3; k++)
            assert_int_equal(certificate_verdict(proofs[k], wanted[k]),
                             k == seed % 3 ? wanted[k] : UNDECIDED);
    }
}

static problem *two_rows(arena *mem, const double *rows, double b1, double b2)
{
    problem *p = problem_new(mem, dense_from_rows(mem, 2, 2, rows));
    problem_bound(p, 2, b1, b1);
    problem_bound(p, 3, b2, b2);
    return p;
}

static void offer_far_points(task *t)
{
    for (int power = 0; power < 300; power++) {
        double big = pow(10, power);
        task_offer(t, (double[]){0, 1}, (double[]){big, -big});
        task_offer(t, (double[]){big, big}, (double[]){0, 0});
    }
}

/* The judge itself sees an error of 10⁻¹⁰ of the terms. Beyond that, the task refuses the
 * offer. */
static void huge_terms_hide_nothing(void **state)
{
    problem *repeated = two_rows(*state, (double[]){1, 1, 1, 1}, 1, 1);
    vector_copy(2, (double[]){1, 2}, repeated->c);
    problem *contradiction = two_rows(*state, (double[]){1, -1, 1, -1}, 1, 2);
    for (int power = 0; power < 10; power++) {
        double big = pow(10, power), x[] = {big, big};
        certificate c =
            judge_optimal(judge_new(*state, repeated), (double[]){0, 1}, (double[]){big, -big});
        assert_int_equal(certificate_verdict(c, OPTIMAL), UNDECIDED);
        c = judge_optimal(judge_new(*state, contradiction), x, (double[]){0, 0});
        assert_int_equal(certificate_verdict(c, OPTIMAL), UNDECIDED);
    }
    const problem *both[] = {repeated, contradiction};
    for (int l = 0; l < 2; l++) {
        budget b = budget_of(&(settings){0});
        task t = task_new(*state, judge_new(*state, both[l]), conversion_start(*state, both[l]),
                          &(settings){0}, &b);
        offer_far_points(&t);
        assert_int_equal(task_status(&t), UNDECIDED);
    }
}

/* The pentagon's rows, and then x1 ≤ cap and x2 ≤ cap. */
static void a_loose_row_changes_no_error(void **state)
{
    problem *p = problem_new(
        *state, sparse_from_rows(*state, 5, 2, (double[]){-1, 1, 1, 2, 2, 1, 1, 0, 0, 1}));
    vector_copy(2, (double[]){-2, -3}, p->c);
    vector_fill(5, -INFINITY, p->lower + 2);
    vector_copy(3, B, p->upper + 2);
    for (const claim *c = CLAIMS; c->claimed == OPTIMAL; c++) {
        double y[5] = {c->y[0], c->y[1], c->y[2]};
        certificate alone =
            judge_optimal(judge_new(*state, polygon(*state, PENTAGON, B)), c->x, y);
        for (int power = 2; power < 30; power++) {
            vector_fill(2, pow(10, power), p->upper + 5);
            certificate capped = judge_optimal(judge_new(*state, p), c->x, y);
            assert_true(alone.primal == capped.primal && alone.dual == capped.dual &&
                        alone.gap == capped.gap);
        }
    }
}

static void rows_that_meet_far_away_are_not_a_contradiction(void **state)
{
    problem *p = two_rows(*state, (double[]){1, -1, 1, -1 - 1e-10}, 1, 0);
    certificate c = judge_infeasible(judge_new(*state, p), (double[]){1, -1});
    assert_int_equal(certificate_verdict(c, INFEASIBLE), UNDECIDED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(only_true_claims_are_accepted),
                                       TEST(verdicts_do_not_depend_on_units),
                                       TEST(a_constant_hides_no_gap),
                                       TEST(huge_terms_hide_nothing),
                                       TEST(a_loose_row_changes_no_error),
                                       TEST(rows_that_meet_far_away_are_not_a_contradiction),
                                       TEST(maximising_turns_the_multipliers_over),
                                       TEST(a_ray_must_not_curve_back),
                                       TEST(crossed_bounds_are_their_own_proof),
                                       TEST(a_proof_for_one_status_proves_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
