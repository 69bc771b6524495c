#include "linalg/line_pool.h"

#include <string.h>

lines lines_new(arena *mem, int count)
{
    return (lines){mem, NEW(mem, struct stretch, count), .index = NEW(mem, int, 0),
                   .value = NEW(mem, double, 0)};
}

void lines_open(lines *a, int i, int room)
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

void lines_widen(lines *a, int i)
{
    struct stretch old = a->line[i];
    lines_open(a, i, 2 * old.count + 4);
    int start = a->line[i].start;
    memcpy(a->index + start, a->index + old.start, (size_t)old.count * sizeof *a->index);
    memcpy(a->value + start, a->value + old.start, (size_t)old.count * sizeof *a->value);
    a->line[i].count = old.count;
}

double lines_remove(lines *a, int i, int index)
{
    int at = a->line[i].start, last = at + --a->line[i].count;
    while (a->index[at] != index)
        at++;
    double value = a->value[at];
    a->index[at] = a->index[last];
    a->value[at] = a->value[last];
    return value;
}

void lines_transpose(int m, const lines *a, int spare, lines *t)
{
    for (int i = 0; i < m; i++)
        t->line[i].count = 0;
    for (int j = 0; j < m; j++) {
        column line = lines_at(a, j);
        for (int k = 0; k < line.count; k++)
            t->line[line.row[k]].count++;
    }
    t->used = 0;
    for (int i = 0; i < m; i++)
        lines_open(t, i, t->line[i].count + spare);
    for (int j = 0; j < m; j++) {
        column line = lines_at(a, j);
        for (int k = 0; k < line.count; k++)
            lines_append(t, line.row[k], j, line.value[k]);
    }
}
