#include "methods/primal_dual/restricted.h"

#include "methods/simplex/pricing.h"

/* Both are finer than the simplex method's own. A residual that is overlooked stays in the
   answer, and an error in Δd is multiplied by the length of the dual step. */
static const double PRIMAL_TOLERANCE = 1e-9, DUAL_TOLERANCE = 1e-11;

/* After this many steps of length zero in a row, Dantzig's rule may be cycling. */
enum { CYCLING = 50 };

/* The workspace's number for z_k: the residuals come between the columns and the rows. */
static int inner(const restricted *r, int k)
{
    return k < r->n ? k : k + 2 * r->m;
}

static int plain_rule(const simplex *s)
{
    return s->degenerate < CYCLING ? dantzig_rule(s) : bland_rule(s);
}

restricted *restricted_new(task *t)
{
    int m = t->p->m, n = t->p->n;
    triplets entries = {.mem = arena_child(t->mem)};
    triplets_add_block(&entries, 0, 0, 1, t->p->A);
    for (int i = 0; i < m; i++) {
        triplets_add(&entries, i, n + i, 1);
        triplets_add(&entries, i, n + m + i, -1);
    }
    problem *p = problem_new(t->mem, matrix_sparse(t->mem, m, n + 2 * m, &entries));
    vector_fill(2 * m, 1, p->c + n);
    arena_free(entries.mem);

    simplex *s = simplex_new(t, p);
    s->options.inner = true;
    s->tolerance.primal = PRIMAL_TOLERANCE;
    s->tolerance.dual = DUAL_TOLERANCE;
    if (t->settings->textbook) s->options.rule = plain_rule;

    restricted *r = NEW(t->mem, restricted, 1);
    *r = (restricted){m, n, p, s, .y = s->y};
    r->z = vector_new(t->mem, n + m);
    r->d = vector_new(t->mem, n + m);
    return r;
}

void restricted_bound(restricted *r, int k, double lower, double upper)
{
    problem_bound(r->p, inner(r, k), lower, upper);
}

standing restricted_standing(const restricted *r, int k)
{
    return r->s->stands[inner(r, k)];
}

void restricted_start(restricted *r, const double *d)
{
    simplex *s = r->s;
    int m = r->m, n = r->n;
    simplex_load_bounds(s);
    for (int k = 0; k < n + m; k++) {
        int j = inner(r, k);
        bool lower = d[k] > 0 && s->lower[j] > -s->options.huge_bound,
             upper = d[k] < 0 && s->upper[j] < s->options.huge_bound;
        simplex_place(s, j, lower ? AT_LOWER : upper ? AT_UPPER : AT_ZERO);
    }
    double *Ax = r->z + n;
    vector_fill(m, 0, Ax);
    matrix_add_times(s->task->p->A, 1, s->z, Ax);
    for (int i = 0; i < m; i++) {
        int row = inner(r, n + i);
        bool met = d[n + i] == 0 && s->lower[row] < Ax[i] && Ax[i] < s->upper[row];
        s->stands[n + i] = s->stands[n + m + i] = AT_LOWER;
        s->stands[met ? row : Ax[i] <= s->z[row] ? n + i : n + m + i] = BASIC;
    }
    simplex_start(s, s->stands);
}

void restricted_read(restricted *r)
{
    const simplex *s = r->s;
    r->optimum = 0;
    for (int j = r->n; j < r->p->n; j++)
        if (s->z[j] > s->tolerance.primal) r->optimum += s->z[j];
    for (int k = 0; k < r->n + r->m; k++) {
        int j = inner(r, k);
        r->z[k] = s->z[j];
        r->d[k] = fabs(s->d[j]) > s->tolerance.dual ? s->d[j] : 0;
    }
}

void restricted_basis(const restricted *r, standing *stands)
{
    for (int k = 0; k < r->n + r->m; k++)
        stands[k] = restricted_standing(r, k);
    for (int j = 0; j < 2 * r->m; j++)
        if (r->s->stands[r->n + j] == BASIC) stands[r->n + j % r->m] = BASIC;
}
