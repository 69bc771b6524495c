#include "fit/penalty/penalised_screening.h"

#include <math.h>

#include "fit/core/fit.h"
#include "fit/penalty/penalised_program.h"
#include "linalg/select.h"

/* With this many rows for each of p + 10 columns, screening beats even a warm start. */
enum { SCREENED_ROWS = 40 };

enum { SAMPLE_RATIO = 12 };     /* each sample is this many times smaller than the last */
static const double MARGIN = 3; /* a band holds this many times the rows that are in doubt */

/* ---- A lasso alone is more observations of the same loss, and a plain fit is screened. */

/* For each penalised j, rows that say b_j = 0 and together cost lasso × |b_j|. A quantile's
   loss is lopsided, so it needs the row and its negative. */
static sample with_lasso_rows(arena *mem, const penalised *f, int copies)
{
    int n = f->s.n, rows = n + copies * (f->s.p - f->first);
    matrix *X = matrix_dense(mem, rows, f->s.p);
    double *y = vector_new(mem, rows), *w = vector_new(mem, rows);
    vector_copy(n, f->s.y, y);
    vector_copy(n, f->s.w, w);
    vector_fill(rows - n, f->price.lasso, w + n);
    for (int j = 0; j < f->s.p; j++) {
        vector_copy(n, matrix_column(f->s.X, j).value, matrix_values(X, j));
        for (int c = 0; j >= f->first && c < copies; c++)
            matrix_values(X, j)[n + copies * (j - f->first) + c] = c ? -1 : 1;
    }
    return sample_of(mem, X, y, w);
}

static void by_more_rows(arena *mem, penalised *f, fit_run *run)
{
    settings s;
    if (!fit_run_continues(run, &s)) return;
    int copies = f->l.kind == L1 ? 1 : 2;
    design d = design_of(mem, with_lasso_rows(mem, f, copies));
    fit_result r = fit(mem, &d, f->l, "auto", &s);
    fit_run_record(run, r.method, r.iterations, r.status);

    double *slope = vector_new(mem, f->s.p);
    vector_copy(f->s.n, r.e.lambda, f->lambda);
    for (int j = 0; j < f->s.p; j++)
        f->b[j] = isnan(r.coefficients[j]) ? 0 : r.coefficients[j];
    for (int e = 0; e < f->s.p - f->first; e++) {
        const double *own = r.e.lambda + f->s.n + (ptrdiff_t)copies * e;
        slope[e] = copies == 1 ? own[0] : own[0] - own[1];
    }
    penalised_make_zeros(f, slope);
    penalised_refresh(f);
}

/* ---- With a ridge the program is quadratic, but chapter 19's idea holds. The rows near the
   fit are kept, and each of the others is folded, with the slope of the side that it is on. */

/* A fit like f, and at its b, of the listed rows with this share of its prices. */
static penalised penalised_pick(arena *mem, const penalised *f, int count, const int *rows,
                                double share)
{
    sample s = sample_pick(mem, &f->s, count, rows);
    penalised g = penalised_new(mem, s, f->first, f->l);
    for (int j = 0; j < s.p; j++) /* a column may be zero here, and still have a coefficient */
        g.length[j] = f->length[j] * sqrt(s.total / f->s.total);
    g.price = (penalty){share * f->price.lasso, share * f->price.ridge};
    g.spread = f->spread;
    g.cap = f->cap;
    vector_copy(s.p, f->b, g.b);
    penalised_refresh(&g);
    return g;
}

typedef struct {
    penalised *f;
    const double *r;  /* n: the residuals that decide the folded rows' sides */
    bool *kept;       /* n */
    int count, *rows; /* the kept ones */
} sorted_rows;

static void keep_nearest(arena *mem, sorted_rows *m, double wanted)
{
    int n = m->f->s.n;
    double *size = ROOM(mem, double, n);
    for (int k = 0; k < n; k++)
        size[k] = fabs(m->r[k]);
    double width = wanted < n / 2.0 ? select_rank(n, size, (int)wanted) : INFINITY;
    for (int k = 0; k < n; k++)
        m->kept[k] |= fabs(m->r[k]) <= width;
    m->count = select_marked(n, m->kept, m->rows);
}

