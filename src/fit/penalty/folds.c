#include "fit/penalty/folds.h"

#include <math.h>

/* Fisher and Yates's shuffle. Each place is drawn as `hs.random` would draw it: from just
   enough bits, and again if it is too large. */
void folds_shuffle(rng *g, int n, double *order)
{
    uint64_t mask = 0, other;
    for (int k = 0; k < n; k++) {
        if (mask < (uint64_t)k) mask = 2 * mask + 1;
        do
            other = random_bits(g) & mask;
        while (other > (uint64_t)k);
        order[k] = order[other];
        order[other] = k + 1;
    }
}

fold fold_of(arena *mem, const sample *s, const double *labels, int held)
{
    int *seen = ROOM(mem, int, s->n), *unseen = ROOM(mem, int, s->n), count = 0;
    for (int k = 0; k < s->n; k++) {
        unseen[count] = seen[k - count] = k;
        count += labels[k] == held;
    }
    return (fold){sample_pick(mem, s, s->n - count, seen), sample_pick(mem, s, count, unseen),
                  unseen};
}

double fold_error(arena *mem, const fold *f, loss score, const double *coefficients)
{
    const sample *s = &f->unseen;
    arena *scratch = arena_child(mem);
    double *r = vector_clone(scratch, s->n, s->y);
    for (int j = 0; j < s->p; j++)
        if (coefficients[j] != 0 && !isnan(coefficients[j]))
            vector_add(s->n, -coefficients[j], matrix_column(s->X, j).value, r);
    double total = loss_total(score, s->n, s->w, r);
    arena_free(scratch);
    return score.kind == LINF ? total : total / s->total;
}
