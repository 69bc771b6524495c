/* A first incumbent. Nothing here is proved, and only the length of the search depends on it.
 */
#include "fit/selection/selection_fit.h"

/* Random starts. With a third of the rows wild and four coefficients, all of them miss about
   once in ten thousand times. */
enum { STARTS = 40 };

/* Adds the column that lowers the loss most, and again. The columns that are left over are
   ranked by what they would have done in the last step. */
static void choose_columns(subset_fit *f, subset s, int *order)
{
    const selector *c = f->of;
    int count = c->p - c->first;
    double *with = vector_new(c->mem, c->p);
    for (int j = c->first; j < c->p; j++)
        s.used[j] = false;
    for (int place = 0; place < count; place++) {
        bool adding = place < c->features;
        for (int l = place; l < count; l++) {
            int j = order[l];
            if (adding && !c->tree->budget->spent) {
                s.used[j] = true;
                subset_fit_solve(f, s);
                s.used[j] = false;
                with[j] = f->loss;
            }
            if (with[j] >= with[order[place]] * (1 - CERTIFICATE_TOLERANCE)) continue;
            order[l] = order[place];
            order[place] = j;
        }
        s.used[order[place]] = adding;
    }
}

/* Keeps the rows that the last fit suits best, and fits those. Neither step raises the loss. */
static void concentrate(subset_fit *f, subset s, double *error)
{
    selector *c = f->of;
    double before = INFINITY;
    while (!c->tree->budget->spent || isinf(c->tree->incumbent)) {
        for (int k = 0; k < c->n; k++)
            error[k] = subset_fit_error(f, k);
        selector_trim(c, error, s.in);
        subset_fit_offer(f, s);
        if (!(f->loss < before * (1 - CERTIFICATE_TOLERANCE))) break;
        before = f->loss;
    }
}

int *selection_start(subset_fit *f)
{
    selector *c = f->of;
    subset s = subset_new(c);
    int *order = NEW(c->mem, int, c->p);
    for (int j = c->first; j < c->p; j++)
        order[j - c->first] = j;
    if (c->first + c->features < c->p) choose_columns(f, s, order);

    double *error = vector_new(c->mem, c->n);
    subset_fit_solve(f, s);
    concentrate(f, s, error);
    rng g = {18};
    for (int start = 0; c->outliers > 1 && start < STARTS && !c->tree->budget->spent; start++) {
        for (int k = 0; k < c->n; k++)
            s.in[k] = false;
        for (int l = 0; l < c->first + c->features; l++)
            s.in[random_integer(&g, 0, c->n - 1)] = true;
        subset_fit_solve(f, s);
        concentrate(f, s, error);
    }
    return order;
}