/* Solves the kept rows with the others folded, and gives f the answer if there is one. */
static bool solve_kept(arena *mem, const sorted_rows *m, fit_run *run)
{
    penalised *f = m->f, thin = penalised_pick(mem, f, m->count, m->rows, 1);
    slopes side = loss_slopes(f->l);
    double *fold = vector_new(mem, f->s.p), *lambda = ROOM(mem, double, f->s.n);
    for (int k = 0; k < f->s.n; k++)
        lambda[k] = m->kept[k] ? 0 : f->s.w[k] * slope_at(side, m->r[k]);
    matrix_add_transposed_times(f->s.X, 1, lambda, fold);
    if (!penalised_by_folded_program(mem, &thin, run, fold)) return false;

    for (int l = 0; l < m->count; l++)
        lambda[m->rows[l]] = thin.lambda[l];
    vector_copy(f->s.n, lambda, f->lambda);
    vector_copy(f->s.p, thin.b, f->b);
    penalised_refresh(f);
    return true;
}

/* Lists the folded rows that are now on the wrong side, and counts them. */
static int list_crossed(const sorted_rows *m, int *rows)
{
    int count = 0;
    for (int k = 0; k < m->f->s.n; k++)
        if (m->f->r[k] * copysign(1, m->r[k]) < 0 && !m->kept[k]) rows[count++] = k;
    return count;
}

/* Starts with the `wanted` rows nearest to the fit. A few that cross are then kept too; many,
   or no answer, mean that the band was too thin. */
static void solve_by_folding(arena *mem, penalised *f, fit_run *run, double wanted)
{
    int n = f->s.n, *crossing = ROOM(mem, int, n);
    sorted_rows m = {f, vector_clone(mem, n, f->r), NEW(mem, bool, n), 0,
                     ROOM(mem, int, n + 1)};
    keep_nearest(mem, &m, wanted);
    while (m.count < n && !run->budget.spent) {
        arena *scratch = arena_child(mem);
        int crossed = solve_kept(scratch, &m, run) ? list_crossed(&m, crossing) : n;
        if (crossed > m.count / 2) {
            keep_nearest(scratch, &m, 2.0 * m.count);
        } else {
            for (int l = 0; l < crossed; l++)
                m.kept[crossing[l]] = true;
            m.count = select_marked(n, m.kept, m.rows);
        }
        arena_free(scratch);
        if (crossed == 0) return;
    }
    penalised_by_program(mem, f, run, f->cap, NULL);
}

/* A fit to a sample of `count` rows leaves about this many of the n in doubt of their side. */
static double doubt_of(const penalised *f, int count)
{
    return f->s.n * sqrt((double)f->s.p / count);
}

static int sample_size(const penalised *f)
{
    return f->s.n / SAMPLE_RATIO + 1;
}

static bool folding_pays(const penalised *f)
{
    return MARGIN * doubt_of(f, sample_size(f)) < f->s.n / 2.0;
}

/* Fits a sample first, in the same way, to see which rows are near. */
static void by_folding(arena *mem, penalised *f, fit_run *run)
{
    if (!folding_pays(f)) {
        penalised_by_program(mem, f, run, f->cap, NULL);
        return;
    }
    int count = sample_size(f), *rows = ROOM(mem, int, count);
    for (int l = 0; l < count; l++)
        rows[l] = select_spread(f->s.n, count, l);
    penalised drawn = penalised_pick(mem, f, count, rows, (double)count / f->s.n);
    by_folding(mem, &drawn, run);

    vector_copy(f->s.p, drawn.b, f->b);
    penalised_refresh(f);
    solve_by_folding(mem, f, run, MARGIN * doubt_of(f, count));
}

bool penalised_screening_pays(const penalised *f, const fit_run *run)
{
    if (run->how || run->settings.textbook || run->settings.watch.notify) return false;
    return f->price.ridge > 0 ? folding_pays(f) : f->s.n > SCREENED_ROWS * (f->s.p + 10.0);
}

void penalised_by_screening(arena *mem, penalised *f, fit_run *run)
{
    arena *scratch = arena_child(mem);
    (f->price.ridge > 0 ? by_folding : by_more_rows)(scratch, f, run);
    arena_free(scratch);
}
