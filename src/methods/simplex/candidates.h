/* The variables that keep the basis from being optimal, and by how much: reduced costs of the
   wrong sign in the primal method, values out of bounds in the dual. */
#ifndef METHODS_SIMPLEX_CANDIDATES_H
#define METHODS_SIMPLEX_CANDIDATES_H

#include "linalg/vector.h"

/* A candidate, and the square of its edge's slope. */
typedef struct {
    int variable;
    double square;
} scored;

typedef struct {
    int count;
    int *variable;
    double *size;
    int *slot;  /* n + m: one more than a variable's place in the list, or 0 */
    int *spare; /* n + m: scratch space */

    /* For each block of places: its steepest candidate, unless the block has changed since. */
    scored *steepest;
    bool *changed;
} shortlist;

enum { SHORTLIST_BLOCK = 64 };

static inline shortlist shortlist_new(arena *mem, int variables)
{
    int blocks = variables / SHORTLIST_BLOCK + 1;
    return (shortlist){.variable = NEW(mem, int, variables),
                       .size = vector_new(mem, variables),
                       .slot = NEW(mem, int, variables),
                       .spare = ROOM(mem, int, variables),
                       .steepest = NEW(mem, scored, blocks),
                       .changed = NEW(mem, bool, blocks)};
}

static inline void shortlist_clear(shortlist *list)
{
    while (list->count > 0)
        list->slot[list->variable[--list->count]] = 0;
}

/* Lists variable k with this size, or strikes it off if the size is zero. Call it also when the
   variable's weight has changed. */
static inline void shortlist_set(shortlist *list, int k, double size)
{
    int slot = list->slot[k];
    if (size != 0) {
        if (!slot) slot = list->slot[k] = ++list->count;
        list->variable[slot - 1] = k;
        list->size[slot - 1] = size;
        list->changed[(unsigned)(slot - 1) / SHORTLIST_BLOCK] = true;
    } else if (slot) {
        int last = list->variable[--list->count];
        list->variable[slot - 1] = last;
        list->size[slot - 1] = list->size[list->count];
        list->slot[last] = slot;
        list->slot[k] = 0;
        list->changed[(unsigned)(slot - 1) / SHORTLIST_BLOCK] = true;
        list->changed[(unsigned)list->count / SHORTLIST_BLOCK] = true;
    }
}

#endif
