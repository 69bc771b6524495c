#include "fit/screening/smoothing.h"

#include <math.h>

#include "base/random.h"
#include "base/simd.h"
#include "linalg/dense.h"
#include "linalg/select.h"

/* A count is estimated from a sample that is expected to hold this many of what is counted. */
enum { EXPECTED_HITS = 50 };

/* The Hessian is a noisy estimate, so a step leaves about this share of its own length undone,
   and this share of the mean curvature is added to keep it from being singular. */
static const double STEP_ERROR = 0.2, RIDGE = 0.04;

/* For the same reason, a step need explain the gradient only to within this share of it. */
static const double SOLVED = 0.2;

/* An estimated ‖z‖² is raised to this share of twice the mean. */
static const double LEAST_LEVERAGE = 0.1;

/* Ties are suspected when the rows near the fit have become CROWDED times as dense. They are
   found if least squares leaves only the share TIED of those rows' residuals. */
static const double CROWDED = 3, TIED = 0.01;

enum { MAX_STEPS = 40, MAX_IDLE_STEPS = 4, MAX_TRIALS = 16, MAX_PRODUCTS = 30 };

static int sample_size(const band *b, double K)
{
    return (int)clamp(EXPECTED_HITS * b->n / K, smaller(2 * EXPECTED_HITS, b->n), b->n);
}

static bool is_folded(const band *b)
{
    return vector_largest(b->s->p, b->fold) > 0;
}

static double key(const band *b, int k)
{
    return fabs(b->r[k]) * b->inverse_norm[k];
}

double smoothing_width(const band *b, double K)
{
    int m = sample_size(b, K);
    arena *scratch = arena_child(b->mem);
    int *rows = ROOM(scratch, int, m);
    double *keys = ROOM(scratch, double, m + b->s->p), *lag = keys + m;
    for (int l = 0; l < m; l++) {
        rows[l] = m < b->n ? select_spread(b->n, m, l) : l;
        keys[l] = b->r[rows[l]];
    }
    if (band_lag(b, lag)) {
        panel X = panel_pick(scratch, &b->Z.X, m, rows);
        panel_add_times(&X, lag, keys);
    }
    for (int l = 0; l < m; l++)
        keys[l] = fabs(keys[l]) * b->inverse_norm[rows[l]];
    double width = select_rank(m, keys, (int)smaller(K / b->n * m, m - 1));
    arena_free(scratch);
    return width;
}

/* About how many keys are below `width`, where K is a guess. */
static double rows_within(const band *b, double width, double K)
{
    int m = sample_size(b, K), count = 0;
    for (int l = 0; l < m; l++)
        count += key(b, select_spread(b->n, m, l)) < width;
    return (double)count / m * b->n;
}

/* Marks each row with a chance of its importance over `unit`, or for certain if that is more.
 */
VECTORISED static void mark_drawn(int n, const double *importance, double unit,
                                  unsigned char *restrict marks)
{
#pragma omp simd
    for (int k = 0; k < n; k++)
        marks[k] =
            random_of_index((uint32_t)k + (uint32_t)n * 0x9e3779b1U) * unit < importance[k];
}

/* About `wanted` rows, with chances in proportion to importance. On return, importance[l] is 1
   over the chance of the lth row taken. `rows` has room for n + 1. */
static int draw(arena *mem, int n, double *importance, int wanted, int *rows)
{
    double unit = vector_sum(n, importance) / wanted;
    bool *marks = ROOM(mem, bool, n);
    mark_drawn(n, importance, unit, (unsigned char *)marks);
    int count = select_marked(n, marks, rows);
    for (int l = 0; l < count; l++)
        importance[l] = larger(unit / importance[rows[l]], 1);
    return count;
}

VECTORISED static void weigh_by_leverage(const band *b, double *restrict importance)
{
    const double *w = b->w, *inverse_norm = b->inverse_norm;
    int n = b->n;
#pragma omp simd
    for (int k = 0; k < n; k++)
        importance[k] = w[k] / (inverse_norm[k] * inverse_norm[k]);
}

