#include "fit/penalty/penalised.h"

#include <float.h>
#include <math.h>

#include "base/simd.h"
#include "linalg/dense.h"
#include "linalg/strip.h"

/* A proof forgives this many times the estimated rounding. Methods aim for once. */
static const double FORGIVEN = 16;

/* But no more than this share of the lasso, whose square is the certificate's tolerance.
   Between nearly dependent columns, a pull lost in rounding can still lead a long way down. */
static const double MOST_FORGIVEN = 1e-4;

shrunk shrunk_new(arena *mem, sample s, int first, loss l)
{
    shrunk f = {s, first, vector_new(mem, s.p), l, .wild = INFINITY, .b = vector_new(mem, s.p)};
    f.r = vector_new(mem, s.n);
    f.r_noise = vector_new(mem, s.n);
    f.lambda = vector_new(mem, s.n);
    f.pull = vector_new(mem, s.p);
    for (int j = 0; j < s.p; j++)
        f.length[j] = vector_weighted_norm(s.n, s.w, matrix_column(s.X, j).value);
    return f;
}

/* ---- One pass over the rows, a strip at a time */

VECTORISED static void renew_residuals(shrunk *f, int first, int count)
{
    const double *y = f->s.y + first;
    double *restrict r = f->r + first, *restrict noise = f->r_noise + first;
#pragma omp simd
    for (int k = 0; k < count; k++) {
        r[k] = y[k];
        noise[k] = DBL_EPSILON * fabs(y[k]);
    }
    for (int j = 0; j < f->s.p; j++) { /* two columns at a time, of those that are in use */
        const double *x = matrix_column(f->s.X, j).value + first, b = f->b[j];
        if (b == 0) continue;
        while (++j < f->s.p && f->b[j] == 0) {
        }
        const double *z = j < f->s.p ? matrix_column(f->s.X, j).value + first : x;
        const double c = j < f->s.p ? f->b[j] : 0;
#pragma omp simd
        for (int k = 0; k < count; k++) {
            r[k] = r[k] - b * x[k] - c * z[k];
            noise[k] += DBL_EPSILON * (fabs(b * x[k]) + fabs(c * z[k]));
        }
    }
}

/* Also gives the slopes without their weights, and the rounding in each. */
VECTORISED static void renew_slopes(shrunk *f, int first, int count, double *restrict slope,
                                    double *restrict error)
{
    const double *w = f->s.w + first, *r = f->r + first, *noise = f->r_noise + first;
    double *restrict lambda = f->lambda + first;
    slopes side = loss_slopes(f->l);
    if (has_corners(f->l)) {
#pragma omp simd
        for (int k = 0; k < count; k++)
            slope[k] = lambda[k] / w[k];
    } else {
#pragma omp simd
        for (int k = 0; k < count; k++)
            slope[k] = 2 * r[k];
    }
    double steepness = 4 * side.curvature;
#pragma omp simd
    for (int k = 0; k < count; k++) {
        double held = clamp(slope[k], side.lower, side.upper), carried = steepness * noise[k];
        error[k] = DBL_EPSILON * fabs(held) + (held == slope[k] ? carried : 0);
        slope[k] = held;
        lambda[k] = w[k] * held;
    }
}

VECTORISED static void add_losses(const shrunk *f, int first, int count, compensated *loss_sum,
                                  compensated *tame_sum)
{
    const double *w = f->s.w + first, *r = f->r + first, wild = f->wild;
    slopes side = loss_slopes(f->l);
    double all = 0, tame = 0;
#pragma omp simd reduction(+ : all, tame)
    for (int k = 0; k < count; k++) {
        all += w[k] * value_at(side, r[k]);
        tame += w[k] * value_at(side, clamp(r[k], -wild, wild));
    }
    compensated_add(loss_sum, all);
    compensated_add(tame_sum, tame);
}

void shrunk_refresh(shrunk *f)
{
    for (int j = 0; j < f->s.p; j++)
        if (f->length[j] == 0) f->b[j] = 0; /* a constant column, whatever rounding left */
    vector_fill(f->s.p, 0, f->pull);
    f->force = f->noise = 0;
    compensated all = {0}, tame = {0};
    for (int first = 0; first < f->s.n; first += STRIP) {
        int count = strip_length(f->s.n, first, STRIP);
        double slope[STRIP], error[STRIP];
        renew_residuals(f, first, count);
        renew_slopes(f, first, count, slope, error);
        add_losses(f, first, count, &all, &tame);
        f->force = hypot(f->force, vector_weighted_norm(count, f->s.w + first, slope));
        f->noise = hypot(f->noise, vector_weighted_norm(count, f->s.w + first, error));
        dense_add_times(dense_rows(dense_of(f->s.X), first, count), TRANSPOSED, 1,
                        f->lambda + first, f->pull);
    }
    f->loss = compensated_value(all);
    f->tame_loss = compensated_value(tame);
}

