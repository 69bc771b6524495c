#include "linalg/panel.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

#include "base/parallel.h"
#include "base/simd.h"
#include "linalg/sparse_panel.h"
#include "linalg/strip.h"
#include "linalg/vector.h"

enum { GRAM_STRIP = 256 }; /* shorter, for passes that keep several columns of it */

/* The operands of a pass, for the threads that share it. */
typedef struct {
    const panel *X;
    const double *in;
    double *out;
    const void *more;
    const int *rows;
} pass;

panel panel_of(arena *mem, const matrix *A, int p, const int *columns, const double *origin)
{
    double *kept = vector_new(mem, p);
    panel X = {A->m, p, NEW(mem, const double *, p), kept};
    for (int j = 0; j < p; j++) {
        X.column[j] = matrix_column(A, columns ? columns[j] : j).value;
        if (origin) kept[j] = origin[columns ? columns[j] : j];
    }
    return X;
}

#define FOUR_COLUMNS(X, j, first)                                                              \
    a = strip_column_at(X, j, first), b = strip_column_at(X, (j) + 1, first),                  \
    c = strip_column_at(X, (j) + 2, first), d = strip_column_at(X, (j) + 3, first)

/* Copies rows first … first + count − 1, or those entries of the list `rows`, of four columns
   from j on. Column j goes to `to` + j stride. Memory delivers four columns at once in much
   less time than one after another. */
VECTORISED static void copy_rows(const panel *X, int j, int first, int count, const int *rows,
                                 double *to, size_t stride)
{
    const strip_column FOUR_COLUMNS(X, j, rows ? 0 : first);
    double *ta = to + (size_t)a.j * stride, *tb = to + (size_t)b.j * stride;
    double *tc = to + (size_t)c.j * stride, *td = to + (size_t)d.j * stride;
    if (rows) {
        for (int k = 0; k < count; k++) {
            int i = rows[first + k];
            ta[k] = a.x[i] - a.origin, tb[k] = b.x[i] - b.origin;
            tc[k] = c.x[i] - c.origin, td[k] = d.x[i] - d.origin;
        }
        return;
    }
#pragma omp simd
    for (int k = 0; k < count; k++) {
        ta[k] = a.x[k] - a.origin, tb[k] = b.x[k] - b.origin;
        tc[k] = c.x[k] - c.origin, td[k] = d.x[k] - d.origin;
    }
}

static void pick_columns(const void *context, int first, int last)
{
    const pass *p = context;
    const panel *picked = p->more;
    for (int j = first; j < last; j += 4)
        copy_rows(p->X, j, 0, picked->n, p->rows, p->out, (size_t)picked->n);
}

panel panel_pick(arena *mem, const panel *X, int count, const int *rows)
{
    panel picked = {count, X->p, NEW(mem, const double *, X->p), vector_new(mem, X->p),
                    X->threads};
    double *to = ROOM(mem, double, (size_t)count *(size_t)X->p);
    for (int j = 0; j < X->p; j++)
        picked.column[j] = to + (size_t)j * (size_t)count;
    int touched = count < X->n / LANES ? LANES * count : X->n; /* whole cache lines are read */
    parallel_ranges(pass_threads(X, touched), X->p, 4, pick_columns,
                    &(pass){X, NULL, to, &picked, rows});
    return picked;
}

VECTORISED static void add_strip(const panel *X, int first, int count, const double *beta,
                                 double *restrict y)
{
    for (int j = 0; j < X->p; j += 4) {
        const strip_column FOUR_COLUMNS(X, j, first);
        double ta = beta[a.j], tb = b.present * beta[b.j], tc = c.present * beta[c.j],
               td = d.present * beta[d.j];
#pragma omp simd
        for (int k = 0; k < count; k++)
            y[k] =
                MULTIPLY_ADD(a.x[k] - a.origin, ta, MULTIPLY_ADD(b.x[k] - b.origin, tb, y[k])) +
                MULTIPLY_ADD(c.x[k] - c.origin, tc, (d.x[k] - d.origin) * td);
    }
}

static void add_rows(const void *context, int first, int last)
{
    const pass *p = context;
    for (int k = first; k < last; k += STRIP)
        add_strip(p->X, k, strip_length(last, k, STRIP), p->in, p->out + k);
}

void panel_add_times(const panel *X, const double *beta, double *y)
{
    parallel_ranges(pass_threads(X, X->n), X->n, STRIP, add_rows, &(pass){X, beta, y});
}

