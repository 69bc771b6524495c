#include "linalg/matrix.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "linalg/dense.h"
#include "linalg/long_column.h"

matrix *matrix_dense(arena *mem, int m, int n)
{
    matrix *A = NEW(mem, matrix, 1);
    *A = (matrix){m, n, NULL, NEW(mem, int, m), NEW(mem, double, (size_t)m *(size_t)n)};
    for (int i = 0; i < m; i++)
        A->row[i] = i;
    return A;
}

static matrix *new_sparse(arena *mem, int m, int n, size_t entries)
{
    matrix *A = NEW(mem, matrix, 1);
    *A = (matrix){m, n, NEW(mem, int, (size_t)n + 2), NEW(mem, int, entries),
                  NEW(mem, double, entries)};
    return A;
}

/* A counting sort into columns has three steps: count column j in start[j+2], call
   `open_columns`, then `place` every entry. */
static void open_columns(matrix *A)
{
    for (int j = 0; j < A->n; j++)
        A->start[j + 2] += A->start[j + 1];
}

static void place(matrix *A, int i, int j, double value)
{
    int at = A->start[j + 1]++;
    A->row[at] = i;
    A->value[at] = value;
}

matrix *matrix_clone(arena *mem, const matrix *A)
{
    size_t entries = matrix_entries(A);
    matrix *B = A->start ? new_sparse(mem, A->m, A->n, entries) : matrix_dense(mem, A->m, A->n);
    memcpy(B->value, A->value, entries * sizeof(double));
    if (A->start && B->start) {
        memcpy(B->start, A->start, ((size_t)A->n + 1) * sizeof(int));
        memcpy(B->row, A->row, entries * sizeof(int));
    }
    return B;
}

matrix *matrix_identity(arena *mem, int n)
{
    matrix *A = matrix_dense(mem, n, n);
    for (int j = 0; j < n; j++)
        matrix_values(A, j)[j] = 1;
    return A;
}

matrix *matrix_pick(arena *mem, const matrix *A, int m, const int *rows, int n,
                    const int *columns)
{
    matrix *B = matrix_dense(mem, m, n);
    for (int j = 0; j < n; j++) {
        const double *from = matrix_column(A, columns ? columns[j] : j).value;
        double *to = matrix_values(B, j);
        for (int i = 0; i < m; i++)
            to[i] = from[rows[i]];
    }
    return B;
}

matrix *matrix_to_dense(arena *mem, const matrix *A)
{
    matrix *B = matrix_dense(mem, A->m, A->n);
    for (int j = 0; j < A->n; j++)
        column_add(matrix_column(A, j), 1, matrix_values(B, j));
    return B;
}

matrix *matrix_transpose(arena *mem, const matrix *A)
{
    if (matrix_is_dense(A)) {
        matrix *T = matrix_dense(mem, A->n, A->m);
        dense_transpose(dense_of(A), dense_of(T));
        return T;
    }
    matrix *T = new_sparse(mem, A->n, A->m, matrix_entries(A));
    for (int k = 0; k < A->start[A->n]; k++)
        T->start[A->row[k] + 2]++;
    open_columns(T);
    for (int j = 0; j < A->n; j++)
        for (int k = A->start[j]; k < A->start[j + 1]; k++)
            place(T, j, A->row[k], A->value[k]);
    return T;
}

matrix *matrix_diagonal(arena *mem, int n, const double *diagonal)
{
    matrix *D = new_sparse(mem, n, n, (size_t)n);
    for (int j = 0; j < n; j++) {
        D->start[j + 1] = j + 1;
        D->row[j] = j;
        D->value[j] = diagonal[j];
    }
    return D;
}

matrix *matrix_product(arena *mem, const matrix *A, const matrix *B)
{
    assert(A->n == B->m);
    triplets terms = {.mem = arena_child(mem)};
    for (int j = 0; j < B->n; j++) {
        column b = matrix_column(B, j);
        for (int l = 0; l < b.count; l++) {
            column a = matrix_column(A, b.row[l]);
            for (int k = 0; k < a.count; k++)
                triplets_add(&terms, a.row[k], j, a.value[k] * b.value[l]);
        }
    }
    matrix *C = matrix_sparse(mem, A->m, B->n, &terms);
    arena_free(terms.mem);
    return C;
}

matrix *matrix_symmetric_part(arena *mem, double t, const matrix *A)
{
    triplets halves = {.mem = arena_child(mem)};
    triplets_add_block(&halves, 0, 0, t / 2, A);
    triplets_add_block(&halves, 0, 0, t / 2, matrix_transpose(halves.mem, A));
    matrix *S = matrix_sparse(mem, A->n, A->n, &halves);
    arena_free(halves.mem);
    return S;
}

