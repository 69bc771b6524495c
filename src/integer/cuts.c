/* Two sources of equations to round: the tableau's rows, which give Gomory's cuts, and short
   combinations of the program's own rows, which give sparse ones. */
#include "integer/cuts.h"

#include <stdlib.h>

#include "integer/rounding.h"

enum {
    ROUNDS = 25,
    PER_ROUND = 100, /* cuts added, and tableau rows tried */
    PATH = 5,        /* rows in a combination, besides those with two entries */
    SHORT = 40,      /* a cut may have this many entries, and a tenth of the columns */
};

/* Of two cuts with a larger cosine than this, only the deeper is kept. */
static const double PARALLEL = 0.9;

/* A round is idle if it adds less than this share to what the cuts have gained. */
static const double IDLE = 0.02;

/* A variable nearer than this to a bound is at it; an integer further from a whole number is
   worth a cut. */
static const double NEAR = 1e-6, FRACTIONAL = 0.01;

typedef struct {
    rounder r;
    int own;    /* the rows that are not cuts */
    int *link;  /* n: the tightest row that ties a continuous column to one integer, or NONE */
    int *taken; /* own: one more than the first row of the last combination that each was in */
    cut *found;
    int count;
} separator;

static double slack(const simplex *s, int k)
{
    return smaller(s->z[k] - s->lower[k], s->upper[k] - s->z[k]);
}

static bool keep(separator *w, cut c)
{
    if (c.depth > 0) w->found[w->count++] = c;
    return c.depth > 0;
}

static void from_tableau(separator *w, simplex *s)
{
    for (int i = 0, tried = 0; i < s->m && tried < PER_ROUND; i++) {
        int j = s->B.head[i];
        if (j >= s->n || !s->p->integer[j] || fabs(s->z[j] - rint(s->z[j])) < FRACTIONAL)
            continue;
        lu_solve_leaving(s->B.F, i, &s->rho);
        rounder_clear(&w->r);
        for (int l = 0; l < s->rho.count; l++)
            rounder_add_row(&w->r, s->rho.index[l], s->rho.value[s->rho.index[l]]);
        keep(w, rounder_cut(&w->r, 1));
        tried++;
    }
}

/* Rows such as x ≤ u y serve as bounds, when they are at least as near as x's own. */
static void find_links(separator *w)
{
    const simplex *s = w->r.s;
    for (int j = 0; j < s->n; j++) {
        column a = matrix_column(s->p->A, j);
        double nearest = slack(s, j) + NEAR;
        w->link[j] = NONE;
        for (int l = 0; !s->p->integer[j] && l < a.count && a.row[l] < w->own; l++) {
            column row = matrix_column(s->rows, a.row[l]);
            if (row.count != 2 || !s->p->integer[row.row[row.row[0] == j]]) continue;
            double distance = slack(s, s->n + a.row[l]) / fabs(a.value[l]);
            if (distance < nearest) w->link[j] = a.row[l];
            nearest = smaller(nearest, distance);
        }
    }
}

static void eliminate(separator *w, int j, int i)
{
    rounder_add_row(&w->r, i, -w->r.equation.value[j] / matrix_at(w->r.s->p->A, i, j));
}

/* Trades the linked columns of row i for their integers. */
static void follow_links(separator *w, int i)
{
    const simplex *s = w->r.s;
    column row = matrix_column(s->rows, i);
    for (int l = 0; l < row.count; l++) {
        int j = row.row[l];
        if (w->link[j] != NONE && w->link[j] != i && slack(s, j) > NEAR)
            eliminate(w, j, w->link[j]);
    }
}

/* Removes the continuous column that is furthest from its bounds, by a tight row that has not
   been used. Returns that row, or NONE. */
static int extend(separator *w, int first)
{
    const simplex *s = w->r.s;
    const indexed *e = &w->r.equation;
    int row = NONE, gone = NONE;
    double furthest = NEAR;
    for (int l = 0; l < e->count; l++) {
        int j = e->index[l];
        if (j >= s->n || s->p->integer[j] || fabs(e->value[j]) < NEAR) continue;
        column a = matrix_column(s->p->A, j);
        for (int k = 0; slack(s, j) > furthest && k < a.count && a.row[k] < w->own; k++) {
            if (w->taken[a.row[k]] == first + 1 || slack(s, s->n + a.row[k]) > NEAR) continue;
            row = a.row[k];
            gone = j;
            furthest = slack(s, j);
        }
    }
    if (row != NONE) eliminate(w, gone, row);
    return row;
}