typedef struct {
    const panel *X;
    const compensated *beta;
    const double *y;
    double places, floor, *r, *noise;
    bool rounded;
} residual_pass;

VECTORISED static void subtract_strip(const residual_pass *p, int first, int count)
{
    const panel *X = p->X;
    const compensated *beta = p->beta;
    const double *y = p->y + first, places = p->places * DBL_EPSILON, floor = p->floor;
    const double reach = p->rounded ? 1 : 0;
    double *restrict r = p->r + first, *restrict noise = p->noise + first;
#pragma omp simd
    for (int k = 0; k < count; k++)
        r[k] = y[k], noise[k] = fabs(y[k]);
    for (int j = 0; j < X->p; j += 4) {
        const strip_column FOUR_COLUMNS(X, j, first);
        double ta = beta[a.j].high, tb = b.present * beta[b.j].high;
        double tc = c.present * beta[c.j].high, td = d.present * beta[d.j].high;
#pragma omp simd
        for (int k = 0; k < count; k++) {
            double pa = (a.x[k] - a.origin) * ta, pb = (b.x[k] - b.origin) * tb;
            double pc = (c.x[k] - c.origin) * tc, pd = (d.x[k] - d.origin) * td;
            r[k] -= (pa + pb) + (pc + pd);
            noise[k] += (fabs(pa) + fabs(pb)) + (fabs(pc) + fabs(pd));
        }
    }
#pragma omp simd
    for (int k = 0; k < count; k++) {
        noise[k] = places * noise[k] + floor;
        r[k] = fabs(r[k]) <= reach * noise[k] ? 0 : r[k];
    }
}

static void subtract_rows(const void *context, int first, int last)
{
    for (int k = first; k < last; k += STRIP)
        subtract_strip(context, k, strip_length(last, k, STRIP));
}

void panel_residuals(const panel *X, const compensated *beta, const double *y, double *r,
                     double *noise)
{
    subtract_rows(&(residual_pass){X, beta, y, 1, 0, r, noise, false}, 0, X->n);
}

void panel_rounded_residuals(const panel *X, const compensated *beta, const double *y,
                             double places, double floor, double *r, double *noise)
{
    parallel_ranges(pass_threads(X, X->n), X->n, STRIP, subtract_rows,
                    &(residual_pass){X, beta, y, places, floor, r, noise, true});
}

VECTORISED static void dot_strip(const panel *X, int first, int count, const double *v,
                                 double *g)
{
    for (int j = 0; j < X->p; j += 4) {
        const strip_column FOUR_COLUMNS(X, j, first);
        double sa = 0, sb = 0, sc = 0, sd = 0;
#pragma omp simd reduction(+ : sa, sb, sc, sd)
        for (int k = 0; k < count; k++) {
            sa = MULTIPLY_ADD(a.x[k] - a.origin, v[k], sa);
            sb = MULTIPLY_ADD(b.x[k] - b.origin, v[k], sb);
            sc = MULTIPLY_ADD(c.x[k] - c.origin, v[k], sc);
            sd = MULTIPLY_ADD(d.x[k] - d.origin, v[k], sd);
        }
        g[a.j] += sa, g[b.j] += b.present * sb, g[c.j] += c.present * sc,
            g[d.j] += d.present * sd;
    }
}

/* Threads take whole columns, so that each sum keeps its order. */
static void dot_columns(const void *context, int first, int last)
{
    const pass *p = context;
    panel some = {p->X->n, last - first, p->X->column + first, p->X->origin + first};
    for (int k = 0; k < some.n; k += 4 * STRIP)
        dot_strip(&some, k, strip_length(some.n, k, 4 * STRIP), p->in + k, p->out + first);
}

void panel_transposed_times(const panel *X, const double *v, double *g)
{
    vector_fill(X->p, 0, g);
    parallel_ranges(pass_threads(X, X->n), X->p, 1, dot_columns, &(pass){X, v, g});
}

void panel_add_strip(const panel *X, int first, int count, const double *beta, double *y)
{
    add_strip(X, first, count, beta, y);
}

void panel_dot_strip(const panel *X, int first, int count, const double *v, double *g)
{
    dot_strip(X, first, count, v, g);
}

typedef struct {
    int n, strip, part_length;
    strip_job *job;
    const void *context;
} sweep;

