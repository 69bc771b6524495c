/* What the singletons leave is the kernel. There Markowitz's rule takes the stable pivot with
   the least (r − 1)(c − 1), where r and c count the entries of its row and column: that product
   bounds the number of zeros that the pivot fills in. */
#include "linalg/markowitz.h"

#include <math.h>

#include "linalg/dense.h"

/* A column that elimination has shrunk to this share of its size is dependent. */
static const double DEPENDENT = 1e-12;

/* A difference this small beside its terms is what rounding left of a zero. */
static const double CANCELLATION = 4e-16;

/* How many rows and columns are searched once there is a pivot to fall back on. */
enum { SEARCHED = 4 };

/* The kernel goes to LAPACK once the best pivot's lines are this long, and this full. */
enum { DENSE_LENGTH = 10 };
static const double DENSE_SHARE = 0.3;

/* The lines of the kernel, in one doubly linked list for each length. */
typedef struct {
    int *first, *next, *previous, *length;
} buckets;

struct markowitz {
    partial_lu done;
    double threshold;
    line_pool active, finished; /* the kernel's columns: what is left, and what belongs to U */
    buckets by_row, by_column;
    double *largest, *floor; /* in each active column: now, and the least that counts */
    double *multiplier;      /* the pivot column of L, scattered; otherwise zero */
    bool *updated;
};

static buckets buckets_new(arena *mem, int m)
{
    return (buckets){NEW(mem, int, m + 1), NEW(mem, int, m), NEW(mem, int, m),
                     NEW(mem, int, m)};
}

static void bucket_insert(buckets *b, int i, int length)
{
    b->length[i] = length;
    b->previous[i] = NONE;
    b->next[i] = b->first[length];
    if (b->next[i] != NONE) b->previous[b->next[i]] = i;
    b->first[length] = i;
}

static void bucket_remove(buckets *b, int i)
{
    *(b->previous[i] == NONE ? &b->first[b->length[i]] : &b->next[b->previous[i]]) = b->next[i];
    if (b->next[i] != NONE) b->previous[b->next[i]] = b->previous[i];
}

markowitz *markowitz_new(arena *mem, int m)
{
    markowitz *e = NEW(mem, markowitz, 1);
    e->done = partial_lu_new(mem, m);
    e->active = pool_new(mem, m);
    e->finished = pool_new(mem, m);
    e->by_row = buckets_new(mem, m);
    e->by_column = buckets_new(mem, m);
    e->largest = vector_new(mem, m);
    e->floor = vector_new(mem, m);
    e->multiplier = vector_new(mem, m);
    e->updated = NEW(mem, bool, m);
    return e;
}

static int rows_left(const markowitz *e)
{
    return e->done.m - e->done.pivots;
}

static void bucket_column(markowitz *e, int j)
{
    column a = pool_at(&e->active, j);
    double largest = 0;
    for (int k = 0; k < a.count; k++)
        largest = larger(largest, fabs(a.value[k]));
    e->largest[j] = largest;
    bucket_insert(&e->by_column, j,
                  largest > e->floor[j] ? a.count : 0); /* 0: never searched */
}

static void load_kernel(markowitz *e, int count)
{
    e->active.used = e->finished.used = 0;
    for (int length = 0; length <= e->done.m; length++)
        e->by_row.first[length] = e->by_column.first[length] = NONE;
    for (int i = 0; i < e->done.m; i++) {
        e->done.rows.line[i].count = 0;
        if (e->done.in_row[i] != NONE) bucket_insert(&e->by_row, i, e->done.in_row[i]);
    }
    for (int j = 0; j < count; j++) {
        if (e->done.in_column[j] == NONE) continue;
        column a = e->done.given[j];
        pool_open(&e->active, j, 2 * e->done.in_column[j]);
        pool_open(&e->finished, j, a.count);
        for (int k = 0; k < a.count; k++) {
            if (a.value[k] == 0) continue;
            bool active = is_active(&e->done, a, k);
            pool_append(active ? &e->active : &e->finished, j, a.row[k], a.value[k]);
            if (active) pool_append(&e->done.rows, a.row[k], j, 0);
        }
        e->floor[j] = 0;
        bucket_column(e, j);
        e->floor[j] = DEPENDENT * e->largest[j];
    }
}

