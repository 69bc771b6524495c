#include "support/support.h"

#include "methods/methods.h"
#include "methods/shared/face.h"

/* x1 + x2 + x4 = 4, the same doubled, and x3 − x1 ≤ 9; x4 is fixed at 1. */
static problem *dependent_rows(arena *mem)
{
    const double rows[] = {1, 1, 0, 1, 2, 2, 0, 2, -1, 0, 1, 0};
    problem *p = problem_new(mem, sparse_from_rows(mem, 3, 4, rows));
    problem_bound(p, 3, 1, 1);
    problem_bound(p, 4, 4, 4);
    problem_bound(p, 5, 8, 8);
    problem_bound(p, 6, -INFINITY, 9);
    return p;
}

static void directions_are_an_orthonormal_null_basis(void **state)
{
    problem *p = dependent_rows(*state);
    const matrix *Z = face_directions(*state, face_of_equations(*state, p));
    assert_int_equal(Z->n, 2);
    for (int l = 0; l < 2; l++) {
        const double *z = matrix_column(Z, l).value;
        assert_near(z[0] + z[1], 0, 1e-15);
        assert_true(z[3] == 0);
        for (int k = 0; k < 2; k++)
            assert_near(column_dot(matrix_column(Z, k), z), k == l, 1e-15);
    }
}

static void projections_move_as_little_as_they_can(void **state)
{
    face *f = face_of_equations(*state, dependent_rows(*state));
    double x[] = {1, 0, 7, 5}, ray[] = {1, 0, 7, 5}, y[] = {0, 0, 1};
    face_project_point(f, x);
    face_project_ray(f, ray);
    face_project_duals(f, (double[]){4, 5, 1, 100}, y);
    for (int j = 0; j < 4; j++) {
        assert_near(x[j], ((double[]){2, 1, 7, 1})[j], 1e-15);
        assert_near(ray[j], ((double[]){0.5, -0.5, 7, 0})[j], 1e-15);
    }
    for (int i = 0; i < 3; i++)
        assert_near(y[i], ((double[]){1, 2, 1})[i], 1e-15);
}

static void inconsistent_equations_need_no_iterations(void **state)
{
    problem *p = dependent_rows(*state);
    problem_bound(p, 5, 8.0001, 8.0001);
    const method *both[] = {&ellipsoid_method, &karmarkar_method};
    for (int k = 0; k < 2; k++) {
        solution r = solve(*state, p, both[k], &(settings){0});
        assert_int_equal(r.status, INFEASIBLE);
        assert_int_equal(r.iterations, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(directions_are_an_orthonormal_null_basis),
        TEST(projections_move_as_little_as_they_can),
        TEST(inconsistent_equations_need_no_iterations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
