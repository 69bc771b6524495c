#include "methods/shared/dense_parts.h"

#include <stdlib.h>

#include "linalg/dense.h"
#include "linalg/symmetric.h"
#include "linalg/vector.h"

/* A part has at least so many columns, each with at least so many entries. */
enum { LEAST_COLUMNS = 8, LEAST_ENTRIES = 10 };

/* Once it has so many, a column joins only if half its rows are there already. */
enum { SETTLED = 5 };

/* Its rows are at most so many times the entries of any of its columns, and so many times its
   columns. The first limits the work on zeros, and the second the memory for its product. */
static const double ROWS_PER_ENTRY = 3.5, ROWS_PER_COLUMN = 4;

struct dense_part {
    const int *column, *row; /* of A; the rows ascend */
    matrix *values, *product;
};

typedef struct {
    int key, j;
} keyed;

static int by_key(const void *a, const void *b)
{
    const keyed *p = a, *q = b;
    return p->key != q->key ? p->key - q->key : p->j - q->j;
}

/* Lists the long columns by their middle rows, which brings like ones together. */
static int *long_columns(arena *mem, const matrix *A, int first, const int *place, int *count)
{
    keyed *list = NULL;
    for (int j = first, room = 0; j < A->n; j++) {
        column a = matrix_column(A, j);
        if (a.count < LEAST_ENTRIES || place[j] != NONE) continue;
        RESERVE(mem, list, room, *count + 1);
        list[(*count)++] = (keyed){a.row[a.count / 2], j};
    }
    if (list) qsort(list, (size_t)*count, sizeof *list, by_key);
    int *columns = ROOM(mem, int, *count);
    for (int l = 0; l < *count; l++)
        columns[l] = list[l].j;
    return columns;
}

/* The rows of a part, as it grows. */
typedef struct {
    int count, *row;
    int *slot; /* m: one more than a row's place in the list, or 0 */
} row_set;

/* Gathers the rows of as many of the columns as belong together, and says how many those are.
 */
static int grow(const matrix *A, int count, const int *columns, row_set *R)
{
    while (R->count > 0)
        R->slot[R->row[--R->count]] = 0;
    double shortest = A->m;
    for (int l = 0; l < count; l++) {
        column a = matrix_column(A, columns[l]);
        int more = 0;
        for (int k = 0; k < a.count; k++)
            more += !R->slot[a.row[k]];
        shortest = smaller(shortest, a.count);
        bool is_stranger = l >= SETTLED && 2 * more > a.count;
        if (is_stranger || R->count + more > ROWS_PER_ENTRY * shortest) return l;
        for (int k = 0; more && k < a.count; k++)
            if (!R->slot[a.row[k]]) {
                R->row[R->count++] = a.row[k];
                R->slot[a.row[k]] = 1;
            }
    }
    return count;
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Copies the part's entries; or, for its pattern, puts 1 in their places. */
static void copy_entries(const matrix *A, const row_set *R, bool pattern, dense_part *P)
{
    for (int l = 0; l < P->values->n; l++) {
        column a = matrix_column(A, P->column[l]);
        double *to = matrix_values(P->values, l);
        for (int k = 0; k < a.count; k++)
            to[R->slot[a.row[k]] - 1] = pattern ? 1 : a.value[k];
    }
}

static dense_part part_of(arena *mem, const matrix *A, int count, const int *columns,
                          row_set *R)
{
    int m = R->count, *row = ROOM(mem, int, m);
    qsort(R->row, (size_t)m, sizeof *row, ascending);
    for (int k = 0; k < m; k++)
        R->slot[row[k] = R->row[k]] = k + 1;
    dense_part P = {columns, row, matrix_dense(mem, m, count), matrix_dense(mem, m, m)};
    copy_entries(A, R, true, &P);
    dense_gram(dense_of(P.values), 0, dense_of(P.product));
    copy_entries(A, R, false, &P);
    return P;
}

static void list_terms(arena *mem, int m, dense_parts *D)
{
    int *start = D->start = NEW(mem, int, m + 2);
    for (const dense_part *P = D->part; P < D->part + D->count; P++)
        for (int k = 0; k < P->values->m; k++)
            start[P->row[k] + 2]++;
    for (int i = 0; i < m; i++)
        start[i + 2] += start[i + 1];
    D->term = ROOM(mem, column, start[m + 1]);
    for (const dense_part *P = D->part; P < D->part + D->count; P++)
        for (int k = 0; k < P->values->m; k++)
            D->term[start[P->row[k] + 1]++] =
                (column){k + 1, P->row, matrix_values(P->product, k)};
}

const dense_parts *dense_parts_of(arena *mem, const matrix *A, int first, const int *place)
{
    int count = 0, *columns = long_columns(mem, A, first, place, &count);
    dense_parts *D = NEW(mem, dense_parts, 1);
    *D = (dense_parts){0, ROOM(mem, dense_part, count / LEAST_COLUMNS), NEW(mem, bool, A->n)};
    arena *scratch = arena_child(mem);
    row_set R = {0, ROOM(scratch, int, A->m), NEW(scratch, int, A->m)};
    for (int l = 0, width; l < count; l += width) {
        width = grow(A, count - l, columns + l, &R);
        if (width < LEAST_COLUMNS || R.count > ROWS_PER_COLUMN * width) continue;
        D->part[D->count++] = part_of(mem, A, width, columns + l, &R);
        for (int k = 0; k < width; k++)
            D->holds[columns[l + k]] = true;
    }
    arena_free(scratch);
    list_terms(mem, A->m, D);
    return D;
}

void dense_parts_multiply(arena *mem, const dense_parts *D, const double *h)
{
    for (const dense_part *P = D->part; P < D->part + D->count; P++) {
        arena *scratch = arena_child(mem);
        symmetric_gram(scratch, P->values, vector_pick(scratch, P->values->n, P->column, h),
                       P->product);
        arena_free(scratch);
    }
}
