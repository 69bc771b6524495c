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

enum { WORD = 64 };

/* Drops the tiny ones among these values, and gives a bit for each of the others. */
VECTORISED static uint64_t nonzero_bits(int count, double tiny, double *restrict value)
{
    uint64_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (int64_t i = 0; i < count; i++) {
        uint64_t kept = fabs(value[i]) > tiny;
        value[i] = kept ? value[i] : 0;
        bits |= kept << i;
    }
    return bits;
}

void indexed_gather(indexed *x)
{
    int count = 0, size = x->size, *index = x->index;
    for (int first = 0; first < size; first += WORD) {
        int length = size - first < WORD ? size - first : WORD;
        for (uint64_t bits = nonzero_bits(length, x->tiny, x->value + first); bits;
             bits &= bits - 1)
            index[count++] = first + __builtin_ctzll(bits);
    }
    x->count = count;
}
