#include "methods/simplex/pivot.h"

#include "methods/simplex/simplex_report.h"
#include "methods/simplex/whole_row.h"

/* When the rows of ρ's nonzeros hold this share of A, a product for each column beats adding
   them up. When they hold this many entries for each column, the sum needs no list of places.
 */
static const double BY_COLUMNS = 0.4, UNLISTED = 0.15;

/* The relative difference allowed between the two values of a pivot. */
static const double AGREEMENT = 1e-7;

/* A pivot smaller than this is believed only when it comes from new factors. */
static const double SMALL_PIVOT = 1e-6;

/* An update by this much leaves too few digits in numbers of ordinary size. */
static const double HUGE_STEP = 1e9;

/* The threshold of the factorisation after it has proved inaccurate. */
static const double STRICT_THRESHOLD = 0.7;

/* The relative fall in the objective that counts as progress. */
static const double PROGRESS = 1e-12;

void pivot_find_column(simplex *s, int q)
{
    lu_solve_entering(s->B.F, basis_column(&s->B, q), &s->edge);
}

/* Puts α_k in the row, unless it is of no use. */
static inline void append_to_row(const simplex *s, indexed *row, int k, double alpha)
{
    bool kept = (s->freedom[k] != 0) & (fabs(alpha) > row->tiny);
    row->value[k] = zero_unless(kept, alpha);
    row->index[row->count] = k;
    row->count += kept;
}

/* How many entries of A are in the rows where v is not zero. */
static double entries_in_rows(const simplex *s, const indexed *v)
{
    int sum = 0;
    for (int l = 0; l < v->count; l++)
        sum += s->rows->start[v->index[l] + 1] - s->rows->start[v->index[l]];
    return sum;
}

void pivot_price(simplex *s, const indexed *v)
{
    const matrix *A = s->p->A;
    double met = s->row_work = s->rows ? entries_in_rows(s, v) : 0;
    if (s->whole_rows && met > UNLISTED * (A->n + A->m)) {
        whole_row_price(s, v);
        return;
    }
    indexed_clear(&s->row);
    indexed row = s->row; /* a copy, whose count can stay in a register */
    if (met > BY_COLUMNS * (double)matrix_entries(A)) {
        for (int j = 0; j < A->n; j++)
            if (s->freedom[j])
                append_to_row(s, &row, j, column_dot(matrix_column(A, j), v->value));
    } else if (!s->rows) {
        matrix_add_transposed_times(A, 1, v->value, row.value);
        for (int j = 0; j < A->n; j++)
            append_to_row(s, &row, j, row.value[j]);
    } else {
        bool listing = met < UNLISTED * A->n;
        for (int l = 0; l < v->count; l++) {
            column a = matrix_column(s->rows, v->index[l]);
            if (listing)
                indexed_add_column(&row, v->value[v->index[l]], a);
            else
                column_add(a, v->value[v->index[l]], row.value);
        }
        int touched = row.count;
        row.count = 0;
        for (int l = 0; l < touched; l++)
            append_to_row(s, &row, row.index[l], row.value[row.index[l]]);
        for (int j = 0; !listing && j < A->n; j++)
            append_to_row(s, &row, j, row.value[j]);
    }
    for (int l = 0; l < v->count; l++)
        append_to_row(s, &row, s->n + v->index[l], -v->value[v->index[l]]);
    s->row = row;
}

void pivot_find_row(simplex *s, int k)
{
    lu_solve_leaving(s->B.F, s->B.place[k], &s->rho);
    pivot_price(s, &s->rho);
}