static void sweep_parts(const void *context, int first, int last)
{
    const sweep *s = context;
    for (int part = first; part < last; part++) {
        int from = part * s->part_length, to = from + strip_length(s->n, from, s->part_length);
        for (int k = from; k < to; k += s->strip)
            s->job(s->context, part, k, strip_length(to, k, s->strip));
    }
}

/* How many parts there are depends on the table alone, so that threads do not affect rounding.
 */
static int count_parts(const panel *X, int rows)
{
    return (double)rows * X->p < LARGE_PASS ? 1 : PANEL_PARTS;
}

static void sweep_rows(int threads, int parts, int n, int strip, strip_job *job,
                       const void *context)
{
    sweep s = {n, strip, (n / strip / parts + 1) * strip, job, context};
    parallel_ranges(threads, parts, 1, sweep_parts, &s);
}

void panel_sweep(const panel *X, strip_job *job, const void *context)
{
    enum { CACHED = 1 << 15 }; /* entries that the second-level cache can hold with ease */
    int strip = PANEL_LONGEST_STRIP;
    while (strip > GRAM_STRIP && strip * X->p > CACHED)
        strip /= 2;
    sweep_rows(X->threads, count_parts(X, X->n), X->n, strip, job, context);
}

/* Adds the squares of four columns of XB, from column l on. */
VECTORISED static void add_squares(const panel *X, int first, int count, const matrix *B, int l,
                                   double *restrict squares)
{
    _Alignas(64) double sum[4][GRAM_STRIP] = {{0}};
    for (int j = 0; j < X->p; j += 4) {
        const strip_column FOUR_COLUMNS(X, j, first);
        double ta[4] = {0}, tb[4] = {0}, tc[4] = {0}, td[4] = {0};
        for (int i = 0; i < 4 && l + i < B->n; i++) {
            const double *t = matrix_column(B, l + i).value;
            ta[i] = t[a.j], tb[i] = b.present * t[b.j];
            tc[i] = c.present * t[c.j], td[i] = d.present * t[d.j];
        }
#pragma omp simd
        for (int k = 0; k < count; k++) {
            double xa = a.x[k] - a.origin, xb = b.x[k] - b.origin;
            double xc = c.x[k] - c.origin, xd = d.x[k] - d.origin;
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++) {
                double half = MULTIPLY_ADD(xa, ta[i], MULTIPLY_ADD(xb, tb[i], sum[i][k]));
                sum[i][k] = MULTIPLY_ADD(xc, tc[i], MULTIPLY_ADD(xd, td[i], half));
            }
        }
    }
#pragma omp simd
    for (int k = 0; k < count; k++)
        squares[k] += sum[0][k] * sum[0][k] + sum[1][k] * sum[1][k] + sum[2][k] * sum[2][k] +
                      sum[3][k] * sum[3][k];
}

static void square_rows(const void *context, int first, int last)
{
    const pass *p = context;
    const matrix *B = p->more;
    for (int k = first; k < last; k += GRAM_STRIP) {
        int count = strip_length(last, k, GRAM_STRIP);
        vector_fill(count, 0, p->out + k);
        for (int l = 0; l < B->n; l += 4)
            add_squares(p->X, k, count, B, l, p->out + k);
    }
}

void panel_row_squares(const panel *X, const matrix *B, double *squares)
{
    parallel_ranges(pass_threads(X, X->n), X->n, GRAM_STRIP, square_rows,
                    &(pass){X, NULL, squares, B});
}

/* ---- The Gram matrix. BLAS would first repack each strip, which for a thin table costs more
   than the arithmetic. */

enum { TALL = 4, WIDE = 3 }; /* a tile's twelve sums, and its operands, fit in the registers */