typedef struct {
    int i, j;
    double fill, share; /* Markowitz's count; the pivot over the largest in its column */
} pivot_choice;

/* Considers as pivots the entries of column j: all of them, or only the one in row `only`. */
static void consider_column(const markowitz *e, int j, int only, pivot_choice *best)
{
    column a = pool_at(&e->active, j);
    if (e->by_column.length[j] == 0) return;
    if (only != NONE && (a.count - 1.0) * (e->by_row.length[only] - 1) >= best->fill) return;
    for (int k = 0; k < a.count; k++) {
        int i = a.row[k];
        if (only != NONE && i != only) continue;
        double fill = (a.count - 1.0) * (e->by_row.length[i] - 1);
        if (fill > best->fill) continue;
        double share = fabs(a.value[k]) / e->largest[j];
        if (share >= e->threshold && (fill < best->fill || share > best->share))
            *best = (pivot_choice){i, j, fill, share};
    }
}

static pivot_choice find_pivot(const markowitz *e)
{
    pivot_choice best = {NONE, NONE, INFINITY, 0};
    int searched = 0;
    for (int length = 1; length <= rows_left(e); length++) {
        double least = (length - 1.0) * (length - 1); /* among the entries not yet seen */
        for (int j = e->by_column.first[length]; j != NONE; j = e->by_column.next[j]) {
            consider_column(e, j, NONE, &best);
            if (best.fill <= least || (best.i != NONE && ++searched >= SEARCHED)) return best;
        }
        for (int i = e->by_row.first[length]; i != NONE; i = e->by_row.next[i]) {
            column row = pool_at(&e->done.rows, i);
            for (int k = 0; k < row.count; k++)
                consider_column(e, row.row[k], i, &best);
            if (best.fill <= least || (best.i != NONE && ++searched >= SEARCHED)) return best;
        }
    }
    return best;
}

/* Column j loses u times the multipliers l, which are also scattered in e->multiplier. */
static void update_column(markowitz *e, int j, double u, column l)
{
    column a = pool_at(&e->active, j);
    double *value = e->active.value + e->active.line[j].start;
    for (int k = 0; k < a.count; k++) {
        int i = a.row[k];
        double difference = value[k] - u * e->multiplier[i];
        value[k] = fabs(difference) > CANCELLATION * fabs(value[k]) ? difference : 0;
        e->updated[i] = e->multiplier[i] != 0;
    }
    for (int k = 0; k < l.count; k++) {
        int i = l.row[k];
        if (!e->updated[i]) {
            pool_append(&e->active, j, i, -u * l.value[k]);
            pool_append(&e->done.rows, i, j, 0);
        }
        e->updated[i] = false;
    }
}

static void eliminate(markowitz *e, int i, int j)
{
    double pivot = pool_remove(&e->active, j, i);
    column below = pool_at(&e->active, j), above = pool_at(&e->finished, j);
    pool_remove(&e->done.rows, i, j);
    bucket_remove(&e->by_row, i);
    bucket_remove(&e->by_column, j);

    record_pivot(&e->done, i, j, pivot, below.count, above.count);
    for (int k = 0; k < above.count; k++)
        pool_append(&e->done.f->U, i, above.row[k], above.value[k]);
    for (int k = 0; k < below.count; k++) {
        double l = e->multiplier[below.row[k]] = below.value[k] / pivot;
        if (l != 0) pool_append(&e->done.f->L, i, below.row[k], l);
        pool_remove(&e->done.rows, below.row[k], j);
    }

    for (int k = 0; k < e->done.rows.line[i].count; k++) {
        int other = pool_at(&e->done.rows, i).row[k];
        double u = pool_remove(&e->active, other, i);
        if (u != 0) {
            pool_append(&e->finished, other, i, u);
            update_column(e, other, u, pool_at(&e->done.f->L, i));
        }
        bucket_remove(&e->by_column, other);
        bucket_column(e, other);
    }

    below = pool_at(&e->active, j); /* the pool may have moved */
    for (int k = 0; k < below.count; k++) {
        int row = below.row[k];
        e->multiplier[row] = 0;
        bucket_remove(&e->by_row, row);
        bucket_insert(&e->by_row, row, e->done.rows.line[row].count);
    }
}

