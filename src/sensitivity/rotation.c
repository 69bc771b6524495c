#include "sensitivity/rotation.h"

/* A longer column seldom upsets just one row, and would be read again for each row it is in. */
enum { LONGEST_COLUMN = 32 };

/* After a longer step, rounding could be mistaken for a violation, or hide one. */
static const double LONGEST_STEP = 1e6;

/* A row that the point misses, in a search that goes depth first. */
typedef struct {
    int row;
    int tried;   /* how many of its entries */
    int moved;   /* the column by which we came here */
    double step; /* and how far it went */
} visit;

/* How far z_k is above its upper bound (+) or below its lower (−); 0 within the tolerance. */
static double excess(const simplex *s, int k, double z)
{
    double by = z - clamp(z, s->p->lower[k], s->p->upper[k]);
    return fabs(by) > s->tolerance.primal ? by : 0;
}

static void shift(const simplex *s, double *z, int j, double step)
{
    z[j] += step;
    column_add(matrix_column(s->p->A, j), step, z + s->n);
}

/* The one row that would be missed if x_j took this step; or NONE. */
static int sole_miss(const simplex *s, const double *z, int j, double step)
{
    column a = matrix_column(s->p->A, j);
    if (a.count > LONGEST_COLUMN || !(fabs(step) <= LONGEST_STEP)) return NONE;
    if (excess(s, j, z[j] + step) != 0) return NONE;
    int missed = NONE;
    for (int l = 0; l < a.count; l++) {
        int k = s->n + a.row[l];
        if (excess(s, k, z[k] + step * a.value[l]) == 0) continue;
        if (missed != NONE) return NONE;
        missed = a.row[l];
    }
    return missed;
}

void rotation_mark(const simplex *s, int i, bool *needed)
{
    needed[i] = true;
    if (!s->rows) return; /* A is dense, so every step upsets every row */
    arena *mem = arena_child(s->task->mem);
    double *z = vector_clone(mem, s->n + s->m, s->z);
    visit *path = NEW(mem, visit, s->m);
    path[0] = (visit){i, .moved = NONE};

    for (int depth = 0; depth >= 0;) {
        visit *here = &path[depth];
        column row = matrix_column(s->rows, here->row);
        if (here->tried == row.count) {
            if (here->moved != NONE) shift(s, z, here->moved, -here->step);
            depth--;
            continue;
        }
        int k = s->n + here->row, j = row.row[here->tried];
        double step = -excess(s, k, z[k]) / row.value[here->tried++];
        int next = sole_miss(s, z, j, step);
        if (next == NONE || needed[next]) continue;
        needed[next] = true;
        shift(s, z, j, step);
        path[++depth] = (visit){next, 0, j, step};
    }
    arena_free(mem);
}
