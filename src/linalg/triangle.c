#include "linalg/triangle.h"

#include <math.h>

#include "linalg/vector.h"

/* Gilbert and Peierls: the nonzeros of the solution are those that can be reached from the
   nonzeros of x along the lines. Lists each after all that it reaches, and counts them. */
static int reach(const line_pool *entries, const indexed *x, search_stack *room)
{
    int count = 0;
    for (int l = 0; l < x->count; l++) {
        int i = x->index[l], depth = 0, k = 0;
        if (room->seen[i]) continue;
        room->seen[i] = true;
        for (;;) {
            column line = pool_at(entries, i);
            while (k < line.count && room->seen[line.row[k]])
                k++;
            if (k < line.count) {
                room->stack[depth] = i;
                room->resume[depth++] = k + 1;
                i = line.row[k];
                k = 0;
                room->seen[i] = true;
            } else {
                room->found[count++] = i;
                if (depth-- == 0) break;
                i = room->stack[depth];
                k = room->resume[depth];
            }
        }
    }
    return count;
}

/* Visits every unknown that may be nonzero, in order, and so can list those that are. */
static void sweep(const triangle *T, indexed *x)
{
    int count = 0, stride = T->backwards ? -1 : 1;
    double tiny = x->tiny, *value = x->value;
    for (int l = 0, at = T->backwards ? T->count - 1 : 0; l < T->count; l++, at += stride) {
        int i = T->order[at];
        if (fabs(value[i]) <= tiny) {
            value[i] = 0;
            continue;
        }
        if (T->diagonal) value[i] /= T->diagonal[i];
        column_add(pool_at(T->entries, i), -value[i], value);
        x->index[count++] = i;
    }
    x->count = count;
}

static void solve_by_search(triangle T, search_stack *room, indexed *x)
{
    T.count = reach(T.entries, x, room);
    T.order = room->found;
    T.backwards = true;
    for (int l = 0; l < T.count; l++)
        room->seen[room->found[l]] = false;
    sweep(&T, x);
}

/* Rough counts of the processor's cycles, for a solution with this share of nonzeros. The large
 * numbers are the price of branches that it guesses wrong. */
static double searching(const triangle *T, int size, double share)
{
    return share * (80.0 * T->count + 4.0 * T->nonzeros + 8.0 * size);
}

static double sweeping(const triangle *T, int size, double share)
{
    double gathering = T->count < size ? 0.5 * size : 0;
    return 2.0 * T->count + share * (30.0 * T->count + 1.5 * T->nonzeros) + gathering;
}

static bool search_is_cheaper(const triangle *T, int size, double share)
{
    return searching(T, size, share) < sweeping(T, size, share);
}

double triangle_cycles(triangle T, int size, double share)
{
    return smaller(searching(&T, size, share), sweeping(&T, size, share));
}

void triangle_solve(triangle T, search_stack *room, indexed *x, double *density)
{
    if (search_is_cheaper(&T, x->size, larger(*density, indexed_share(x)))) {
        solve_by_search(T, room, x);
    } else {
        sweep(&T, x);
        if (T.count < x->size) indexed_gather(x);
    }
    *density += RECENT * (indexed_share(x) - *density);
}

int triangle_solve_for(const line_pool *across, const double *diagonal, search_stack *room,
                       const indexed *wanted, indexed *x)
{
    int count = reach(across, wanted, room);
    for (int l = 0; l < count; l++) {
        int i = room->found[l];
        double old = x->value[i],
               value = (old - column_dot(pool_at(across, i), x->value)) / diagonal[i];
        room->seen[i] = false;
        x->index[x->count] = i;
        x->count += (old == 0) & (value != 0);
        x->value[i] = value;
    }
    return count;
}

void flat_make(flat_triangle *flat, triangle T, int size, const int *place)
{
    flat->count = 0;
    for (int l = 0; l < T.count; l++) {
        int i = T.order[T.backwards ? T.count - 1 - l : l];
        if (i == size) continue;
        column line = pool_at(T.entries, i);
        RESERVE(flat->mem, flat->step, flat->room, flat->count + line.count);
        double pivot = T.diagonal ? T.diagonal[i] : 1;
        flat->start[i] = flat->count;
        for (int k = 0; k < line.count; k++)
            if (!place || place[line.row[k]] < size)
                flat->step[flat->count++] =
                    (struct flat_step){i, line.row[k], line.value[k] / pivot};
        flat->end[i] = flat->count;
    }
    flat->made = true;
}

void flat_remove_line(flat_triangle *flat, int i)
{
    for (int l = flat->start[i]; l < flat->end[i]; l++)
        flat->step[l].value = 0;
}

void flat_solve(const flat_triangle *flat, double *x)
{
    for (int l = 0; l < flat->count; l++)
        x[flat->step[l].to] -= flat->step[l].value * x[flat->step[l].from];
}