band smoothing_sample(const band *b, int wanted)
{
    arena *scratch = arena_child(b->mem);
    double *importance = b->lambda; /* used as scratch space */
    int *rows = ROOM(scratch, int, b->n + 1);
    weigh_by_leverage(b, importance);
    band drawn = band_pick(b, draw(scratch, b->n, importance, wanted, rows), rows);

    double *w = ROOM(drawn.mem, double, drawn.n);
    for (int l = 0; l < drawn.n; l++)
        w[l] = drawn.w[l] * importance[l];
    drawn.w = w;
    arena_free(scratch);
    return drawn;
}

/* One Newton step. The loss's slope runs from `middle` − `half` to `middle` + `half`, not by a
   jump but steadily, as the signed key runs from −width to width. */
typedef struct {
    band *b;
    arena *mem;
    double middle, half, width;
    double *rate; /* n: scratch space, and in the end how fast each r falls */
    double *descent, *step;
    double moved; /* the root mean square of the keys' rates */
} newton;

VECTORISED static void smooth_slopes(const newton *s, double *restrict slope)
{
    const double *r = s->b->r, *w = s->b->w, *inverse_norm = s->b->inverse_norm;
    double middle = s->middle, half = s->half, steepness = 1 / s->width;
    int n = s->b->n;
#pragma omp simd
    for (int k = 0; k < n; k++)
        slope[k] = w[k] * (middle + half * clamp(r[k] * inverse_norm[k] * steepness, -1, 1));
}

/* The Hessian Σ weight z zᵀ + ridge I, as its rows. */
typedef struct {
    whitened Z;
    const double *weight;
    double ridge;
} hessian;

VECTORISED static void mark_within(const band *b, double width, unsigned char *restrict marks)
{
    const double *r = b->r, *inverse_norm = b->inverse_norm;
    int n = b->n;
#pragma omp simd
    for (int k = 0; k < n; k++)
        marks[k] = fabs(r[k]) * inverse_norm[k] <= width;
}

static int list_within(arena *mem, const band *b, double width, int *rows)
{
    bool *marks = ROOM(mem, bool, b->n);
    mark_within(b, width, (unsigned char *)marks);
    return select_marked(b->n, marks, rows);
}

/* Only the rows within the width have curvature, and a few dozen for each coefficient will do.
   The weights are kept in the step's scratch space. */
static hessian estimate_hessian(const newton *s)
{
    const band *b = s->b;
    int *rows = ROOM(s->mem, int, b->n + 1), count = list_within(s->mem, b, s->width, rows);
    int most = 20 * b->s->p + 300;
    double *weight = s->rate, trace = 0;
    if (count > most) {
        int *inside = rows;
        for (int l = 0; l < count; l++)
            weight[l] = b->w[inside[l]] / b->inverse_norm[inside[l]];
        rows = ROOM(s->mem, int, count + 1);
        count = draw(s->mem, count, weight, most, rows);
        for (int l = 0; l < count; l++)
            rows[l] = inside[rows[l]];
    } else {
        vector_fill(count, 1, weight);
    }
    for (int l = 0; l < count; l++) {
        double inverse_norm = b->inverse_norm[rows[l]];
        weight[l] *= b->w[rows[l]] * inverse_norm * (s->half / s->width);
        trace += weight[l] * larger(1 / (inverse_norm * inverse_norm) - 1, LEAST_LEVERAGE);
    }
    double mean_curvature = 2 * trace / b->s->e->d->s.total; /* see `inverse_norms` */
    return (hessian){whitened_pick(s->mem, &b->Z, count, rows), weight, RIDGE * mean_curvature};
}

/* Solves H step = descent by conjugate gradients. H is nearly a multiple of the identity and
   only an estimate, so a few products with it are enough, and cost far less than forming it. */
static void find_step(newton *s, hessian H)
{
    int p = s->b->s->p, count = H.Z.X.n;
    double *left = ROOM(s->mem, double, 3 * p + count), *direction = left + p;
    double *product = direction + p, *rates = product + p;
    vector_copy(p, s->descent, left);
    vector_copy(p, s->descent, direction);
    double squares = vector_dot(p, left, left), enough = SOLVED * SOLVED * squares;
    for (int products = 0; products < MAX_PRODUCTS && squares > enough; products++) {
        vector_fill(count, 0, rates);
        whitened_add_times(&H.Z, 1, direction, product, rates);
#pragma omp simd
        for (int l = 0; l < count; l++)
            rates[l] *= H.weight[l];
        whitened_transposed_times(&H.Z, rates, product);
        vector_add(p, H.ridge, direction, product);

        double t = squares / vector_dot(p, direction, product), before = squares;
        if (!(t > 0 && isfinite(t))) return;
        vector_add(p, t, direction, s->step);
        vector_add(p, -t, product, left);
        squares = vector_dot(p, left, left);
        vector_scale(p, squares / before, direction);
        vector_add(p, 1, left, direction);
    }
}

