/* Multiplying out every node would take n² steps on a running total of n terms, and following
   every path from a root would take 2ⁿ on `e = e + e`. So only some nodes, the heads, are
   multiplied out: those that are wanted, the leaves, and sums that two heads share. Every other
   node serves one head, and passes its weight in that head down to its terms. */
#include "model/flatten.h"

/* The head that each node serves: itself if it is one, and NONE if it is not used. */
static int *find_heads(arena *mem, const tape *t, const bool *root)
{
    int *head = ROOM(mem, int, t->nodes);
    for (int v = 0; v < t->nodes; v++)
        head[v] = root[v] ? v : NONE;
    for (int v = t->nodes - 1; v >= 0; v--) {
        if (head[v] == NONE) continue;
        const tape_node *node = &t->node[v];
        if (node->kind != NODE_SUM) head[v] = v;
        for (int k = node->first; k < node->first + node->count; k++) {
            int u = t->term[k].node;
            if (node->kind != NODE_SUM)
                head[u] = u;
            else if (t->term[k].weight != 0)
                head[u] = head[u] == NONE || head[u] == head[v] ? head[v] : u;
        }
    }
    return head;
}

typedef struct {
    const tape *t;
    flattened f;
    const int *head;
    int *next;      /* from a head, through the nodes that serve it, latest first, to NONE */
    double *weight; /* of each node in the head at hand */
    int *met;       /* the earlier heads that it has met */
    int *place;     /* where in the list each leaf was last put */
} flattening;

/* Passes the weights in head v down, as far as earlier heads. Returns how many it met. */
static int pass_down(flattening *w, int v)
{
    int count = 0;
    w->weight[v] = 1;
    for (int u = v; u != NONE; u = w->next[u]) {
        const tape_node *node = &w->t->node[u];
        double weight = w->weight[u];
        w->weight[u] = 0;
        w->f.sum[v].constant += weight * node->number;
        for (int k = node->first; k < node->first + node->count; k++) {
            tape_term term = w->t->term[k];
            if (term.weight == 0) continue;
            if (w->head[term.node] != v && w->weight[term.node] == 0)
                w->met[count++] = term.node;
            w->weight[term.node] += weight * term.weight;
        }
    }
    return count;
}

/* Adds head u, times its weight, to head v, whose entries end the list. */
static void add_head(flattening *w, int v, int u)
{
    triplets *list = &w->f.list;
    flat_sum from = w->f.sum[u], *to = &w->f.sum[v];
    double weight = w->weight[u];
    if (weight == 0) return;
    w->weight[u] = 0;
    to->constant += weight * from.constant;
    for (int k = from.first; k < from.first + from.count; k++) {
        struct triplet e = list->entry[k];
        if (w->place[e.i] >= to->first) {
            list->entry[w->place[e.i]].value += weight * e.value;
        } else if (weight * e.value != 0) {
            w->place[e.i] = list->count;
            triplets_add(list, e.i, v, weight * e.value);
        }
    }
}

static void multiply_out(flattening *w, int v)
{
    flat_sum *sum = &w->f.sum[v];
    *sum = (flat_sum){.first = w->f.list.count};
    if (w->t->node[v].kind == NODE_SUM) {
        for (int k = 0, count = pass_down(w, v); k < count; k++)
            add_head(w, v, w->met[k]);
    } else {
        w->place[v] = sum->first;
        triplets_add(&w->f.list, v, v, 1);
    }
    sum->count = w->f.list.count - sum->first;
}

flattened flatten(arena *mem, const tape *t, const bool *root)
{
    arena *scratch = arena_child(mem);
    triplets list = {mem, 0, t->terms, ROOM(mem, struct triplet, t->terms)};
    flattening w = {t,
                    {ROOM(mem, bool, t->nodes), ROOM(mem, flat_sum, t->nodes), list},
                    find_heads(scratch, t, root),
                    ROOM(scratch, int, t->nodes),
                    vector_new(scratch, t->nodes),
                    ROOM(scratch, int, t->terms),
                    ROOM(scratch, int, t->nodes)};
    for (int v = 0; v < t->nodes; v++)
        w.next[v] = NONE;
    for (int v = 0; v < t->nodes; v++) {
        int head = w.head[v];
        w.f.used[v] = head != NONE;
        if (head == v) {
            multiply_out(&w, v);
        } else if (head != NONE) {
            w.next[v] = w.next[head];
            w.next[head] = v;
        }
    }
    arena_free(scratch);
    return w.f;
}
