/* Hermite's elimination. Adding a whole multiple of one integer column to another changes the
   variables but keeps them whole. Such steps, as in Euclid's algorithm, leave a row with one
   entry, the greatest common divisor, which must divide the right-hand side. Every number is a
   whole one held exactly in a double, and the work stops if one outgrows that. */
#include "integer/lattice.h"

#include <float.h>
#include <math.h>

static const double MOST_ENTRIES = 1e5, LARGEST = 1e15;
enum { MOST_DECIMALS = 6 };

typedef struct {
    matrix *M; /* dense; the last column is the right-hand side */
    bool *integer;
    bool overflowed;
} equations;

static bool is_whole(double value)
{
    return fabs(value) < LARGEST && fabs(value - rint(value)) <= DBL_EPSILON * fabs(value);
}

/* The power of ten that makes row i whole, or 0 if there is none or it is no equation. */
static double whole_multiple(const problem *p, column row, int i)
{
    if (p->lower[p->n + i] != p->upper[p->n + i]) return 0;
    double scale = 1;
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        bool whole = is_whole(scale * p->lower[p->n + i]);
        for (int l = 0; whole && l < row.count; l++)
            whole = is_whole(scale * row.value[l]);
        if (whole) return scale;
        scale *= 10;
    }
    return 0;
}

/* Gathers the equations that can be reached from column `first`. M is NULL if they are too
 * many.
 */
static equations linked_equations(arena *mem, const problem *p, int first)
{
    const matrix *rows = matrix_transpose(mem, p->A);
    int *place = NEW(mem, int, p->n), *member = NEW(mem, int, p->n), m = 0, n = 0;
    bool *seen = NEW(mem, bool, p->m);
    equations e = {.integer = NEW(mem, bool, p->n)};
    double *rhs = vector_new(mem, p->m);
    triplets entries = {.mem = mem};
    member[n++] = first;
    place[first] = n; /* counted from 1 */
    for (int next = 0; next < n; next++) {
        e.integer[next] = p->integer[member[next]];
        column a = matrix_column(p->A, member[next]);
        for (int k = 0; k < a.count; k++) {
            int i = a.row[k];
            column row = matrix_column(rows, i);
            double scale = seen[i] ? 0 : whole_multiple(p, row, i);
            seen[i] = true;
            if (scale == 0) continue;
            for (int l = 0; l < row.count; l++) {
                int j = row.row[l];
                if (!place[j]) member[(place[j] = ++n) - 1] = j;
                triplets_add(&entries, m, place[j] - 1, rint(scale * row.value[l]));
            }
            rhs[m++] = rint(scale * p->lower[p->n + i]);
        }
    }
    if ((double)m * n > MOST_ENTRIES) return e;
    e.M = matrix_to_dense(mem, matrix_sparse(mem, m, n + 1, &entries));
    vector_copy(m, rhs, matrix_values(e.M, n));
    return e;
}

/* a b − c d */
static double combine(equations *e, double a, double b, double c, double d)
{
    e->overflowed |= !(fabs(a * b) + fabs(c * d) < LARGEST);
    return a * b - c * d;
}

/* Row i can be met by the continuous column j, which is then eliminated from later rows. */
static void eliminate_continuous(equations *e, int i, int j)
{
    const double *pivot = matrix_values(e->M, j);
    for (int later = i + 1; later < e->M->m; later++) {
        double entry = pivot[later];
        for (int k = 0; entry != 0 && k < e->M->n; k++) {
            double *a = matrix_values(e->M, k);
            a[later] = combine(e, pivot[i], a[later], entry, a[i]);
        }
    }
}

/* Takes from column a the whole multiple of column b that leaves least in row i. */
static void reduce(equations *e, int i, double *a, const double *b)
{
    double times = rint(a[i] / b[i]);
    for (int l = i; l < e->M->m; l++)
        a[l] = combine(e, 1, a[l], times, b[l]);
}

/* False if row i has no solution. Otherwise it is substituted into the later rows. */
static bool solve_row(equations *e, int i)
{
    int n = e->M->n - 1;
    for (int j = 0; j < n; j++) {
        if (e->integer[j] || matrix_values(e->M, j)[i] == 0) continue;
        eliminate_continuous(e, i, j);
        return true;
    }
    double *rhs = matrix_values(e->M, n), *divisor = rhs; /* which stands for none so far */
    for (int j = 0; j < n; j++) {
        double *other = matrix_values(e->M, j);
        while (other != rhs && other[i] != 0 && !e->overflowed) {
            if (divisor != rhs) reduce(e, i, divisor, other);
            double *remainder = divisor;
            divisor = other;
            other = remainder;
        }
    }
    if (divisor != rhs) {
        reduce(e, i, rhs, divisor);
        vector_fill(e->M->m, 0, divisor);
    }
    return rhs[i] == 0;
}

bool lattice_is_empty(arena *mem, const problem *p, int j)
{
    equations e = linked_equations(mem, p, j);
    for (int i = 0; e.M && i < e.M->m && !e.overflowed; i++)
        if (!solve_row(&e, i)) return !e.overflowed;
    return false;
}
