/* Scaled to a unit diagonal, Q no longer remembers its units. It is then semidefinite if a
   Cholesky factorisation succeeds after the smallest of shifts. */
#include "lp/convexity.h"

#include <math.h>

#include "linalg/ldl.h"
#include "lp/singular.h"

/* Above what rounding does to the eigenvalues of a singular Q, such as XᵀX, and too small for
   the curvature it lets through to upset a certificate. */
static const double SHIFT = 1e-10;

/* The most that writing three entries to 8 digits can do to Q_ij / √(Q_ii Q_jj), as a share. */
static const double EIGHT_DIGITS = 1e-7;

static _Noreturn void refuse(arena *mem, const problem *p, const char *because)
{
    fail(mem, "the objective is not %s: %s; only %s", p->maximize ? "concave" : "convex",
         because,
         p->maximize ? "a concave quadratic can be maximised"
                     : "a convex quadratic can be minimised");
}

/* The square root of each diagonal entry. */
static double *diagonal_roots(arena *mem, const problem *p)
{
    double *root = vector_new(mem, p->n);
    for (int j = 0; j < p->n; j++) {
        double q = matrix_at(p->Q, j, j);
        if (problem_sense(p) * q < 0)
            refuse(mem, p,
                   arena_printf(mem, "Q has %g on its diagonal at %s", q,
                                problem_name(mem, p, j)));
        root[j] = sqrt(fabs(q));
    }
    return root;
}

/* The upper triangle of the scaled Q, whose diagonal is 1. Sets error[j] to how far 8 digits
   can move an eigenvalue through column j: the errors of its entries add as a length does. */
static matrix *scaled_triangle(arena *mem, const problem *p, const double *root, double *error)
{
    triplets upper = {.mem = mem};
    for (int j = 0; j < p->n; j++) {
        column q = matrix_column(p->Q, j);
        for (int k = 0; k < q.count && q.row[k] < j; k++) {
            if (q.value[k] == 0) continue;
            int i = q.row[k];
            double scaled = problem_sense(p) * q.value[k] / root[i] / root[j];
            if (fabs(scaled) > 1 + EIGHT_DIGITS)
                refuse(mem, p,
                       arena_printf(mem, "the product of %s and %s outweighs their squares",
                                    problem_name(mem, p, i), problem_name(mem, p, j)));
            triplets_add(&upper, i, j, scaled);
            error[i] += scaled * scaled;
            error[j] += scaled * scaled;
        }
        triplets_add(&upper, j, j, 1);
    }
    for (int j = 0; j < p->n; j++)
        error[j] = EIGHT_DIGITS * sqrt(1 + error[j]);
    return matrix_sparse(mem, p->n, p->n, &upper);
}

static bool factors_with(ldl *c, matrix *upper, const double *shift)
{
    for (int j = 0; j < upper->n; j++)
        upper->value[upper->start[j + 1] - 1] = 1 + shift[j];
    return ldl_factor(c) && ldl_replaced(c) == 0;
}

const problem *require_convex(arena *mem, const problem *p)
{
    if (!p->Q) return p;
    arena *scratch = arena_child(mem);
    const double *root = diagonal_roots(scratch, p);
    double *error = vector_new(scratch, p->n);
    matrix *upper = scaled_triangle(scratch, p, root, error);
    ldl *c = matrix_entries(upper) > (size_t)p->n ? ldl_new(scratch, upper) : NULL;
    if (c && !factors_with(c, upper, vector_filled(scratch, p->n, SHIFT))) {
        if (!factors_with(c, upper, error))
            refuse(
                mem, p,
                "Q has eigenvalues of both signs, by more than rounding to 8 digits explains");
        p = singular_problem(mem, p, root, error, SHIFT);
    }
    arena_free(scratch);
    return p;
}