double matrix_at(const matrix *A, int i, int j)
{
    column a = matrix_column(A, j);
    int first = 0, end = a.count;
    while (first < end) {
        int middle = first + (end - first) / 2;
        if (a.row[middle] < i)
            first = middle + 1;
        else
            end = middle;
    }
    return first < a.count && a.row[first] == i ? a.value[first] : 0;
}

void matrix_add_times(const matrix *A, double t, const double *x, double *y)
{
    if (matrix_is_dense(A))
        dense_add_times(dense_of(A), UNTRANSPOSED, t, x, y);
    else
        for (int j = 0; j < A->n; j++)
            if (x[j] != 0) long_column_add(matrix_column(A, j), t * x[j], y);
}

void matrix_add_transposed_times(const matrix *A, double t, const double *y, double *x)
{
    if (matrix_is_dense(A))
        dense_add_times(dense_of(A), TRANSPOSED, t, y, x);
    else
        for (int j = 0; j < A->n; j++)
            x[j] += t * long_column_dot(matrix_column(A, j), y);
}

void matrix_add_sizes(const matrix *A, const double *x, double *y)
{
    for (int j = 0; j < A->n; j++) {
        double xj = x[j];
        if (xj == 0) continue;
        column a = matrix_column(A, j);
        for (int k = 0; k < a.count; k++)
            y[a.row[k]] += fabs(a.value[k] * xj);
    }
}

void matrix_add_transposed_sizes(const matrix *A, const double *y, double *x)
{
    for (int j = 0; j < A->n; j++) {
        column a = matrix_column(A, j);
        double sum = 0;
        for (int k = 0; k < a.count; k++)
            sum += fabs(a.value[k] * y[a.row[k]]);
        x[j] += sum;
    }
}

void triplets_add(triplets *t, int i, int j, double value)
{
    if (value == 0) return;
    if (t->count == RESERVE_MOST)
        fail(t->mem, "a sparse matrix may have at most a billion entries");
    RESERVE(t->mem, t->entry, t->room, t->count + 1);
    t->entry[t->count++] = (struct triplet){i, j, value};
}

void triplets_add_block(triplets *list, int i, int j, double t, const matrix *A)
{
    for (int l = 0; l < A->n; l++) {
        column a = matrix_column(A, l);
        for (int k = 0; k < a.count; k++)
            triplets_add(list, i + a.row[k], j + l, t * a.value[k]);
    }
}

static void merge_repeats(matrix *A)
{
    int kept = 0;
    for (int j = 0, k = 0; j < A->n; j++) {
        for (int end = A->start[j + 1]; k < end;) {
            int i = A->row[k];
            double sum = 0;
            while (k < end && A->row[k] == i)
                sum += A->value[k++];
            if (sum == 0) continue;
            A->row[kept] = i;
            A->value[kept++] = sum;
        }
        A->start[j + 1] = kept;
    }
}

/* Sorts the entries by column; or, for the transpose, by row. Ties keep their order. */
static matrix *bucketed(arena *mem, int m, int n, const triplets *t, bool transposed)
{
    matrix *A = new_sparse(mem, transposed ? n : m, transposed ? m : n, (size_t)t->count);
    for (int k = 0; k < t->count; k++)
        A->start[(transposed ? t->entry[k].i : t->entry[k].j) + 2]++;
    open_columns(A);
    for (int k = 0; k < t->count; k++) {
        struct triplet e = t->entry[k];
        place(A, transposed ? e.j : e.i, transposed ? e.i : e.j, e.value);
    }
    return A;
}

/* Often each column's rows come in order, with no repeats or zeros. Otherwise sorting by row
   and then transposing puts them in order. */
matrix *matrix_sparse(arena *mem, int m, int n, const triplets *t)
{
    arena *scratch = arena_child(mem);
    int *below = NEW(scratch, int, n); /* the row after each column's latest */
    bool ascending = true;
    for (int k = 0; k < t->count; k++) {
        struct triplet e = t->entry[k];
        assert(e.i >= 0 && e.i < m && e.j >= 0 && e.j < n);
        ascending &= e.i >= below[e.j] && e.value != 0;
        below[e.j] = e.i + 1;
    }
    matrix *A = ascending ? bucketed(mem, m, n, t, false)
                          : matrix_transpose(mem, bucketed(scratch, m, n, t, true));
    arena_free(scratch);
    if (!ascending && A->start) merge_repeats(A);
    return A;
}
