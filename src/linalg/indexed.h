/* A vector that knows where its nonzeros are, so that work on it is in proportion to their
   number and not to its length. */
#ifndef LINALG_INDEXED_H
#define LINALG_INDEXED_H

#include <stdint.h>

#include "linalg/matrix.h"

typedef struct {
    int size, count;
    int *index;        /* the `count` places whose value is not zero, each once */
    double *value;     /* all `size` of them, then one more that stays zero */
    double tiny;       /* a computed entry no larger than this is dropped as rounding error */
    double density[2]; /* the share of nonzeros after each half of recent solves, to choose an
                          algorithm by */
} indexed;

/* Stands for a sum that cancelled exactly, so that its place is not listed twice. */
#define CANCELLED 1e-200

indexed indexed_new(arena *mem, int size, double tiny);
void indexed_clear(indexed *x);
void indexed_copy(const indexed *x, indexed *y);

/* y −= t x. If x has a count of `size`, its list is not read. */
void indexed_subtract_from(const indexed *x, double t, double *y);

/* Lists the nonzeros afresh, after `value` has been written directly. */
void indexed_gather(indexed *x);

/* About the share of the entries that are not zero. */
static inline double indexed_share(const indexed *x)
{
    return x->count / (x->size + 1.0);
}

/* `kept ? x : 0`, without a branch: which entries are zero is too irregular to predict. */
static inline double zero_unless(bool kept, double x)
{
    union {
        double value;
        uint64_t bits;
    } u = {x};
    u.bits &= -(uint64_t)kept;
    return u.value;
}

static inline void indexed_add(indexed *x, int i, double amount)
{
    double old = x->value[i], sum = old + amount;
    x->index[x->count] = i;
    x->count += old == 0;
    x->value[i] = sum == 0 ? CANCELLED : sum;
}

/* x += t a */
static inline void indexed_add_column(indexed *x, double t, column a)
{
    for (int k = 0; k < a.count; k++)
        indexed_add(x, a.row[k], t * a.value[k]);
}

#endif