/* How fast the smoothed loss is falling, a length t along the step. */
VECTORISED static double descent_at(newton *s, double t)
{
    const double *r = s->b->r, *w = s->b->w, *inverse_norm = s->b->inverse_norm,
                 *rate = s->rate;
    double middle = s->middle, half = s->half, steepness = 1 / s->width, sum = 0, squares = 0;
    int n = s->b->n;
#pragma omp simd reduction(+ : sum, squares)
    for (int k = 0; k < n; k++) {
        double scale = inverse_norm[k] * steepness;
        sum += w[k] * rate[k] * (middle + half * clamp((r[k] - t * rate[k]) * scale, -1, 1));
        squares += rate[k] * scale * rate[k] * scale;
    }
    s->moved = s->width * sqrt(squares / n);
    return sum + vector_dot(s->b->s->p, s->b->fold, s->step);
}

/* The whole step, if that leaves little of the descent; else false position, held in bounds. */
static double step_length(newton *s, double at_start)
{
    double t = 1, short_of = 0, beyond = INFINITY, at_short = at_start, at_beyond = 0;
    for (int trial = 0; trial < MAX_TRIALS; trial++) {
        double here = descent_at(s, t);
        if (fabs(here) <= 0.15 * at_start) return t;
        *(here > 0 ? &short_of : &beyond) = t;
        *(here > 0 ? &at_short : &at_beyond) = here;
        t = isinf(beyond) ? t * (here > 0.75 * at_start ? 4 : at_start / (at_start - here))
                          : short_of + (beyond - short_of) *
                                           clamp(at_short / (at_short - at_beyond), 0.1, 0.9);
    }
    return short_of;
}

/* Returns about how many rows the fit still is from the smoothed optimum: a share of those that
   the step has passed, or of those that must change sides to make up the gradient. The share is
   larger the worse Newton's model has proved. A step that would pass most of a folded band
   shows that the band is too thin: it is not taken, and the answer is infinite. */
static double newton_step(band *b, double width, double K)
{
    screening *all = b->s;
    slopes side = loss_slopes(all->e->l);
    newton s = {b, arena_child(b->mem), (side.upper + side.lower) / 2,
                (side.upper - side.lower) / 2, width};
    s.rate = ROOM(s.mem, double, b->n);
    s.descent = vector_new(s.mem, all->p);
    s.step = vector_new(s.mem, all->p);

    smooth_slopes(&s, s.rate);
    whitened_transposed_times(&b->Z, s.rate, s.descent);
    vector_add(all->p, 1, b->fold, s.descent);
    find_step(&s, estimate_hessian(&s));

    vector_fill(b->n, 0, s.rate);
    whitened_add_times(&b->Z, 1, s.step, all->spare, s.rate);
    double at_start = vector_dot(all->p, s.descent, s.step);
    double t = at_start > 0 && isfinite(at_start) ? step_length(&s, at_start) : 0;
    double passed = rows_within(b, t * s.moved, K / 2);
    if (passed > 0.6 * b->n && is_folded(b)) {
        vector_copy(all->p, s.step, all->escape);
        passed = INFINITY;
    } else if (t > 0) {
        vector_add(b->n, -t, s.rate, b->r);
        vector_add(all->p, t, s.step, all->gamma);
        vector_copy(all->p, all->gamma, b->gamma);
    }
    double row = 2 * s.half * (b->id ? vector_sum(b->n, b->w) : all->e->d->s.total) / b->n;
    double imbalance = vector_norm(all->p, s.descent) * sqrt(all->e->d->s.total) / row;
    arena_free(s.mem);
    return larger(smaller(imbalance, b->n), passed) * smaller(1, STEP_ERROR + fabs(1 - t) / 2);
}

/* Where many rows lie exactly on one fit, the loss is a cone, and each Newton step gains less
   than a digit on the way to its tip. But the rows within the width are then among those rows,
   so least squares on some of them goes straight there. False, with no move, if they do not lie
   on one fit. */
