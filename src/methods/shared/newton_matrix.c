#include "methods/shared/newton_matrix.h"

#include <math.h>
#include <string.h>

#include "linalg/long_column.h"
#include "linalg/symmetric.h"
#include "linalg/vector.h"

/* Keeping columns costs accuracy, so it must shrink the matrix by this factor. */
static const double WORTH_KEEPING = 3;

/* A row is far shorter than a column if this many like it would still be shorter. */
enum { SWAMPING = 10, FEWEST_SWAMPING = 10 };

/* A block of weights is small if its columns have no more entries than this in all. */
enum { SMALL_BLOCK = 12 };

/* The length beyond which a column is dense. Eliminating a column of length ℓ makes a triangle
   of ℓ²/2 entries, and keeping it makes at most m. */
static int longest_sparse_column(arena *mem, const matrix *A)
{
    int *of_length = NEW(mem, int, A->m + 1), longest = 0;
    for (int j = 0; j < A->n; j++) {
        int length = matrix_column(A, j).count;
        of_length[length]++;
        if (length > longest) longest = length;
    }
    double anyway = 2.0 * (double)matrix_entries(A), kept = 0;
    double fewest = (anyway + 0.5 * longest * longest) / WORTH_KEEPING;
    for (int length = longest; length >= 0; length--) {
        double entries = anyway + 0.5 * length * length + kept * A->m;
        if (entries < fewest) {
            fewest = entries;
            longest = length;
        }
        kept += of_length[length];
    }
    return longest;
}

double newton_matrix_bound(arena *mem, const matrix *A)
{
    int longest = longest_sparse_column(mem, A);
    double products = 0;
    for (int j = 0; j < A->n; j++) {
        int length = matrix_column(A, j).count;
        if (length <= longest) products += 0.5 * length * length;
    }
    return smaller(products, 0.5 * A->m * A->m) + (double)matrix_entries(A);
}

static bool is_tied(const matrix *Q, int j)
{
    column q = Q ? matrix_column(Q, j) : (column){0};
    for (int k = 0; k < q.count; k++)
        if (q.row[k] != j && q.value[k] != 0) return true;
    return false;
}

/* Eliminating a column makes each of its rows as long as itself. A row that is far shorter, as
   in the x ≤ t of a lasso, should be eliminated first. Marks the columns that have such a row,
   or returns NULL if they are too few to matter. */
static const bool *swamping_columns(arena *mem, const matrix *A)
{
    if (matrix_is_dense(A)) return NULL;
    int *row_length = NEW(mem, int, A->m), count = 0;
    for (int at = 0; at < A->start[A->n]; at++)
        row_length[A->row[at]]++;
    bool *swamps = NEW(mem, bool, A->n);
    for (int j = 0; j < A->n; j++) {
        column a = matrix_column(A, j);
        for (int k = 0, most = (a.count - 1) / SWAMPING; most > 0 && k < a.count; k++)
            swamps[j] |= row_length[a.row[k]] <= most;
        count += swamps[j];
    }
    return count >= FEWEST_SWAMPING ? swamps : NULL;
}

static void choose_kept_columns(arena *mem, newton_matrix *N, const bool *asked, bool daring)
{
    const matrix *A = N->A;
    int longest = longest_sparse_column(mem, A);
    const bool *swamps = daring ? swamping_columns(mem, A) : NULL;
    N->which = NEW(mem, int, A->n);
    N->place = NEW(mem, int, A->n);
    for (int j = 0; j < A->n; j++) {
        bool needed =
            matrix_column(A, j).count > longest || is_tied(N->Q, j) || (asked && asked[j]);
        bool keep = (needed || (swamps && swamps[j])) && j >= weight_blocks_end(N->blocks);
        N->daring |= keep && !needed;
        N->place[j] = keep ? A->m + N->kept : NONE;
        if (keep) N->which[N->kept++] = j;
    }
}

static void sort_blocks(arena *mem, newton_matrix *N)
{
    const int *start = N->blocks->start;
    N->small = NEW(mem, int, weight_blocks_end(N->blocks));
    N->which_large = NEW(mem, int, N->blocks->count);
    for (int l = 0; l < N->blocks->count; l++) {
        bool is_small =
            matrix_offset(N->A, start[l + 1]) - matrix_offset(N->A, start[l]) <= SMALL_BLOCK;
        if (!is_small) N->which_large[N->large++] = l;
        for (int j = start[l]; j < start[l + 1]; j++)
            N->small[j] = is_small ? l : NONE;
    }
}

