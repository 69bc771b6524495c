/* A minimax fit is decided by p + 1 rows. So fit a few, add the rows that the fit misses by
   most, and repeat until it misses none by more than those it was given. */
#include <math.h>

#include "fit/screening/band.h"
#include "fit/screening/screening.h"
#include "linalg/select.h"

/* A row is missed if its residual exceeds the fitted rows' by this share. */
static const double MISSED = 1e-13;

/* Keeps up to `most` more rows, the worst of those beyond `level`. Returns how many. */
static int keep_worst(const band *all, double level, int most, bool *kept)
{
    arena *scratch = arena_child(all->mem);
    int *missed = ROOM(scratch, int, all->n + 1), count = 0;

    /* A sample says how large the worst are at least, so that few need be looked at. */
    int m = all->n / 32, rank = most / 8 + 4;
    if (m > 4 * rank) {
        double *sizes = ROOM(scratch, double, m);
        for (int l = 0; l < m; l++)
            sizes[l] = -fabs(all->r[select_spread(all->n, m, l)]);
        level = larger(level, -select_rank(m, sizes, rank) * (1 - MISSED));
    }
    const double *r = all->r;
#pragma GCC unroll 4
    for (int k = 0, n = all->n; k < n; k++)
        if (fabs(r[k]) > level && !kept[k]) missed[count++] = k;

    double cut = 0, *sizes = ROOM(scratch, double, count);
    for (int l = 0; l < count; l++)
        sizes[l] = -fabs(r[missed[l]]);
    if (count > most) cut = -select_rank(count, sizes, most - 1);
    int added = 0, ties = most; /* of many equal residuals, take only some, from all over */
    for (int l = 0; l < count; l++) {
        int k = missed[(int64_t)l * 2147483647 % count];
        if (fabs(r[k]) > cut || (fabs(r[k]) == cut && ties-- > 0)) added += kept[k] = true;
    }
    arena_free(scratch);
    return added;
}

/* Fits the kept rows, and returns their largest residual; or NaN on failure. */
static double fit_kept(band *all, const bool *kept, int *rows)
{
    int count = select_marked(all->n, kept, rows);
    band few = band_pick(all, count, rows);
    bool solved = band_solve(&few);
    band_catch_up(all);

    double level = 0;
    for (int l = 0; l < count; l++) {
        all->lambda[rows[l]] = few.lambda[l];
        level = larger(level, fabs(all->r[rows[l]]));
    }
    arena_free(few.mem);
    return solved ? level : NAN;
}

bool screen_minimax(arena *mem, estimate *e, fit_run *run)
{
    band all = band_of_all(arena_child(mem), e, run);
    bool *kept = NEW(all.mem, bool, all.n);
    int *rows = ROOM(all.mem, int, all.n), batch = 3 * all.s->p + 10;
    vector_fill(all.n, 0, all.lambda);

    double level = 0;
    while (!isnan(level) && keep_worst(&all, level * (1 + MISSED), batch, kept) > 0)
        level = fit_kept(&all, kept, rows);
    design_move(all.mem, e->d, 1, all.s->gamma, e->beta);
    arena_free(all.mem);
    return !isnan(level);
}
