/* Chapter 19. A quantile fit of a million rows, from a program with a hundred.

   A row that stays on one side of the fit adds a linear term to the loss, and any number of
   linear terms are one. So get close, keep the band of rows near the fit, fold the others into
   a sum, and solve that. Invariant: an answer is returned only when every folded row has been
   seen to lie on the side that it was folded for. The guesses affect only the time. */
#include "fit/screening/screening.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "base/simd.h"
#include "fit/screening/folding.h"
#include "fit/screening/smoothing.h"
#include "linalg/dense.h"

enum { SAMPLE_RATIO = 12 };     /* each sample is this many times smaller than the last */
static const double MARGIN = 4; /* a band holds this many times the doubt */
enum { FEW_ROWS = 120 };        /* a band of no more goes straight to the last stage */

/* About so many rows for each coefficient are kept around a likely basis. */
static const double NEAR_BASIS = 2.5;

/* The share of the rows that is in doubt once the fit has jumped to tied ones. */
static const double DOUBT_AT_TIES = 0.08;

/* A residual has changed side if it is wrong by more than this share of the jitter. */
static const double CROSSED = 1e-7;

/* The same for the true residuals at the end. */
static const double CONTRADICTED = 1e-6;

bool screening_pays(const design *d)
{
    return d->rank > 0 && d->s.n > 12 * d->rank + 200;
}

/* ---- A first estimate, from samples */

/* The doubt that a fit to m of n rows leaves: about how many of their residuals are smaller
   than the error in a fitted value. */
static double sampling_doubt(loss l, int p, int n, int m)
{
    slopes side = loss_slopes(l);
    double spread = 2 * sqrt(-side.lower * side.upper) / (side.upper - side.lower);
    double share = (double)p / m;
    return m == n ? n : n * (spread * sqrt(share) + (1 - spread) * share);
}

/* All n, if a sample would be too large a part of them. */
static int sample_size(int p, int n)
{
    int least = 15 * p + 150, m = n / SAMPLE_RATIO > least ? n / SAMPLE_RATIO : least;
    return n < 3 * m ? n : m;
}

bool screening_prefers(const design *d, loss l, double doubt)
{
    return doubt < 1.5 * sampling_doubt(l, d->rank, d->s.n, sample_size(d->rank, d->s.n));
}

/* Fits a sample of the band first, and a sample of that before it. Returns the doubt. */
static double fit_samples(band *b)
{
    int p = b->s->p, m = sample_size(p, b->n);
    if (m == b->n) return b->n;

    band drawn = smoothing_sample(b, m);
    band_report(&drawn, "sample", NULL);
    double doubt = sampling_doubt(b->s->e->l, p, b->n, m);
    smoothing_approach(&drawn, fit_samples(&drawn), doubt * m / b->n / 2);
    arena_free(drawn.mem);
    return doubt;
}

/* ---- The method */

static bool solve_exactly(band *b, double doubt);
static int count_crossed(folding *f);

/* Solves the kept rows with the others folded, and takes over their slopes. */
static bool solve_kept(folding *f, double doubt)
{
    band thin = folding_band(f);
    band_report(&thin, "fold", NULL);
    bool most = thin.n > 0.9 * f->b->n; /* then folding again would never end */
    if (most && doubt > 0 && !band_is_sparse(&thin)) smoothing_guess_basis(&thin);
    bool solved = most ? band_solve(&thin) : solve_exactly(&thin, doubt);
    for (int l = 0; l < f->count; l++)
        f->b->lambda[f->rows[l]] = thin.lambda[l];
    arena_free(thin.mem);
    return solved;
}

static bool may_widen(const folding *f)
{
    return f->count < f->b->n && f->b->s->ties != BANDS_OBSOLETE;
}

/* Keeps the `wanted` rows nearest the fit, solves, and keeps more until no folded row has
   changed side. A few are just added. Many, or a band that cannot hold the fit at all, mean
   that the band lacks rows in some direction: the move is undone, and the rows that it would
   have crossed first are kept. */
static bool solve_by_folding(band *b, double doubt, double wanted)
{
    folding f = folding_new(b, smoothing_width(b, wanted), doubt > 0);
    while (!b->s->run->budget.spent) {
        bool solved = solve_kept(&f, doubt);
        if (!solved && !may_widen(&f)) return false;
        if (!solved && doubt == 0) return band_solve(b); /* from the basis that it has */
        int crossed = solved ? count_crossed(&f) : b->n;
        if (crossed == 0) return true;
        if (crossed <= f.count / 8 + 2) {
            folding_keep_crossed(&f);
            doubt = 0;
        } else {
            wanted = 1.5 * larger(wanted, f.count / 2.0);
            if (!folding_block_escape(&f, solved)) return false;
            doubt = wanted / MARGIN;
            if (isinf(smoothing_approach(b, 2 * doubt, doubt))) return false;
            double width = wanted < b->n ? smoothing_width(b, wanted) : INFINITY;
            folding_keep_within(&f, width, true);
        }
    }
    return false;
}

/* The last stage, for a band that has a basis or else `needs_basis`. Unless sparsity makes
   pivots cheap, Newton's method guesses one, and they then need only the rows nearest to it. */
static bool solve_by_simplex(band *b, bool needs_basis)
{
    double near = NEAR_BASIS * b->s->p + 10;
    band_catch_up(b);
    if (needs_basis && !band_is_sparse(b)) {
        smoothing_guess_basis(b);
        if (b->n > 1.5 * near) return solve_by_folding(b, 0, near);
    } else if (needs_basis) {
        band_take_sides(b);
    }
    return band_solve(b);
}

/* Finds the band's optimum, believed to be within `doubt` rows; false if it has none. A doubt
   of zero means that the slopes show a basis that is nearly right. */