static bool in_small_block(const newton_matrix *N, int j)
{
    return N->small && j < weight_blocks_end(N->blocks) && N->small[j] != NONE;
}

/* The pattern of `upper`, as it is written down column by column. */
typedef struct {
    arena *mem;
    int *row, count, room;
    int *last; /* the column, counted from 1, in which each row was last seen */
} pattern;

static void append(pattern *p, int i)
{
    if (p->count == RESERVE_MOST)
        fail(p->mem, "the Newton system may have at most a billion entries");
    RESERVE(p->mem, p->row, p->room, p->count + 1);
    p->row[p->count++] = i;
}

static inline void mark(pattern *p, int i, int j)
{
    if (p->last[i] == j + 1) return;
    p->last[i] = j + 1;
    append(p, i);
}

/* Marks in column k the rows above it in which the columns of block l have entries. */
static void mark_block(const newton_matrix *N, int l, int k, pattern *p)
{
    const matrix *A = N->A;
    for (int at = A->start[N->blocks->start[l]]; at < A->start[N->blocks->start[l + 1]]; at++)
        if (A->row[at] < k) mark(p, A->row[at], k);
}

static void mark_row_products(const newton_matrix *N, int i, pattern *p)
{
    if (!N->rows) {
        for (int above = 0; above < i; above++)
            mark(p, above, i);
        return;
    }
    for (int l = N->dense->start[i]; l < N->dense->start[i + 1]; l++) {
        column term = N->dense->term[l];
        for (int k = 0; term.row[k] < i; k++)
            if (term.value[k] != 0) mark(p, term.row[k], i);
    }
    column r = matrix_column(N->rows, i);
    for (int l = 0; l < r.count; l++) {
        if (N->place[r.row[l]] != NONE || N->dense->holds[r.row[l]]) continue;
        if (in_small_block(N, r.row[l])) mark_block(N, N->small[r.row[l]], i, p);
        column a = matrix_column(N->A, r.row[l]);
        for (int k = 0; a.row[k] < i; k++)
            mark(p, a.row[k], i);
    }
}

static void mark_kept_column(const newton_matrix *N, int j, pattern *p)
{
    column a = matrix_column(N->A, j), q = N->Q ? matrix_column(N->Q, j) : (column){0};
    for (int k = 0; k < a.count; k++)
        mark(p, a.row[k], N->place[j]);
    for (int k = 0; k < q.count && q.row[k] < j; k++)
        if (q.value[k] != 0 && N->place[q.row[k]] != NONE)
            mark(p, N->place[q.row[k]], N->place[j]);
}

static matrix *find_pattern(arena *mem, const newton_matrix *N)
{
    int m = N->A->m, order = m + N->kept + 2 * N->large, *start = NEW(mem, int, order + 1);
    pattern p = {mem, .row = NEW(mem, int, 0), .last = NEW(mem, int, order)};
    for (int k = 0; k < order; k++) {
        if (k < m)
            mark_row_products(N, k, &p);
        else if (k < m + N->kept)
            mark_kept_column(N, N->which[k - m], &p);
        else
            mark_block(N, N->which_large[(k - m - N->kept) / 2], k, &p);
        mark(&p, k, k);
        start[k + 1] = p.count;
    }
    matrix *upper = NEW(mem, matrix, 1);
    *upper = (matrix){order, order, start, p.row, vector_new(mem, p.count)};
    return upper;
}

static const matrix *eliminated_rows(arena *mem, const newton_matrix *N)
{
    const matrix *A = N->A;
    if (N->kept == 0 || matrix_is_dense(A)) return matrix_transpose(mem, A);
    arena *scratch = arena_child(mem);
    matrix rest = {A->m, A->n, NEW(scratch, int, A->n + 1)};
    for (int j = 0; j < A->n; j++)
        rest.start[j + 1] =
            rest.start[j] + (N->place[j] == NONE ? matrix_column(A, j).count : 0);
    rest.row = ROOM(scratch, int, rest.start[A->n]);
    rest.value = ROOM(scratch, double, rest.start[A->n]);
    for (int j = 0; j < A->n; j++)
        for (int to = rest.start[j], from = A->start[j]; to < rest.start[j + 1]; to++, from++) {
            rest.row[to] = A->row[from];
            rest.value[to] = A->value[from];
        }
    const matrix *rows = matrix_transpose(mem, &rest);
    arena_free(scratch);
    return rows;
}

