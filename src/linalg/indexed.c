#include "linalg/indexed.h"

#include <math.h>

#include "base/simd.h"
#include "linalg/vector.h"

indexed indexed_new(arena *mem, int size, double tiny)
{
    return (indexed){size, 0, NEW(mem, int, size + 1), vector_new(mem, size + 1), tiny};
}

void indexed_clear(indexed *x)
{
    if (x->count > x->size / 4)
        vector_fill(x->size, 0, x->value);
    else
        for (int l = 0; l < x->count; l++)
            x->value[x->index[l]] = 0;
    x->count = 0;
}

void indexed_copy(const indexed *x, indexed *y)
{
    indexed_clear(y);
    y->count = x->count;
    for (int l = 0; l < x->count; l++) {
        int i = y->index[l] = x->index[l];
        y->value[i] = x->value[i];
    }
}

VECTORISED static void subtract(int n, double t, const double *x, double *y)
{
#pragma omp simd
    for (int i = 0; i < n; i++)
        y[i] -= t * x[i];
}

void indexed_subtract_from(const indexed *x, double t, double *y)
{
    if (x->count == x->size)
        subtract(x->size, t, x->value, y);
    else
        for (int l = 0; l < x->count; l++)
            y[x->index[l]] -= t * x->value[x->index[l]];
}

enum { WORD = 64 };

/* Zeroes the tiny ones among `count` ≤ WORD values, and returns a bit for each of the rest. */
static inline __attribute__((always_inline)) uint64_t sieve(int count, double tiny,
                                                            double *value)
{
    uint64_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (int64_t k = 0; k < count; k++) {
        uint64_t kept = fabs(value[k]) > tiny;
        value[k] = zero_unless(kept, value[k]);
        bits |= kept << k;
    }
    return bits;
}

VECTORISED static int list_nonzeros(int size, double tiny, double *value, int *index)
{
    int count = 0;
    for (int first = 0; first < size; first += WORD) {
        uint64_t bits = size - first >= WORD ? sieve(WORD, tiny, value + first)
                                             : sieve(size - first, tiny, value + first);
        for (; bits; bits &= bits - 1)
            index[count++] = first + __builtin_ctzll(bits);
    }
    return count;
}

void indexed_gather(indexed *x)
{
    x->count = list_nonzeros(x->size, x->tiny, x->value, x->index);
}