/* ---- The objective, and the proof */

static double penalty_at(penalty price, double b)
{
    return (price.lasso + price.ridge * fabs(b)) * fabs(b);
}

double shrunk_penalty(const shrunk *f)
{
    double sum = 0;
    for (int j = f->first; j < f->s.p; j++)
        sum += penalty_at(f->price, f->b[j]);
    return sum;
}

double shrunk_objective(const shrunk *f)
{
    return f->loss + shrunk_penalty(f);
}

double shrunk_spread(arena *mem, const shrunk *f)
{
    arena *scratch = arena_child(mem);
    double *size = ROOM(scratch, double, f->s.n);
    int count = 0;
    for (int k = 0; k < f->s.n; k++)
        if (fabs(f->r[k]) > FORGIVEN * f->r_noise[k]) size[count++] = fabs(f->r[k]);
    double spread = count ? vector_median(count, size) : 0;
    arena_free(scratch);
    return spread;
}

/* The pull on b_j, moved towards `wanted` by as much as rounding can explain. */
static double pull_towards(const shrunk *f, int j, double wanted)
{
    double noise = FORGIVEN * f->noise * f->length[j];
    if (j >= f->first) noise = smaller(noise, MOST_FORGIVEN * f->price.lasso);
    return clamp(wanted, f->pull[j] - noise, f->pull[j] + noise);
}

/* The pull that the penalty would balance at b_j, as near as rounding allows. */
static double fairest_pull(const shrunk *f, int j)
{
    double b = f->b[j];
    return pull_towards(f, j,
                        b == 0 ? 0 : copysign(f->price.lasso, b) + 2 * f->price.ridge * b);
}

VECTORISED static double gap_of_rows(const shrunk *f, double t)
{
    const double *w = f->s.w, *r = f->r, *lambda = f->lambda, *noise = f->r_noise;
    slopes side = loss_slopes(f->l);
    double gap = 0, corner = has_corners(f->l);
    int n = f->s.n;
#pragma omp simd reduction(+ : gap)
    for (int k = 0; k < n; k++) {
        double slope = t * lambda[k] / w[k], steepest = larger(fabs(slope), corner);
        double term = value_at(side, r[k]) - slope * (r[k] - side.curvature * slope / 2);
        gap += w[k] * larger(0, term - FORGIVEN * steepest * noise[k]);
    }
    return gap;
}

/* The objective less the dual value of tλ: a term for each row and each penalised column, none
   of them negative. Without a ridge, t must bring every pull within the lasso's reach. A smooth
   loss has just been given its own slopes as λ, so at t = 1 its rows' terms are zero. */
static double gap_at(const shrunk *f, double t)
{
    double gap = t == 1 && !has_corners(f->l) ? 0 : gap_of_rows(f, t);
    for (int j = f->first; j < f->s.p; j++) {
        double pull = t * fairest_pull(f, j), excess = larger(0, fabs(pull) - f->price.lasso);
        double beyond = f->price.ridge > 0 ? excess / (4 * f->price.ridge) * excess : 0;
        gap += larger(0, penalty_at(f->price, f->b[j]) - pull * f->b[j] + beyond);
    }
    return gap;
}

certificate shrunk_certificate(const shrunk *f)
{
    double objective = shrunk_objective(f), strongest = 0;
    if (objective == 0) return (certificate){0, 0, 0}; /* nothing is negative */
    if (!isfinite(objective)) return (certificate){0, 0, INFINITY};
    for (int j = f->first; j < f->s.p; j++)
        strongest = larger(strongest, fabs(fairest_pull(f, j)));
    double t = strongest > f->price.lasso ? f->price.lasso / strongest : 1;
    double gap = gap_at(f, f->price.ridge > 0 ? 1 : t), tame = f->tame_loss + shrunk_penalty(f);
    if (f->price.ridge > 0 && gap > DBL_EPSILON * tame) gap = smaller(gap, gap_at(f, t));

    double tilt = f->first ? fabs(pull_towards(f, 0, 0)) / f->length[0] : 0;
    return (certificate){0, tilt == 0 ? 0 : tilt / f->force, gap / tame};
}

bool shrunk_is_proved(const shrunk *f)
{
    return certificate_verdict(shrunk_certificate(f), OPTIMAL) == OPTIMAL;
}
