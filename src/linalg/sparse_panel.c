#include "linalg/sparse_panel.h"

#include <math.h>

#include "linalg/select.h"
#include "linalg/strip.h"
#include "linalg/vector.h"

enum { PROBE = 31, FEWEST_COLUMNS = 40 };

/* Beyond this share of nonzeros, dense arithmetic is as quick. */
static const double SPARSE = 0.1;

/* Moving a sum of squares back to its origin may cancel all but this share of it. */
static const double CANCELS = 1e-2;

/* A value that fills more than half of the rows probed, by Boyer and Moore's vote. Returns
   how many it does not fill, which is all of them if there is no such value. */
static int find_usual(int n, const double *x, double *usual)
{
    double leader = 0;
    int lead = 0, others = 0;
    for (int l = 0; l < PROBE; l++) {
        double value = x[select_spread(n, PROBE, l)];
        if (lead == 0) leader = value;
        lead += value == leader ? 1 : -1;
    }
    for (int l = 0; l < PROBE; l++)
        others += x[select_spread(n, PROBE, l)] != leader;
    if (others > PROBE / 2) return PROBE;
    *usual = leader;
    return others;
}

const panel *sparse_panel_of(arena *mem, const panel *X)
{
    if (X->p < FEWEST_COLUMNS || X->n < PROBE) return NULL;
    double *usual = vector_clone(mem, X->p, X->origin), nonzeros = PROBE;
    for (int j = 1; j < X->p; j++) {
        nonzeros += find_usual(X->n, X->column[j], &usual[j]);
        if (nonzeros > SPARSE * PROBE * X->p) return NULL;
    }
    panel *sparse = NEW(mem, panel, 1);
    *sparse = (panel){X->n, X->p, X->column, usual};
    return sparse;
}

matrix *sparse_panel_rows(arena *mem, const panel *X, int count, const int *rows)
{
    triplets entries = {.mem = mem};
    for (int j = 0; j < X->p; j++) {
        const double *x = X->column[j], origin = X->origin[j];
        for (int l = 0; l < count; l++)
            if (x[rows ? rows[l] : l] != origin)
                triplets_add(&entries, j, l, x[rows ? rows[l] : l] - origin);
    }
    return matrix_sparse(mem, X->p, count, &entries);
}

/* Adds Σ w s sᵀ to G, and Σ w s to `sum`, over the columns s of S. */
static void add_products(const matrix *S, const double *weight, matrix *G, double *sum)
{
    for (int l = 0; l < S->n; l++) {
        column s = matrix_column(S, l);
        double w = weight ? weight[l] : 1;
        column_add(s, w, sum);
        for (int k = 0; k < s.count; k++)
            column_add(s, w * s.value[k], matrix_values(G, s.row[k]));
    }
}

/* With x = s + c, Σ w x xᵀ = Σ w s sᵀ + c (Σ w s)ᵀ + (Σ w s) cᵀ + (Σ w) c cᵀ. */
static bool move_origins(const double *c, const double *sum, double total, matrix *G)
{
    bool accurate = true;
    for (int j = 0; j < G->n; j++) {
        double *g = matrix_values(G, j), before = g[j];
        for (int i = 0; i <= j; i++) {
            g[i] += c[i] * sum[j] + sum[i] * c[j] + total * c[i] * c[j];
            matrix_values(G, i)[j] = g[i];
        }
        accurate = accurate && fabs(g[j]) >= CANCELS * fabs(before);
    }
    return accurate;
}

bool sparse_panel_gram(arena *mem, const panel *X, int count, const int *rows,
                       const double *weight, matrix *G)
{
    const panel *sparse = sparse_panel_of(mem, X);
    if (!sparse) return false;
    double *sum = vector_new(mem, X->p), *shift = vector_clone(mem, X->p, sparse->origin);
    vector_add(X->p, -1, X->origin, shift);
    int *strip = NEW(mem, int, STRIP);
    for (int first = 0; first < count; first += STRIP) {
        int length = strip_length(count, first, STRIP);
        for (int l = 0; l < length; l++)
            strip[l] = rows ? rows[first + l] : first + l;
        arena *scratch = arena_child(mem);
        add_products(sparse_panel_rows(scratch, sparse, length, strip),
                     weight ? weight + first : NULL, G, sum);
        arena_free(scratch);
    }
    return move_origins(shift, sum, weight ? vector_sum(count, weight) : count, G);
}
