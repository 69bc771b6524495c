/* The largest of many scores, which change far more often than it is asked for.

   Each entry of a level is an upper bound on GROUP entries of the level below. A score that
   rises raises the bounds above it at once. One that falls leaves them too high, until a search
   for the winner is misled by them. */
#ifndef METHODS_NETWORK_TOURNAMENT_H
#define METHODS_NETWORK_TOURNAMENT_H

#include "linalg/vector.h"

enum { GROUP_BITS = 4, GROUP = 1 << GROUP_BITS, MOST_LEVELS = 32 / GROUP_BITS };

typedef struct {
    int levels;
    float *level[MOST_LEVELS]; /* the first has the scores, and the last is one group */
} tournament;

/* Every score is zero. */
static inline tournament tournament_new(arena *mem, int count)
{
    tournament T = {0};
    do {
        count = count / GROUP + 1;
        T.level[T.levels++] = NEW(mem, float, (size_t)count *GROUP);
    } while (count > 1);
    return T;
}

/* No score may be negative. */
static inline void tournament_set(tournament *T, int k, float score)
{
    T->level[0][k] = score;
    for (int l = 1; l < T->levels && score > T->level[l][k >>= GROUP_BITS]; l++)
        T->level[l][k] = score;
}

static inline float group_most(const float *group)
{
    float most = 0;
#pragma omp simd reduction(max : most)
    for (int k = 0; k < GROUP; k++)
        most = group[k] > most ? group[k] : most;
    return most;
}

/* The first of the largest, or NONE if all are zero. */
static inline int tournament_winner(tournament *T)
{
    int top = T->levels - 1, l = top, k = 0;
    for (;;) {
        const float *group = T->level[l] + (size_t)k * GROUP;
        float most = group_most(group);
        if (l < top && most < T->level[l + 1][k]) { /* mend that bound, and go back up */
            T->level[++l][k] = most;
            k /= GROUP;
            continue;
        }
        if (most == 0) return NONE;
        for (k *= GROUP; *group != most; group++)
            k++;
        if (l-- == 0) return k;
    }
}

#endif
