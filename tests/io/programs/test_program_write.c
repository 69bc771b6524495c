#include "support/support.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/programs/program_file.h"

static const char *const SUFFIXES[] = {"mps", "lp", "MPS.gz", "LP.GZ"};

static char *new_folder(arena *mem)
{
    const char *base = getenv("TMPDIR");
    char *folder = mkdtemp(arena_printf(mem, "%s/halfspace-XXXXXX", base ? base : "/tmp"));
    assert_non_null(folder);
    return folder;
}

static const problem *written_and_read(arena *mem, const problem *p, const char *suffix)
{
    const char *folder = new_folder(mem), *path = arena_printf(mem, "%s/p.%s", folder, suffix);
    program_write(mem, p, path, NULL);
    program_file file = program_read(mem, path, false);
    assert_int_equal(file.notes, 0);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
    return file.p;
}

/* Zero, or a number that needs all 17 digits. */
static double awkward(rng *g, int reach)
{
    if (random_integer(g, 0, 2) == 0) return 0;
    return ldexp(random_normal(g), random_integer(g, -reach, reach));
}

static problem *random_problem(arena *mem, rng *g)
{
    int m = random_integer(g, 0, 6), n = random_integer(g, 1, 9);
    matrix *A = matrix_dense(mem, m, n), *Q = matrix_dense(mem, n, n);
    for (int k = 0; k < m * n; k++)
        A->value[k] = awkward(g, 1000);
    problem *p = problem_new(mem, A);
    p->integer = NEW(mem, bool, n);
    for (int j = 0; j < n; j++) {
        p->c[j] = awkward(g, 1000);
        p->integer[j] = random_integer(g, 0, 2) == 0;
        for (int i = 0; i <= j; i++)
            matrix_values(Q, j)[i] = matrix_values(Q, i)[j] = awkward(g, 1000);
    }
    for (int k = 0; k < n + m; k++)
        problem_bound(p, k, random_integer(g, 0, 2) ? awkward(g, 3) : -INFINITY,
                      random_integer(g, 0, 2) ? awkward(g, 3) : INFINITY);
    p->Q = random_integer(g, 0, 1) ? Q : NULL;
    p->c0 = awkward(g, 1000);
    p->maximize = random_integer(g, 0, 1);
    return p;
}

static void assert_same_columns(const problem *p, const problem *q)
{
    assert_int_equal(q->maximize, p->maximize);
    assert_int_equal(q->n, p->n + (p->c0 != 0));
    if (p->c0 != 0)
        assert_true(q->c[p->n] == p->c0 && q->lower[p->n] == 1 && q->upper[p->n] == 1);
    int cap = 0; /* the next of the rows that stand for upper bounds */
    while (cap < q->m && q->name[q->n + cap][0] != 'x')
        cap++;
    for (int j = 0; j < p->n; j++) {
        double lower = p->integer[j] ? ceil(p->lower[j]) : p->lower[j];
        double upper = p->integer[j] ? floor(p->upper[j]) : p->upper[j];
        assert_true(q->c[j] == p->c[j] && q->lower[j] == lower);
        if (lower > upper) {
            assert_true(q->upper[j] == INFINITY && matrix_at(q->A, cap, j) == 1);
            assert_true(q->upper[q->n + cap++] == upper);
        } else {
            assert_true(q->upper[j] == upper);
        }
        assert_int_equal(q->integer && q->integer[j], p->integer[j]);
        for (int i = 0; i < p->n; i++)
            assert_true((q->Q ? matrix_at(q->Q, i, j) : 0) ==
                        (p->Q ? matrix_at(p->Q, i, j) : 0));
    }
}

/* The rows of q that are named after row i must have its entries, and together its bounds. */
static void assert_same_row(arena *mem, const problem *p, const problem *q, int i)
{
    const char *name = problem_name(mem, p, p->n + i);
    double lower = -INFINITY, upper = INFINITY;
    for (int k = 0; k < q->m; k++) {
        if (strncmp(q->name[q->n + k], name, strlen(name)) != 0) continue;
        lower = larger(lower, q->lower[q->n + k]);
        upper = smaller(upper, q->upper[q->n + k]);
        for (int j = 0; j < p->n; j++)
            assert_true(matrix_at(q->A, k, j) == matrix_at(p->A, i, j));
    }
    assert_true(lower == p->lower[p->n + i] && upper == p->upper[p->n + i]);
}

static void every_double_survives(void **state)
{
    rng g = {4};
    for (int trial = 0; trial < 600; trial++) {
        arena *mem = arena_child(*state);
        const problem *p = random_problem(mem, &g);
        const problem *q = written_and_read(mem, p, SUFFIXES[trial % 4]);
        assert_same_columns(p, q);
        for (int i = 0; i < p->m; i++)
            assert_same_row(mem, p, q, i);
        arena_free(mem);
    }
}

static void legal_names_keep_their_place(void **state)
{
    const char *names[] = {"a b", "a_b", "a_b_1", "x[1]", "1st", "end", "", "constant", "obj"};
    const char *in_lp[] = {"a_b_1_2", "a_b", "a_b_1",    "x(1)",       "_1st",
                           "_end",    "_",   "constant", "constant_9", "obj"};
    problem *p = problem_new(*state, matrix_dense(*state, 1, 8));
    p->name = names;
    p->c0 = 1;
    const problem *q = written_and_read(*state, p, "lp");
    for (int k = 0; k < 10; k++)
        assert_string_equal(q->name[k], in_lp[k]);
    q = written_and_read(*state, p, "mps");
    for (int k = 3; k < 6; k++)
        assert_string_equal(q->name[k], names[k]);
}

static void random_names_stay_distinct(void **state)
{
    static const char letters[] = "ae1D._ \n-+:[](),;*$'/\\\xC3";
    rng g = {5};
    int n = 3000;
    problem *p = problem_new(*state, matrix_diagonal(*state, n, vector_filled(*state, n, 1)));
    p->name = NEW(*state, const char *, 2 * n);
    for (int k = 0; k < 2 * n; k++) {
        char *name = NEW(*state, char, 201);
        for (int length = k % 100 ? random_integer(&g, 0, 4) : 200; length > 0; length--)
            name[length - 1] = letters[random_integer(&g, 0, sizeof letters - 2)];
        p->name[k] = name;
    }
    for (int f = 0; f < 2; f++) {
        const problem *q = written_and_read(*state, p, SUFFIXES[f]);
        assert_true(q->m == n && q->n == n && matrix_entries(q->A) == (size_t)n);
    }
}

static void write_to(arena *mem, void *path)
{
    program_write(mem, random_problem(mem, &(rng){6}), path, NULL);
}

static void a_failure_leaves_no_draft(void **state)
{
    const char *folder = new_folder(*state);
    for (int f = 0; f < 2; f++) {
        char *path = arena_printf(*state, "%s/p.%s", folder, SUFFIXES[f]);
        assert_survives_failed_allocations(write_to, path);
        assert_int_equal(unlink(path), 0);
    }
    assert_int_equal(rmdir(folder), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_double_survives), TEST(legal_names_keep_their_place),
        TEST(random_names_stay_distinct), TEST(a_failure_leaves_no_draft)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