bool pivot_is_stable(simplex *s, move mv)
{
    double in_column = s->edge.value[s->B.place[mv.leaving]];
    double difference = fabs(s->row.value[mv.entering] - in_column);
    bool agree = difference <= AGREEMENT * fabs(in_column);
    if (lu_updates(s->B.F) > 0) {
        s->stale = !agree || fabs(in_column) < SMALL_PIVOT;
    } else if (!agree && s->B.threshold < STRICT_THRESHOLD) {
        s->B.threshold = STRICT_THRESHOLD;
        s->B.factored = false;
        s->stale = true;
    } else { /* nothing better can be had, so only an absurd pivot is refused */
        s->stale = !(difference < fabs(in_column) / 2);
        if (s->stale) s->tolerance.pivot *= 2;
    }
    return !s->stale;
}

bool pivot_is_allowed(simplex *s)
{
    const pivot_hook *hook = &s->options.hook;
    if (hook->allows && !hook->allows(hook->context, s)) return false;
    budget *b = s->task->budget;
    b->gauge = s->candidates.count ? "candidates" : NULL;
    b->reading = s->candidates.count;
    return s->options.inner ? budget_take_inner(b) : budget_take(b);
}

void pivot_advance(simplex *s, int q, double t)
{
    const indexed *w = &s->edge;
    for (int l = 0; l < w->count; l++)
        s->z[s->B.head[w->index[l]]] -= t * w->value[w->index[l]];
    s->z[q] += t;
    s->fresh = false;
    if (fabs(t) > HUGE_STEP) s->stale = true;
}

void pivot_exchange(simplex *s, move mv)
{
    int q = mv.entering, k = mv.leaving;
    bool nearer_lower = s->z[k] - s->lower[k] <= s->upper[k] - s->z[k];
    simplex_place(s, k, nearer_lower ? AT_LOWER : AT_UPPER);
    if (k == q) return;

    double theta = s->d[q] / s->row.value[q];
    if (theta != 0) indexed_subtract_from(&s->row, theta, s->d);
    s->d[k] = -theta;
    s->d[q] = 0;
    s->stands[q] = BASIC;
    s->freedom[q] = 0;

    basis_exchange(&s->B, s->B.place[k], q, s->edge.value[s->B.place[k]]);
    if (basis_is_worn(&s->B) || fabs(theta) > HUGE_STEP) s->stale = true;
}

typedef struct {
    double best[2]; /* the best objective in each phase */
    long steps;     /* since one of them last improved */
} progress;

/* The method's own limit: far more steps without progress than degeneracy can explain. The
   textbook's rules have no remedy for that, so there it is a limit like any other, unless the
   caller has set one. */
static bool is_stuck(simplex *s, double sense, progress *seen)
{
    double objective = sense * vector_dot(s->n + s->m, s->cost, s->z);
    for (int i = 0; sense > 0 && s->phase == 1 && i < s->m; i++) {
        int k = s->B.head[i];
        objective -= s->cost[k] * clamp(s->z[k], s->lower[k], s->upper[k]);
    }
    double *best = &seen->best[s->phase - 1];
    if (objective + PROGRESS * fabs(objective) < *best) {
        *best = objective;
        seen->steps = 0;
    }
    if (seen->steps <= 1000 + 20 * (s->m + smaller(s->n, 5.0 * s->m))) return false;

    const settings *asked = s->task->settings;
    if (asked->textbook && asked->max_iterations && !s->options.inner && s->degenerate > s->m)
        return false;
    if (asked->textbook) s->task->budget->spent = true;
    return true;
}

status pivot_until_verdict(simplex *s, double sense, void rebuild(simplex *),
                           status step(simplex *))
{
    progress seen = {{INFINITY, INFINITY}, 0};
    for (;;) {
        s->fresh = true;
        rebuild(s);
        s->stale = false;
        simplex_announce(s);
        if (is_stuck(s, sense, &seen)) return s->task->budget->spent ? LIMIT : UNDECIDED;

        status verdict;
        do {
            verdict = step(s);
            seen.steps++;
        } while (verdict == RUNNING && !s->stale);
        if (verdict == LIMIT || (verdict != RUNNING && s->fresh)) return verdict;
    }
}