static bool solve_exactly(band *b, double doubt)
{
    int p = b->s->p;
    if (doubt > 0) {
        doubt = smoothing_approach(b, doubt,
                                   b->n > FEW_ROWS ? larger(b->n / (3.5 * MARGIN), p) : b->n);
        if (isinf(doubt)) return false;
    }
    double wanted = MARGIN * (doubt > 0 ? doubt : 2 * p) + 2 * p + 10;
    if (wanted < b->n / 2.0 && b->n > FEW_ROWS) return solve_by_folding(b, doubt, wanted);
    return solve_by_simplex(b, doubt > 0);
}

/* ---- Ties and leverage */

/* A number between −1 and 1 that depends on k alone, and has no pattern. */
static inline double jitter_of(int k)
{
    return 2 * random_of_index((uint32_t)k) - 1;
}

VECTORISED static void add_jitter(int n, double jitter, const double *from, double *r)
{
#pragma omp simd
    for (int k = 0; k < n; k++)
        r[k] = from[k] + jitter * jitter_of(k);
}

/* Moves the fit from the jittered responses of the basic rows to their true ones. */
static void remove_jitter(const band *all, double *gamma)
{
    screening *s = all->s;
    int m = s->basic_count, p = s->p;
    if (m == 0) return;
    whitened held = whitened_pick(s->mem, &all->Z, m, s->basic_rows);
    double *move = vector_new(s->mem, p);
    for (int l = 0; l < m; l++)
        move[l] = -s->jitter * jitter_of(s->basic_rows[l]);
    dense_qr rows = dense_qr_new(s->mem, dense_of(whitened_rows(s->mem, &held)));
    dense_qr_factor(&rows); /* Zᵀ = QR, so the shortest solution of Zγ = move is QR⁻ᵀmove */
    dense_solve_triangular(rows.A, TRANSPOSED, dense_array(m, 1, move));
    dense_qr_apply(&rows, UNTRANSPOSED, dense_array(p, 1, move));
    if (isfinite(vector_largest(p, move))) vector_add(p, 1, move, gamma);
}

/* Whether a residual is on the other side of zero from its slope, by more than rounding. */
VECTORISED static bool is_contradicted(const estimate *e, double tolerance)
{
    const double *r = e->r, *lambda = e->lambda, *noise = e->noise;
    double count = 0;
    int n = e->d->s.n;
#pragma omp simd reduction(+ : count)
    for (int k = 0; k < n; k++)
        count += (lambda[k] > 0 ? -r[k] : r[k]) - 4 * noise[k] > tolerance ? 1 : 0;
    return count > 0;
}

/* Moves the estimate to where the screening has arrived, and refreshes it. `gamma` receives
   that move. True if the slopes then agree with the true residuals. */
static bool conclude(const band *all, bool solved, double *gamma)
{
    screening *s = all->s;
    vector_copy(s->p, s->gamma, gamma);
    if (solved) remove_jitter(all, gamma);
    design_move(s->mem, s->e->d, 1, gamma, s->e->beta);
    estimate_refresh(s->e);
    return solved && !is_contradicted(s->e, CONTRADICTED * s->jitter);
}

/* The folded rows that are on the wrong side. Of the whole sample there are usually none, and
   its residuals must be renewed in any case, so one pass tries to do both. */
static int count_crossed(folding *f)
{
    band *b = f->b;
    screening *s = b->s;
    if (b->id) return folding_count_crossed(f);
    compensated *start = ROOM(s->mem, compensated, s->p);
    memcpy(start, s->e->beta, (size_t)s->p * sizeof *start);
    s->concluded = conclude(b, true, b->gamma);
    if (s->concluded) return 0;
    memcpy(s->e->beta, start, (size_t)s->p * sizeof *start);
    add_jitter(b->n, s->jitter, b->r, b->r);
    return folding_count_crossed(f);
}

VECTORISED static void invert_norms(int n, double scale, double *restrict v)
{
#pragma omp simd
    for (int k = 0; k < n; k++)
        v[k] = 1 / sqrtf((float)smaller(1 + v[k] * scale, FLT_MAX));
}

/* Row k's residual changes as fast as its ‖z_k‖, whose mean square is p over the total weight.
   The estimate is rough, so it is believed only where it is large. */
static double *inverse_norms(const design *d)
{
    design_cache *cache = d->cache;
    if (cache->inverse_norm) return cache->inverse_norm;
    double *v = ROOM(cache->mem, double, d->s.n), twice_mean = 2 * d->rank / d->s.total;
    whitened_row_squares(cache->mem, whitened_of(d), (int)clamp(d->rank / 12.0, 4, 24), v);
    invert_norms(d->s.n, 1 / twice_mean, v);
    return cache->inverse_norm = v;
}

screened screen_quantile(arena *mem, estimate *e, fit_run *run, double jitter, double doubt)
{
    band all = band_of_all(arena_child(mem), e, run);
    all.inverse_norm = inverse_norms(e->d);
    add_jitter(all.n, jitter, all.deferred ? e->d->s.y : all.r, all.r);
    all.s->jitter = jitter;
    all.s->tolerance = CROSSED * jitter;
    if (doubt == 0) doubt = fit_samples(&all);
    bool solved = solve_exactly(&all, doubt);
    if (all.s->ties == BANDS_OBSOLETE) {
        all.s->ties = REACHED;
        solved = solve_exactly(&all, larger(doubt, DOUBT_AT_TIES * all.n));
    }
    bool exact = all.s->concluded || conclude(&all, solved, all.gamma);
    arena_free(all.mem);
    return exact ? SCREENED : solved ? SCREENED_ROUGHLY : NOT_SCREENED;
}
