/* Row i of L is the union of the paths in the elimination tree that lead from the entries of
   the matrix's row i up to i. One walk along those paths finds the tree and the columns'
   lengths, and a second, from supernode to supernode, writes down the rows. */
#include "linalg/ldl_pattern.h"

#include <limits.h>

#include "linalg/vector.h"

/* Shorter columns are quicker alone, unless they take many updates, and so are narrower runs.
   The rest are merged while no more than this share of the block is zeros. */
enum { SHORTEST_MERGED = 12, NARROWEST = 4, MANY_UPDATES = 24 };
static const double MERGED_ZEROS = 0.2;

static void reorder(arena *mem, const matrix *upper, const int *order, elimination_tree *a)
{
    int n = a->n, *rank = ROOM(mem, int, n), *start = a->start = NEW(mem, int, n + 2);
    for (int k = 0; k < n; k++)
        rank[order[k]] = k;
    for (int j = 0; j < n; j++)
        for (int at = upper->start[j]; at < upper->start[j + 1]; at++)
            start[2 + (rank[upper->row[at]] > rank[j] ? rank[upper->row[at]] : rank[j])]++;
    for (int k = 0; k < n; k++)
        start[k + 2] += start[k + 1];
    a->column = ROOM(mem, int, start[n + 1]);
    a->source = ROOM(mem, int, start[n + 1]);
    for (int j = 0; j < n; j++)
        for (int at = upper->start[j]; at < upper->start[j + 1]; at++) {
            int p = rank[upper->row[at]], q = rank[j], to = start[1 + (p > q ? p : q)]++;
            a->column[to] = p > q ? q : p;
            a->source[to] = at;
        }
}

static void find_tree(arena *mem, elimination_tree *a)
{
    int *parent = a->parent = ROOM(mem, int, a->n), *seen = ROOM(mem, int, a->n);
    int *length = a->length = NEW(mem, int, a->n);
    for (int i = 0; i < a->n; i++) {
        parent[i] = NONE;
        seen[i] = i;
        for (int at = a->start[i]; at < a->start[i + 1]; at++)
            for (int j = a->column[at]; seen[j] != i; j = parent[j]) {
                if (parent[j] == NONE) parent[j] = i;
                length[j]++;
                seen[j] = i;
            }
    }
}

elimination_tree elimination_tree_of(arena *mem, const matrix *upper, ldl_plan *plan)
{
    elimination_tree a = {upper->n};
    reorder(mem, upper, plan->order, &a);
    find_tree(mem, &a);
    *plan = (ldl_plan){a.n, plan->order};
    for (int j = 0; j < a.n; j++) {
        double length = a.length[j] + 1;
        plan->entries += length;
        plan->flops += length * length;
    }
    return a;
}

static int supernode_width(const elimination_tree *a, int first)
{
    int width = 1;
    double zeros = 0;
    bool is_busy = a->start[first + 1] - a->start[first] >= MANY_UPDATES;
    if (a->length[first] < SHORTEST_MERGED && !is_busy) return 1;
    for (int j = first; width < WIDEST_SUPERNODE && a->parent[j] == j + 1; j++, width++) {
        zeros += (double)width * (a->length[j + 1] + 1 - a->length[j]);
        if (zeros > MERGED_ZEROS * (width + 1) * (a->length[j + 1] + 1 + width / 2.0)) break;
    }
    return width < NARROWEST && a->length[first] < WIDEST_SUPERNODE ? 1 : width;
}

static void find_supernodes(arena *mem, const elimination_tree *a, int *node_of, ldl_pattern *L)
{
    L->node = ROOM(mem, supernode, a->n + 1);
    supernode next = {0};
    while (next.first < a->n) {
        int width = supernode_width(a, next.first);
        int height = width + a->length[next.first + width - 1];
        if ((double)width * height > INT_MAX - next.values)
            fail(mem, "a Cholesky factor may have at most two billion entries");
        for (int k = 0; k < width; k++)
            node_of[next.first + k] = L->count;
        if (height > L->tallest) L->tallest = height;
        L->node[L->count++] = (supernode){next.first, width, height, next.rows, next.values};
        next = (supernode){next.first + width, .rows = next.rows + height,
                           .values = next.values + width * height};
    }
    L->node[L->count] = next;
}

static void find_rows(arena *mem, arena *scratch, const elimination_tree *a, const int *node_of,
                      ldl_pattern *L)
{
    struct {
        int last, filled, parent; /* the latest row, and how many there are so far */
    } *state = arena_room(scratch, (size_t)L->count, sizeof *state);
    L->row = ROOM(mem, int, L->node[L->count].rows);
    L->updates = ROOM(mem, update, L->node[L->count].rows - a->n);
    L->place = ROOM(mem, int, a->start[a->n]);
    int updates = 0;
    for (int own = 0; own < L->count; own++) {
        supernode *J = L->node + own;
        int end = J->first + J->width, above = a->parent[end - 1];
        J->updates = updates;
        state[own].filled = 0;
        state[own].parent = above == NONE ? NONE : node_of[above];
        for (int i = J->first; i < end; i++) {
            L->row[J->rows + state[own].filled++] = state[own].last = i;
            for (int at = a->start[i]; at < a->start[i + 1]; at++) {
                int j = a->column[at], home = node_of[j];
                for (int s = home; state[s].last != i; s = state[s].parent) {
                    if (state[s].last < J->first)
                        L->updates[updates++] = (update){s, state[s].filled};
                    L->row[L->node[s].rows + state[s].filled++] = state[s].last = i;
                }
                const supernode *S = L->node + home;
                L->place[a->source[at]] =
                    S->values + (j - S->first) * S->height + state[home].filled - 1;
            }
        }
    }
    L->node[L->count].updates = updates;
}

ldl_pattern ldl_pattern_of(arena *mem, const elimination_tree *a)
{
    arena *scratch = arena_child(mem);
    int *node_of = ROOM(scratch, int, a->n);
    ldl_pattern L = {0};
    find_supernodes(mem, a, node_of, &L);
    find_rows(mem, scratch, a, node_of, &L);
    arena_free(scratch);
    return L;
}
