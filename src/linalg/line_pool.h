/* The rows or the columns of a sparse matrix that changes. Each line is a stretch of one pool;
   a line that outgrows its stretch moves to the end, and the pool is emptied all at once. */
#ifndef LINALG_LINE_POOL_H
#define LINALG_LINE_POOL_H

#include "linalg/matrix.h"

typedef struct {
    arena *mem;
    struct stretch {
        int start, count, room;
    } * line;
    int used, room; /* of the pool */
    int *index;
    double *value;
} line_pool;

line_pool pool_new(arena *mem, int count);

/* Makes line i empty, with room for that many entries. Pointers into the pool are void after
   this and after `pool_append`. */
void pool_open(line_pool *a, int i, int room);
void pool_widen(line_pool *a, int i);

static inline void pool_append(line_pool *a, int i, int index, double value)
{
    if (a->line[i].count == a->line[i].room) pool_widen(a, i);
    int at = a->line[i].start + a->line[i].count++;
    a->index[at] = index;
    a->value[at] = value;
}

/* Its entries are in no particular order. */
static inline column pool_at(const line_pool *a, int i)
{
    return (column){a->line[i].count, a->index + a->line[i].start, a->value + a->line[i].start};
}

/* Removes an entry that line i is known to hold, and returns its value. */
double pool_remove(line_pool *a, int i, int index);

/* Overwrites t with the transpose of an m × m matrix, leaving `spare` room in each line. */
void pool_transpose(int m, const line_pool *a, int spare, line_pool *t);

#endif
