#include "fit/screening/folding.h"

#include <math.h>

#include "base/simd.h"
#include "linalg/select.h"

/* A row whose inverse_norm is below this has high leverage, and is kept even if its key is
   somewhat beyond the width. It may be one of a few that decide some coefficient, and then the
   averages from which the width was estimated do not apply. */
static const double HIGH_LEVERAGE = 0.8;

/* A pull exceeds what holds it if it does so by this share, which rounding cannot explain. */
static const double CLEARLY = 1e-6;

/* One sweep brings the residuals up to date, marks the rows within the width, and sums the
   slopes of the others. */
typedef struct {
    const folding *f;
    double width;
    const double *move; /* by which the residuals lag, or NULL */
    bool takes_sides;   /* if not, the rows keep their slopes */
    double *sums;       /* p for each part */
} sorting;

/* Leaves in `folded` the slopes, with zeros for the rows that are kept. The marks have a loop
   of their own, since bytes beside doubles would halve the width of the vectors. */
VECTORISED static void sort_strip(const sorting *s, int first, int count,
                                  double *restrict folded)
{
    const band *b = s->f->b;
    const double *r = b->r + first, *inverse_norm = b->inverse_norm + first, *w = b->w + first;
    double *restrict lambda = b->lambda + first, width = s->width;
    unsigned char *restrict kept = (unsigned char *)s->f->kept + first;
    slopes side = loss_slopes(b->s->e->l);
    if (s->takes_sides) {
#pragma omp simd
        for (int k = 0; k < count; k++)
            lambda[k] = w[k] * (r[k] > 0 ? side.upper : side.lower);
    }
#pragma omp simd
    for (int k = 0; k < count; k++) {
        double scale = inverse_norm[k] * smaller(1, inverse_norm[k] * (1 / HIGH_LEVERAGE));
        double slope = lambda[k],
               ahead = slope > 0 ? r[k] : -r[k]; /* negative if it has crossed */
        folded[k] = ahead * scale <= width ? 0 : slope;
    }
    for (int k = 0; s->f->count > 0 && k < count; k++)
        if (kept[k]) folded[k] = 0;
#pragma omp simd
    for (int k = 0; k < count; k++)
        kept[k] = folded[k] == 0;
}

static void fold_strip(const void *context, int part, int first, int count)
{
    const sorting *s = context;
    const band *b = s->f->b;
    double folded[PANEL_LONGEST_STRIP];
    if (s->move) panel_add_strip(&b->Z.X, first, count, s->move, b->r + first);
    sort_strip(s, first, count, folded);
    panel_dot_strip(&b->Z.X, first, count, folded, s->sums + (size_t)part * (size_t)b->s->p);
}

void folding_keep_within(folding *f, double width, bool takes_sides)
{
    band *b = f->b;
    screening *s = b->s;
    bool lags = band_lag(b, s->spare);
    vector_fill(PANEL_PARTS * s->p, 0, f->sum);
    panel_sweep(&b->Z.X, fold_strip,
                &(sorting){f, width, lags ? s->spare : NULL, takes_sides, f->sum});
    whitened_gather(&b->Z, f->sum);
    band_caught_up(b);
    f->count = select_marked(b->n, f->kept, f->rows);
}

folding folding_new(band *b, double width, bool takes_sides)
{
    folding f = {b,
                 NEW(b->mem, bool, b->n),
                 0,
                 ROOM(b->mem, int, b->n + 1),
                 vector_new(b->mem, b->s->p),
                 ROOM(b->mem, double, PANEL_PARTS * b->s->p)};
    folding_keep_within(&f, width, takes_sides);
    return f;
}

band folding_band(folding *f)
{
    band *b = f->b, thin = band_pick(b, f->count, f->rows);
    vector_add(b->s->p, 1, f->sum, thin.fold);
    vector_copy(b->s->p, b->gamma, f->from);
    return thin;
}

static inline bool has_crossed(double r, double lambda, double tolerance)
{
    return (lambda > 0 ? -r : r) > tolerance;
}

VECTORISED static int count_crossed(const band *b)
{
    const double *r = b->r, *lambda = b->lambda, tolerance = b->s->tolerance;
    double count = 0;
    int n = b->n;
#pragma omp simd reduction(+ : count)
    for (int k = 0; k < n; k++)
        count += has_crossed(r[k], lambda[k], tolerance) ? 1 : 0;
    return (int)count;
}

int folding_count_crossed(folding *f)
{
    const band *b = f->b;
    band_catch_up(f->b);
    int count = count_crossed(b);
    for (int l = 0; l < f->count && count > 0; l++) /* only folded rows count */
        count -= has_crossed(b->r[f->rows[l]], b->lambda[f->rows[l]], b->s->tolerance);
    return count;
}

/* They are few, so their slopes are taken out of the sum, which is not formed again. */
void folding_keep_crossed(folding *f)
{
    const band *b = f->b;
    int count = 0;
    for (int k = 0; k < b->n; k++) {
        if (!has_crossed(b->r[k], b->lambda[k], b->s->tolerance) || f->kept[k]) continue;
        f->kept[k] = true;
        f->rows[count++] = k;
    }
    arena *scratch = arena_child(b->mem);
    whitened Z = whitened_pick(scratch, &b->Z, count, f->rows);
    whitened_transposed_times(&Z, vector_pick(scratch, count, f->rows, b->lambda), b->s->spare);
    vector_add(b->s->p, -1, b->s->spare, f->sum);
    arena_free(scratch);
    f->count = select_marked(b->n, f->kept, f->rows);
}

/* Whether the band's own loss falls without limit along the escape, or against it. `rate` is
   how fast each residual falls along it. */
static bool is_unbounded(const band *b, const double *rate)
{
    slopes side = loss_slopes(b->s->e->l);
    double pull = vector_dot(b->s->p, b->fold, b->s->escape), falling = 0, rising = 0;
    for (int k = 0; k < b->n; k++) {
        falling += b->w[k] * larger(rate[k], 0);
        rising += b->w[k] * larger(-rate[k], 0);
    }
    double held = pull > 0 ? side.upper * rising - side.lower * falling
                           : side.upper * falling - side.lower * rising;
    return fabs(pull) > (1 + CLEARLY) * held;
}

bool folding_block_escape(folding *f, bool arrived)
{
    band *b = f->b;
    screening *s = b->s;
    if (arrived) {
        vector_copy(s->p, s->gamma, s->escape);
        vector_add(s->p, -1, f->from, s->escape);
    }
    vector_copy(s->p, f->from, s->gamma);
    band_catch_up(b);

    arena *scratch = arena_child(b->mem);
    double *time = vector_new(scratch, b->n);
    whitened_add_times(&b->Z, 1, s->escape, s->spare, time);
    bool bounded = !is_unbounded(b, time);
    for (int k = 0; k < b->n; k++)
        time[k] = f->kept[k] || time[k] == 0 ? INFINITY : fabs(b->r[k] / time[k]);
    double last = select_rank(b->n, vector_clone(scratch, b->n, time), f->count / 2);
    for (int k = 0; k < b->n; k++)
        f->kept[k] |= time[k] <= last && isfinite(time[k]);
    f->count = select_marked(b->n, f->kept, f->rows);
    arena_free(scratch);
    return bounded;
}