/* Adds the products of four columns of a strip with three of another. */
VECTORISED static void add_tile(int count, const double *a, const double *b, double *G,
                                int size)
{
    double s0 = 0, s1 = 0, s2 = 0, s3 = 0, t0 = 0, t1 = 0, t2 = 0, t3 = 0;
    double u0 = 0, u1 = 0, u2 = 0, u3 = 0;
#pragma omp simd reduction(+ : s0, s1, s2, s3, t0, t1, t2, t3, u0, u1, u2, u3)
    for (int k = 0; k < count; k++) {
        double a0 = a[k], a1 = a[k + GRAM_STRIP];
        double a2 = a[k + 2 * GRAM_STRIP], a3 = a[k + 3 * GRAM_STRIP];
        double s = b[k], t = b[k + GRAM_STRIP], u = b[k + 2 * GRAM_STRIP];
        s0 = MULTIPLY_ADD(a0, s, s0), s1 = MULTIPLY_ADD(a1, s, s1),
        s2 = MULTIPLY_ADD(a2, s, s2), s3 = MULTIPLY_ADD(a3, s, s3);
        t0 = MULTIPLY_ADD(a0, t, t0), t1 = MULTIPLY_ADD(a1, t, t1),
        t2 = MULTIPLY_ADD(a2, t, t2), t3 = MULTIPLY_ADD(a3, t, t3);
        u0 = MULTIPLY_ADD(a0, u, u0), u1 = MULTIPLY_ADD(a1, u, u1),
        u2 = MULTIPLY_ADD(a2, u, u2), u3 = MULTIPLY_ADD(a3, u, u3);
    }
    double sums[WIDE][TALL] = {{s0, s1, s2, s3}, {t0, t1, t2, t3}, {u0, u1, u2, u3}};
    for (int j = 0; j < WIDE; j++)
        for (int i = 0; i < TALL; i++)
            G[j * size + i] += sums[j][i];
}

/* Room for p columns of a strip of `count` rows, starting on a cache line, and then for columns
   of zeros that make every tile whole. */
static double *new_strip(arena *mem, int p, int count)
{
    double *room = ROOM(mem, double, (p + TALL) * GRAM_STRIP + LANES);
    room += (LANES - (uintptr_t)room / sizeof(double) % LANES) % LANES;
    for (int j = p; j < p + TALL; j++)
        vector_fill(strip_length(count + LANES, 0, GRAM_STRIP), 0,
                    room + (size_t)j * GRAM_STRIP);
    return room;
}

/* Each part of the rows has its own strips and sums. */
typedef struct {
    const panel *X;
    const int *rows;
    const double *weight;
    int size; /* the columns are padded to so many, so that every tile is whole */
    double *a[PANEL_PARTS], *b[PANEL_PARTS], *sums[PANEL_PARTS];
} gram_pass;

static void add_gram_strip(const void *context, int part, int first, int length)
{
    const gram_pass *g = context;
    double *a = g->a[part], *b = g->b[part];
    int p = g->X->p, whole = (length + LANES - 1) / LANES * LANES;
    for (int j = 0; j < p; j += 4)
        copy_rows(g->X, j, first, length, g->rows, a, GRAM_STRIP);
    for (int j = 0; j < p; j++) {
        double *of_a = a + (size_t)j * GRAM_STRIP, *of_b = b + (size_t)j * GRAM_STRIP;
        vector_fill(whole - length, 0, of_a + length);
        if (!g->weight) continue;
        vector_multiply(length, of_a, g->weight + first, of_b);
        vector_fill(whole - length, 0, of_b + length);
    }
    for (int j = 0; j < p; j += WIDE)
        for (int i = 0; i < j + WIDE && i < p; i += TALL)
            add_tile(whole, a + (size_t)i * GRAM_STRIP, b + (size_t)j * GRAM_STRIP,
                     g->sums[part] + (size_t)j * (size_t)g->size + i, g->size);
}

static void gram_by_tiles(arena *scratch, const panel *X, int count, const int *rows,
                          const double *weight, matrix *G)
{
    int p = X->p, size = p + TALL;
    int parts = count < 10 * PANEL_PARTS * p ? 1 : count_parts(X, count); /* to spare memory */
    gram_pass g = {X, rows, weight, size};
    for (int part = 0; part < parts; part++) {
        g.a[part] = new_strip(scratch, p, count);
        g.b[part] = weight ? new_strip(scratch, p, count) : g.a[part];
        g.sums[part] = vector_new(scratch, size * size);
    }
    sweep_rows(X->threads, parts, count, GRAM_STRIP, add_gram_strip, &g);
    for (int part = 1; part < parts; part++)
        vector_add(size * size, 1, g.sums[part], g.sums[0]);
    for (int j = 0; j < p; j++)
        for (int i = 0; i <= j; i++)
            matrix_values(G, j)[i] = matrix_values(G, i)[j] = g.sums[0][j * size + i];
}

matrix *panel_gram(arena *mem, const panel *X, int count, const int *rows, const double *weight)
{
    matrix *G = matrix_dense(mem, X->p, X->p);
    arena *scratch = arena_child(mem);
    if (!sparse_panel_gram(scratch, X, count, rows, weight, G))
        gram_by_tiles(scratch, X, count, rows, weight, G);
    arena_free(scratch);
    return G;
}