newton_matrix *newton_matrix_new(arena *mem, const matrix *A, const matrix *Q, const bool *keep,
                                 const weight_blocks *blocks, bool daring)
{
    newton_matrix *N = NEW(mem, newton_matrix, 1);
    *N = (newton_matrix){mem, A, Q, .blocks = blocks};
    if (blocks) sort_blocks(mem, N);
    choose_kept_columns(mem, N, keep, daring);
    if (matrix_is_dense(A) && N->kept == 0)
        N->gram = matrix_dense(mem, A->m, A->m);
    else
        N->rows = eliminated_rows(mem, N);
    N->dense =
        dense_parts_of(mem, A, matrix_is_dense(A) ? A->n : weight_blocks_end(blocks), N->place);
    N->sum = vector_new(mem, A->m + N->kept + 2 * N->large);
    N->passed = ROOM(mem, int, A->n);
    N->upper = find_pattern(mem, N);
    return N;
}

/* Adds t times column j of a small block's uuᵀ − vvᵀ, multiplied by A, in the rows up to i. */
static void sum_block_products(newton_matrix *N, int i, int j, double t)
{
    const weight_blocks *B = N->blocks;
    double up = t * B->up[j], down = t * B->down[j];
    for (int other = B->start[N->small[j]]; other < B->start[N->small[j] + 1]; other++) {
        column a = matrix_column(N->A, other);
        double weight = up * B->up[other] - down * B->down[other];
        for (int k = 0; k < a.count && a.row[k] <= i; k++)
            N->sum[a.row[k]] += weight * a.value[k];
    }
}

static void sum_large_block(newton_matrix *N, int k)
{
    const weight_blocks *B = N->blocks;
    int place = k - N->A->m - N->kept, l = N->which_large[place / 2];
    const double *term = place % 2 ? B->down : B->up;
    for (int j = B->start[l]; j < B->start[l + 1]; j++)
        column_add(matrix_column(N->A, j), term[j], N->sum);
    N->sum[k] = place % 2 ? 1 : -1;
}

static void sum_row_products(newton_matrix *N, int i, const double *h)
{
    column r = matrix_column(N->rows, i);
    double *sum = N->sum, diagonal = 0;
    for (int l = N->dense->start[i]; l < N->dense->start[i + 1]; l++)
        long_column_add(N->dense->term[l], 1, sum);
    for (int l = 0; l < r.count; l++) {
        int j = r.row[l];
        if (N->dense->holds[j] || h[j] == 0 || N->place[j] != NONE) continue;
        column above = matrix_column(N->A, j);
        above.count = N->passed[j]++;
        double t = h[j] * r.value[l];
        long_column_add(above, t, sum);
        diagonal += t * r.value[l];
        if (in_small_block(N, j)) sum_block_products(N, i, j, r.value[l]);
    }
    sum[i] += diagonal;
}

/* Its entries stand in the order in which mark_kept_column met them. */
static void fill_kept_column(newton_matrix *N, int j, const double *h)
{
    column a = matrix_column(N->A, j), q = N->Q ? matrix_column(N->Q, j) : (column){0};
    double t = sqrt(h[j]), *to = matrix_values(N->upper, N->place[j]);
#pragma omp simd
    for (int k = 0; k < a.count; k++)
        to[k] = t * a.value[k];
    to += a.count;
    for (int k = 0; k < q.count && q.row[k] < j; k++)
        if (q.value[k] != 0 && N->place[q.row[k]] != NONE)
            *to++ = -t * sqrt(h[q.row[k]]) * q.value[k];
    *to = -1;
}

void newton_matrix_fill(newton_matrix *N, const double *h)
{
    matrix *upper = N->upper;
    vector_fill(upper->n, 0, N->sum); /* an overflow may have left NaN outside the pattern */
    memset(N->passed, 0, (size_t)N->A->n * sizeof *N->passed);
    dense_parts_multiply(N->mem, N->dense, h);
    if (N->gram) symmetric_gram(N->mem, N->A, h, N->gram);
    for (int k = 0, m = N->A->m; k < upper->n; k++) {
        if (k >= m && k < m + N->kept) {
            fill_kept_column(N, N->which[k - m], h);
            continue;
        }
        if (N->gram)
            vector_copy(k + 1, matrix_values(N->gram, k), N->sum);
        else if (k < m)
            sum_row_products(N, k, h);
        else
            sum_large_block(N, k);
        for (int at = upper->start[k]; at < upper->start[k + 1]; at++) {
            upper->value[at] = N->sum[upper->row[at]];
            N->sum[upper->row[at]] = 0;
        }
    }
}