/* ---- A kernel that has filled up */

/* Column j of the factored array becomes the next columns of L and U. */
static void record_dense(markowitz *e, const matrix *D, int l, int j)
{
    column a = matrix_column(D, l), above = pool_at(&e->finished, j);
    int i = a.row[l];
    record_pivot(&e->done, i, j, a.value[l], a.count - l - 1, above.count + l);
    for (int k = 0; k < above.count; k++)
        pool_append(&e->done.f->U, i, above.row[k], above.value[k]);
    for (int k = 0; k < a.count; k++)
        if (k != l && a.value[k] != 0)
            pool_append(k < l ? &e->done.f->U : &e->done.f->L, i, a.row[k], a.value[k]);
}

/* Takes all the remaining pivots by dense elimination, shortest columns first; or none, if some
   column turns out to be dependent. */
static bool finish_dense(markowitz *e, int count)
{
    arena *scratch = arena_child(e->done.rows.mem);
    matrix *D = matrix_dense(scratch, rows_left(e), count - e->done.pivots);
    int *place = e->done.waiting, *source = NEW(scratch, int, D->n), n = 0;
    int *swapped = NEW(scratch, int, D->n);
    for (int i = 0, k = 0; i < e->done.m; i++)
        if (e->done.in_row[i] != NONE) D->row[place[i] = k++] = i;
    for (int length = 1; length <= D->m; length++)
        for (int j = e->by_column.first[length]; j != NONE; j = e->by_column.next[j]) {
            column a = pool_at(&e->active, j);
            for (int k = 0; k < a.count; k++)
                matrix_values(D, n)[place[a.row[k]]] = a.value[k];
            source[n++] = j;
        }
    dense_lu(dense_array(D->m, n, D->value), swapped);

    bool independent = true;
    for (int l = 0; l < n; l++) {
        independent = independent && fabs(matrix_values(D, l)[l]) > e->floor[source[l]];
        int i = D->row[l];
        D->row[l] = D->row[swapped[l]];
        D->row[swapped[l]] = i;
    }
    for (int l = 0; independent && l < n; l++)
        record_dense(e, D, l, source[l]);
    arena_free(scratch);
    return independent;
}

/* A guess at a basis may have far fewer columns than rows, so both sides of the kernel count.
 */
static bool has_filled_up(const markowitz *e, int count, pivot_choice best)
{
    double side = sqrt((double)rows_left(e) * (count - e->done.pivots));
    return sqrt(best.fill) + 1 >= larger(DENSE_LENGTH, DENSE_SHARE * side);
}

static void factor_kernel(markowitz *e, int count)
{
    load_kernel(e, count);
    bool may_be_dense = true;
    for (pivot_choice best; (best = find_pivot(e)).i != NONE;) {
        if (may_be_dense && has_filled_up(e, count, best)) {
            if (finish_dense(e, count)) return;
            may_be_dense = false;
        }
        eliminate(e, best.i, best.j);
    }
}

void markowitz_factor(markowitz *e, int count, const column *given, double threshold,
                      factors *f)
{
    e->threshold = threshold;
    singletons_peel(&e->done, count, given, f);
    if (e->done.pivots < count) factor_kernel(e, count);
    for (int i = 0; i < e->done.m; i++)
        if (e->done.in_row[i] != NONE) record_pivot(&e->done, i, NONE, -1, 0, 0);
}