static bool jump_to_ties(band *b, double width)
{
    arena *scratch = arena_child(b->mem);
    int p = b->s->p, *rows = ROOM(scratch, int, b->n + 1),
        within = list_within(scratch, b, width, rows);
    int count = (int)smaller(within, 4 * p + 30);
    for (int l = 0; l < count; l++)
        rows[l] = rows[select_spread(within, count, l)];
    whitened Z = whitened_pick(scratch, &b->Z, count, rows);
    double *r = vector_pick(scratch, count, rows, b->r), *step = ROOM(scratch, double, p);
    matrix *G = whitened_gram(scratch, &Z, count, NULL, NULL);
    double ridge = 1e-10 * vector_largest(p * p, G->value), before = vector_norm(count, r);
    for (int j = 0; j < p; j++)
        matrix_values(G, j)[j] += ridge; /* these rows may leave some directions free */
    bool tied = count > 2 * p && dense_cholesky(dense_of(G));
    if (tied) {
        whitened_transposed_times(&Z, r, step);
        dense_solve_cholesky(dense_of(G), step);
        whitened_add_times(&Z, -1, step, b->s->spare, r);
        tied = vector_norm(count, r) < TIED * before;
    }
    if (tied) vector_add(p, 1, step, b->s->gamma);
    if (tied && b->s->ties == NOT_REACHED) b->s->ties = is_folded(b) ? BANDS_OBSOLETE : REACHED;
    arena_free(scratch);
    band_catch_up(b);
    return tied;
}

/* Smoothing over K rows moves the optimum by about √(pK)/2 of them. Where many rows lie exactly
   on the fit, the doubt stays put while the width shrinks, and that is progress too. The
   steps can also go round in a cycle, so one is idle if neither has fallen to a new low. */
double smoothing_approach(band *b, double doubt, double wanted)
{
    int p = b->s->p;
    slopes side = loss_slopes(b->s->e->l);
    double rarer = smaller(side.upper, -side.lower) / (side.upper - side.lower);
    double widest = is_folded(b) ? 0.8 * b->n : 1.6 * rarer * b->n;
    double width = INFINITY, before = INFINITY, left = 0;
    double least_width = INFINITY, least_doubt = INFINITY, spacing = 0;
    for (int steps = 0, idle = 0; steps < MAX_STEPS && doubt > wanted && isfinite(doubt);
         steps++) {
        double K = larger(4 * p, smaller(2 * doubt, widest)), wider = width;
        band_catch_up(b);
        width = smoothing_width(b, K);
        if (steps == 0) spacing = width / K;
        if (width / K < spacing / CROWDED) {
            if (jump_to_ties(b, width)) width = smoothing_width(b, K);
            if (b->s->ties == BANDS_OBSOLETE) return INFINITY;
            spacing = width / K;
        }
        bool helping = doubt < 0.75 * before || width < wider / 2 || left > K / 3;
        idle++;
        if (doubt < 0.75 * least_doubt) least_doubt = doubt, idle = 0;
        if (width < least_width / 2) least_width = width, idle = 0;
        if (!helping || idle > MAX_IDLE_STEPS) break;
        if (!(width > 0) || !budget_take_inner(&b->s->run->budget)) break;

        before = doubt;
        left = newton_step(b, width, K);
        doubt = sqrt(p * K) / 2 + left;
        band_report(b, "smooth", DETAILS(A_NUMBER("doubt", doubt)));
    }
    return doubt;
}

/* As the width shrinks to take in only p rows, the smoothed optimum tends to the vertex at
   which they are basic. The more columns, the dearer a pivot, and so the more steps pay. */
void smoothing_guess_basis(band *b)
{
    int p = b->s->p, left = (int)(2 + 0.7 * sqrt(p));
    band_catch_up(b);
    while (left-- > 0 && budget_take_inner(&b->s->run->budget)) {
        double K = p * (1.15 + 0.02 * left * left), width = smoothing_width(b, K);
        if (width > 0) newton_step(b, width, K);
    }
    double *keys = ROOM(b->mem, double, b->n);
    for (int k = 0; k < b->n; k++)
        keys[k] = key(b, k);
    double width = select_rank(b->n, keys, b->n < p ? b->n - 1 : p - 1);
    band_take_sides(b);
    for (int k = 0; k < b->n; k++)
        if (key(b, k) <= width) b->lambda[k] = 0;
}
