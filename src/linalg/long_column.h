/* `column_add` and `column_dot` for columns that may be long, and whose rows ascend. Such rows
   are often consecutive, and then several entries can share one instruction. */
#ifndef LINALG_LONG_COLUMN_H
#define LINALG_LONG_COLUMN_H

#include "linalg/matrix.h"

enum { COLUMN_CHUNK = 8, LONG_COLUMN = 2 * COLUMN_CHUNK };

static inline bool chunk_is_consecutive(const int *row)
{
    return row[COLUMN_CHUNK - 1] - row[0] == COLUMN_CHUNK - 1;
}

static inline column after_chunk(column a)
{
    return (column){a.count - COLUMN_CHUNK, a.row + COLUMN_CHUNK, a.value + COLUMN_CHUNK};
}

static inline __attribute__((always_inline)) void long_column_add(column a, double t, double *y)
{
    for (; a.count >= COLUMN_CHUNK; a = after_chunk(a))
        if (chunk_is_consecutive(a.row)) {
            double *to = y + a.row[0];
#pragma omp simd
            for (int k = 0; k < COLUMN_CHUNK; k++)
                to[k] += t * a.value[k];
        } else {
#pragma GCC unroll 8
            for (int k = 0; k < COLUMN_CHUNK; k++)
                y[a.row[k]] += t * a.value[k];
        }
    column_add(a, t, y);
}

/* Four sums, so that no addition waits for the one before. */
static inline __attribute__((always_inline)) double long_column_dot(column a, const double *y)
{
    if (a.count < LONG_COLUMN) return column_dot(a, y);
    double sum[4] = {0};
    for (; a.count >= COLUMN_CHUNK; a = after_chunk(a)) {
        const double *v = a.value, *from = y + a.row[0];
        if (chunk_is_consecutive(a.row))
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++)
                sum[k] += v[k] * from[k] + v[k + 4] * from[k + 4];
        else
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++)
                sum[k] += v[k] * y[a.row[k]] + v[k + 4] * y[a.row[k + 4]];
    }
    return (sum[0] + sum[2]) + (sum[1] + sum[3]) + column_dot(a, y);
}

#endif
