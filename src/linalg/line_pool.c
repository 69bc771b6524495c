#include "linalg/line_pool.h"

#include <string.h>

line_pool pool_new(arena *mem, int count)
{
    return (line_pool){mem, NEW(mem, struct stretch, count), .index = NEW(mem, int, 0),
                       .value = NEW(mem, double, 0)};
}

void pool_open(line_pool *a, int i, int room)
{
    if (room > a->room - a->used) {
        if (room > RESERVE_MOST - a->used)
            fail(a->mem, "the factors of a basis may have at most a billion entries");
        RESERVE(a->mem, a->index, a->room, a->used + room);
        RESIZE(a->mem, a->value, a->room);
    }
    a->line[i] = (struct stretch){a->used, 0, room};
    a->used += room;
}

void pool_widen(line_pool *a, int i)
{
    struct stretch old = a->line[i];
    pool_open(a, i, 2 * old.count + 4);
    int start = a->line[i].start;
    memcpy(a->index + start, a->index + old.start, (size_t)old.count * sizeof *a->index);
    memcpy(a->value + start, a->value + old.start, (size_t)old.count * sizeof *a->value);
    a->line[i].count = old.count;
}

double pool_remove(line_pool *a, int i, int index)
{
    int at = a->line[i].start, last = at + --a->line[i].count;
    while (a->index[at] != index)
        at++;
    double value = a->value[at];
    a->index[at] = a->index[last];
    a->value[at] = a->value[last];
    return value;
}

void pool_transpose(int m, const line_pool *a, int spare, line_pool *t)
{
    for (int i = 0; i < m; i++)
        t->line[i].count = 0;
    for (int j = 0; j < m; j++) {
        column line = pool_at(a, j);
        for (int k = 0; k < line.count; k++)
            t->line[line.row[k]].count++;
    }
    t->used = 0;
    for (int i = 0; i < m; i++)
        pool_open(t, i, t->line[i].count + spare);
    for (int j = 0; j < m; j++) {
        column line = pool_at(a, j);
        for (int k = 0; k < line.count; k++)
            pool_append(t, line.row[k], j, line.value[k]);
    }
}