static void from_rows(separator *w)
{
    const simplex *s = w->r.s;
    find_links(w);
    for (int first = 0; first < w->own; first++) {
        if (s->rows->start[first + 1] - s->rows->start[first] <= 2 &&
            slack(s, s->n + first) > NEAR)
            continue;
        rounder_clear(&w->r);
        rounder_add_row(&w->r, first, 1);
        for (int length = 0, i = first; length < PATH && i != NONE; length++) {
            w->taken[i] = first + 1;
            follow_links(w, i);
            if (keep(w, rounder_cut(&w->r, 0))) break;
            i = extend(w, first);
        }
    }
}

static int by_depth(const void *a, const void *b)
{
    const cut *one = a, *other = b;
    if (one->depth == other->depth) return one->a.row[0] - other->a.row[0];
    return one->depth > other->depth ? -1 : 1;
}

/* Finds cuts, and keeps the deepest that are not nearly parallel. */
static separator separate(arena *mem, simplex *s, int own)
{
    separator w = {rounder_new(mem, s), own, NEW(mem, int, s->n), NEW(mem, int, own),
                   NEW(mem, cut, own + PER_ROUND)};
    w.r.longest = SHORT + s->n / 10;
    from_rows(&w);
    from_tableau(&w, s);
    qsort(w.found, (size_t)w.count, sizeof(cut), by_depth);

    double *dense = vector_new(mem, s->n);
    int kept = 0;
    for (int l = 0; l < w.count && kept < PER_ROUND; l++) {
        cut c = w.found[l];
        column_add(c.a, 1, dense);
        bool novel = true;
        for (int k = 0; novel && k < kept; k++)
            novel = column_dot(w.found[k].a, dense) < PARALLEL;
        column_add(c.a, -1, dense);
        if (novel) w.found[kept++] = c;
    }
    w.count = kept;
    return w;
}

/* The same program at the same basis, without the cuts that have gone slack, and with more. */
static relaxation *with_cuts(arena *mem, const simplex *s, int own, int count, const cut *more)
{
    int n = s->n, m = 0, *source = NEW(mem, int, s->m);
    triplets entries = {.mem = arena_child(mem)};
    for (int i = 0; i < s->m + count; i++) {
        if (i >= own && i < s->m && s->stands[n + i] == BASIC) continue;
        column a = i < s->m ? matrix_column(s->rows, i) : more[i - s->m].a;
        for (int l = 0; l < a.count; l++)
            triplets_add(&entries, m, a.row[l], a.value[l]);
        if (i < s->m) source[m] = n + i;
        m++;
    }
    problem *q = problem_new(mem, matrix_sparse(mem, m, n, &entries));
    arena_free(entries.mem);
    q->c = s->p->c;
    q->integer = s->p->integer;
    standing *start = NEW(mem, standing, n + m);
    for (int k = 0, old = n + m - count; k < n + m; k++) {
        int from = k < n ? k : k < old ? source[k - n] : NONE;
        start[k] = from == NONE ? BASIC : s->stands[from];
        if (from == NONE)
            problem_bound(q, k, more[k - old].lower, INFINITY);
        else
            problem_bound(q, k, s->p->lower[from], s->p->upper[from]);
    }
    return relaxation_new(mem, q, start, s->task->budget);
}

relaxation *cut_relaxation(arena *mem, problem *p, budget *b)
{
    relaxation *plain = relaxation_new(mem, p, NULL, b), *r = plain;
    if (relaxation_solve(plain, INFINITY) != OPTIMAL) return plain;

    arena *held = NULL;
    for (int round = 0, idle = 0; round < ROUNDS && idle < 2; round++) {
        arena *next = arena_child(mem);
        separator w = separate(next, r->s, p->m);
        relaxation *tighter = w.count ? with_cuts(next, r->s, p->m, w.count, w.found) : NULL;
        if (!tighter || relaxation_solve(tighter, INFINITY) != OPTIMAL) {
            arena_free(next);
            break;
        }
        double gain = tighter->bound - r->bound;
        idle = gain > IDLE * (tighter->bound - plain->bound) + NEAR * NEAR ? 0 : idle + 1;
        arena_free(held);
        held = next;
        r = tighter;
    }
    bool gained = r->bound - plain->bound > NEAR * (1 + fabs(plain->bound));
    r = gained ? with_cuts(mem, r->s, p->m, 0, NULL) : plain;
    arena_free(held);
    return r;
}
