/* A row of a tableau that shows a contradiction is an irreducible conflict already. But it may
   use rows to do what the columns' bounds could have done. So first, in floating point, each
   row in turn is left out for good if the rest still conflict, with all the columns' bounds in
   force. Then the rows that remain are solved in fractions. */
#include "sensitivity/conflict.h"

#include "lp/scaling.h"
#include "methods/simplex/dual_simplex.h"
#include "sensitivity/rotation.h"

/* A sum below this share of its terms is taken to be zero, for a guess at a basis. */
static const double CANCELLATION = 1e-9;

/* A copy of p with bounds of its own, and no objective. */
static problem *constraints_of(arena *mem, const problem *p)
{
    problem *copy = problem_new(mem, p->A);
    vector_copy(p->n + p->m, p->lower, copy->lower);
    vector_copy(p->n + p->m, p->upper, copy->upper);
    return copy;
}

/* The scaled problem and the user's, with the same rows left out. */
typedef struct {
    problem *scaled, *plain;
    const conversion *back;
    simplex *s;
    evidence last; /* the last run that found a conflict */
    bool *needed;  /* m: without this row, the rest are known not to conflict */
} filter;

static bool is_in(const problem *p, int k)
{
    return isfinite(p->lower[k]) || isfinite(p->upper[k]);
}

/* Leaves out the rows that take no part in a Farkas vector. */
static void keep_support(filter *f, const double *farkas)
{
    for (int i = 0, k = f->plain->n; i < f->plain->m; i++, k++) {
        if (farkas[i] != 0) continue;
        problem_bound(f->scaled, k, -INFINITY, INFINITY);
        problem_bound(f->plain, k, -INFINITY, INFINITY);
    }
}

/* Guesses the basis that has this Farkas vector for a row of its tableau. A variable that the
   proof holds at a bound is nonbasic there, and one that cancels out of it may be basic. */
static void start_at_proof(filter *f, const double *farkas)
{
    simplex *s = f->s;
    for (int j = 0; j < s->n; j++) {
        column a = matrix_column(f->plain->A, j);
        double d = -column_dot(a, farkas), terms = 0;
        for (int l = 0; l < a.count; l++)
            terms += fabs(a.value[l] * farkas[a.row[l]]);
        if (terms > 0)
            s->stands[j] = fabs(d) <= CANCELLATION * terms ? BASIC
                           : d > 0                         ? AT_LOWER
                                                           : AT_UPPER;
    }
    for (int i = 0; i < s->m; i++)
        s->stands[s->n + i] = farkas[i] == 0 ? BASIC : farkas[i] > 0 ? AT_LOWER : AT_UPPER;
}

static void remember(filter *f)
{
    for (int k = 0; k < f->s->n + f->s->m; k++)
        f->last.basis[k] = f->s->stands[k];
    vector_copy(f->s->m, conversion_farkas(f->back, f->s->y), f->last.farkas);
}

static void drop_needless_rows(filter *f)
{
    problem *p = f->scaled;
    keep_support(f, f->last.farkas);
    for (int k = p->n; k < p->n + p->m && !f->s->task->budget->spent; k++) {
        if (!is_in(p, k) || f->needed[k - p->n]) continue;
        double lower = p->lower[k], upper = p->upper[k];
        problem_bound(p, k, -INFINITY, INFINITY);
        status rest = dual_simplex(f->s);
        if (rest == INFEASIBLE) {
            remember(f);
            keep_support(f, f->last.farkas);
        } else {
            problem_bound(p, k, lower, upper);
            if (rest == OPTIMAL) rotation_mark(f->s, k - p->n, f->needed);
        }
    }
}

static exact_solution search(arena *mem, const rational *r, const double *farkas, bool drops,
                             budget *b)
{
    int n = r->p->n, m = r->p->m;
    filter f = {.plain = constraints_of(mem, r->p), .needed = NEW(mem, bool, m)};
    judge *j = judge_new(mem, f.plain);
    f.back = scaled_problem(mem, j, false);
    f.scaled = constraints_of(mem, f.back->p);
    f.last = (evidence){.farkas = vector_new(mem, m), .basis = NEW(mem, standing, n + m)};
    if (farkas) keep_support(&f, farkas);

    task t = task_new(mem, j, f.back, &(settings){0}, b);
    f.s = simplex_new(&t, f.scaled);
    f.s->options.inner = true;
    if (farkas) start_at_proof(&f, farkas);
    bool conflicts = problem_crossed(f.plain) == NONE && dual_simplex(f.s) == INFEASIBLE;
    remember(&f);
    if (conflicts && drops) drop_needless_rows(&f);

    rational rest = *r;
    rest.p = f.plain;
    rest.c = fractions_new(mem, (size_t)n + (size_t)m);
    return exact_solve(mem, &rest, &f.last, b);
}

/* If rounding has left out a row that was needed, all of them are solved in fractions. */
exact_solution conflict_find(arena *mem, const rational *r, const double *farkas, budget *b)
{
    exact_solution e = search(mem, r, farkas, true, b);
    return e.status == OPTIMAL ? search(mem, r, NULL, false, b) : e;
}
