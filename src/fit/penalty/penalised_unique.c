/* Is the penalised optimum the only one?

   Every optimum is complementary to the same slopes. So a move δ to another must leave some
   rows' residuals and some coefficients alone, and may change some others one way only. The
   moves that do so are the optima of a small L1 fit: |aᵀδ| holds a row still, and
   |aᵀδ| + |1 − aᵀδ| is least, near zero, exactly where aᵀδ ≥ 0. We ask whether that is unique.
 */
#include <math.h>

#include "fit/core/fit.h"
#include "fit/penalty/penalised.h"

/* A residual, a slope or a pull this near to a corner, relatively, is at the corner. */
static const double TIE = 1e-9;

typedef enum { FALLS = -1, STILL, RISES, FREE } motion;

/* What row k's fitted value may do. */
static motion row_motion(const penalised *f, int k, double spread)
{
    slopes side = loss_slopes(f->l);
    double slope = f->lambda[k] / f->s.w[k], limit = slope > 0 ? side.upper : side.lower;
    if (slope / limit < 1 - TIE) return STILL;
    double past_corner = fabs(f->r[k]) - fabs(limit) * side.curvature;
    if (past_corner > TIE * spread + 4 * f->r_noise[k]) return FREE;
    return slope > 0 ? FALLS : RISES;
}

static motion column_motion(const penalised *f, int j)
{
    if (j < f->first) return FREE;
    if (f->price.ridge > 0) return STILL; /* a square is strictly convex */
    if (f->b[j] != 0) return FREE;
    if (fabs(f->pull[j]) < (1 - TIE) * f->price.lasso) return STILL;
    return f->pull[j] > 0 ? RISES : FALLS;
}

static int rows_for(motion way)
{
    return way == FREE ? 0 : way == STILL ? 1 : 2;
}

static bool decide(arena *mem, const penalised *f)
{
    int n = f->s.n, loose = 0, rows = 0, *which = NEW(mem, int, f->s.p);
    motion *way = NEW(mem, motion, n + f->s.p); /* of the rows, then the loose columns */
    double spread = penalised_spread(mem, f);
    for (int k = 0; k < n; k++)
        way[k] = row_motion(f, k, spread);
    for (int j = 0; j < f->s.p; j++)
        if ((way[n + loose] = column_motion(f, j)) != STILL) which[loose++] = j;
    for (int k = 0; k < n + loose; k++)
        rows += rows_for(way[k]);
    if (loose == 0 || rows < loose) return loose == 0;

    matrix *A = matrix_dense(mem, rows, loose);
    double *y = vector_new(mem, rows);
    for (int k = 0, i = 0; k < n + loose; k++) {
        for (int copy = 0; copy < rows_for(way[k]); copy++, i++) {
            y[i] = copy * way[k];
            for (int j = 0; j < loose; j++)
                matrix_values(A, j)[i] = k < n ? matrix_at(f->s.X, k, which[j]) : k - n == j;
        }
    }
    design d = design_of(mem, sample_of(mem, A, y, NULL));
    if (d.rank < loose) return false;
    return vector_largest(rows, y) == 0 ||
           fit(mem, &d, (loss){L1}, "auto", &(settings){0}).unique;
}

bool penalised_is_unique(arena *mem, const penalised *f)
{
    arena *scratch = arena_child(mem);
    bool unique = penalised_objective(f) == 0 || decide(scratch, f);
    arena_free(scratch);
    return unique;
}
