/* Assembles a smooth program from a user's functions, and tests the promises on which its
   certificate rests: that the derivatives are right, and that the program is convex. */
#include "solve/minimize.h"

#include <math.h>

#include "smooth/chords.h"
#include "smooth/inspect.h"

/* The first shift that is tried on a Hessian with a unit diagonal, and the last. */
static const double LEAST_SHIFT = 1e-14, MOST_SHIFT = 1e6;

typedef struct {
    arena *mem;
    const smooth_functions *given;
    double *row, *error; /* n */
    matrix *H;           /* of one function */
} assembly;

static bool evaluate(void *context, smooth_point *at)
{
    const assembly *a = context;
    const function *f = a->given->f;
    int n = a->given->within->n, m = a->given->m;
    for (int i = 0; i <= m; i++) {
        double *value = i == 0 ? &at->f : &at->g[i - 1];
        if (!isfinite(*value = f[i].value(f[i].context, at->x))) return false;
    }
    /* The error of a finite difference is forgiven, as rounding in a sum would be. */
    function_gradient(a->mem, f, at->x, at->gradient, at->terms);
    vector_scale(n, 1 / CERTIFICATE_TOLERANCE, at->terms);
    for (int i = 0; i < m; i++) {
        function_gradient(a->mem, &f[1 + i], at->x, a->row, a->error);
        for (int j = 0; j < n; j++)
            matrix_values(at->J, j)[i] = a->row[j];
    }
    return true;
}

/* Differencing can leave a singular Hessian slightly indefinite, and Newton's direction would
   then lead uphill. Raises the diagonal until it is not. */
static void make_semidefinite(const assembly *a, matrix *H)
{
    arena *scratch = arena_child(a->mem);
    vector_copy(H->n * H->n, H->value, a->H->value);
    double *factor = hessian_equilibrate(scratch, a->H), shift = LEAST_SHIFT;
    while (shift < MOST_SHIFT && !hessian_is_definite(scratch, a->H, shift))
        shift *= 10;
    for (int j = 0; j < H->n && shift > LEAST_SHIFT; j++)
        matrix_values(H, j)[j] += 2 * shift / factor[j] / factor[j];
    arena_free(scratch);
}

static void hessian(void *context, const double *x, const double *lambda, matrix *H)
{
    const assembly *a = context;
    for (int i = 0; i <= a->given->q; i++) {
        double weight = i == 0 ? 1 : lambda[i - 1];
        if (weight <= 0) continue;
        function_hessian(a->mem, &a->given->f[i], x, a->H);
        for (int k = 0; k < H->n * H->n; k++) /* as x^1.5 has at 0, an entry may be infinite */
            if (isfinite(a->H->value[k])) H->value[k] += weight * a->H->value[k];
    }
    make_semidefinite(a, H);
}

static void inspect_start(arena *mem, const smooth_functions *given, const double *x)
{
    for (int i = 0; i <= given->m; i++) {
        const function *f = &given->f[i];
        if (!f->gradient && i <= given->q && given->within->n > DIFFERENCES_MOST)
            fail(mem, "with more than %d variables, %s needs its gradient", DIFFERENCES_MOST,
                 f->name);
        if (!isfinite(f->value(f->context, x)))
            fail(mem, "%s is not finite at the start; choose a start where it is defined",
                 f->name);
    }
    for (int i = 0; i <= given->m; i++) {
        inspect_derivatives(mem, &given->f[i], x);
        if (i > given->q) require_affine(mem, &given->f[i], x);
    }
}

static const char *find_concavity(arena *mem, const smooth_functions *given, const double *x)
{
    const char *finding = NULL;
    for (int i = 0; i <= given->q && !finding; i++)
        finding = find_chord_below(mem, &given->f[i], x, given->q, given->f + 1);
    return finding;
}

smooth_solution minimize(arena *mem, const smooth_functions *given, smooth_method *how,
                         const settings *s)
{
    const box *b = given->within;
    assembly a = {mem, given, vector_new(mem, b->n), vector_new(mem, b->n)};
    smooth p = {b->n,         given->m, given->q, b->lower, b->upper,
                given->start, b->unit,  &a,       evaluate, hessian};
    const double *start = smooth_start(mem, &p);
    inspect_start(mem, given, start);
    a.H = matrix_dense(mem, b->n, b->n);

    smooth_solution r = how(mem, &p, s);
    if (r.status == LIMIT) return r;
    for (int i = 0; i <= given->m; i++) {
        inspect_gradient(mem, &given->f[i], r.x);
        if (i > given->q) require_affine(mem, &given->f[i], r.x);
    }
    /* A saddle or a maximum satisfies the KKT conditions too. */
    const char *finding = find_concavity(mem, given, r.x);
    if (!finding) finding = find_concavity(mem, given, start);
    if (finding) {
        r.status = UNDECIDED;
        r.reason = finding;
    }
    return r;
}
