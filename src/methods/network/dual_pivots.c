/* An arc of the tree that is out of bounds leaves. That cuts off a subtree with a surplus or a
   shortage, and of the arcs that cross the cut, the cheapest that can put it right enters.

   Row r of B⁻¹ is 1 on that subtree and 0 elsewhere. So the steepest-edge weight is the number
   of its nodes, and the rule favours just those pivots that are quick to make. */
#include "methods/network/dual_pivots.h"

#include <float.h>

#include "base/random.h"
#include "methods/network/network_answer.h"
#include "methods/network/tournament.h"
#include "methods/simplex/breakpoints.h"

/* The share by which a cost is perturbed, so that few ratios tie. */
static const double PERTURBATION = 1e-9;

/* Pivots leave about this many times the rounding error of one solve for the flows. */
static const double DRIFT = 16;

/* Each arc may be read this many times for each unit of √m. Subtrees that stay large, as they
 * do around a lone source, suit primal pivots better. */
static const double MOST_WORK = 20;

/* Sources are few if only one node in so many is out of balance. An arc is wide if it can carry
 * so many times the usual supply. */
enum { FEW_SOURCES = 100, WIDE = 10 };

/* An arc as one of its ends sees it. The number of an arc that comes in is complemented. */
typedef struct {
    int arc, other;
} incidence;

typedef struct {
    task *t;
    tree *T;
    double *cost; /* n + m: perturbed and shifted */
    int *first;   /* node v's arcs are around[first[v] … first[v + 1] − 1] */
    incidence *around;
    int *size;         /* of each node's subtree */
    bool *inside;      /* the subtree that is cut off */
    int *cut;          /* the arcs that cross to it */
    tournament scores; /* of the arc above each node */
    double tolerance;  /* of flows */
    double work;       /* arcs read */
    breakpoints stops;
} dual;

/* ---- Starting */

/* Perturbs the costs. Then moves each arc whose reduced cost has the wrong sign to its other
   bound, or if it has none, shifts its cost. False, with nothing moved, if too many lack one.
 */
static bool make_dual_feasible(arena *mem, dual *s)
{
    tree *T = s->T;
    const network *g = T->g;
    int flips = 0, shifts = 0, *flip = ROOM(mem, int, g->arcs);
    double noise = PERTURBATION * g->usual_cost;
    rng random = {0};
    tree_price(T, (tariff){g->cost});
    for (int k = 0; k < g->arcs && shifts <= g->root / 2; k++) {
        double d = g->cost[k] - T->potential[g->tail[k]] + T->potential[g->head[k]];
        int way = T->way[k] == EITHER_WAY ? 0 : T->way[k];
        s->cost[k] = g->cost[k];
        if (T->way[k] == EITHER_WAY ? d != 0 : way * d < -noise) {
            if (way != 0 &&
                network_upper(g, k) - network_lower(g, k) < HUGE_BOUND * g->usual_flow) {
                flip[flips++] = k;
                way = -way;
            } else {
                s->cost[k] -= d;
                shifts++;
            }
        }
        s->cost[k] += way * noise * (2 + random_uniform(&random));
    }
    if (shifts > g->root / 2) return false;
    for (int l = 0; l < flips; l++)
        tree_rest(T, flip[l], T->way[flip[l]] == MAY_RISE ? AT_UPPER : AT_LOWER);
    if (flips > 0) tree_find_flows(T);
    tree_price(T, (tariff){s->cost, .unchecked = true});
    return true;
}

static void list_incidences(arena *mem, dual *s)
{
    const network *g = s->T->g;
    s->first = NEW(mem, int, g->root + 2);
    for (int k = 0; k < g->arcs; k++)
        s->first[g->tail[k]]++, s->first[g->head[k]]++;
    for (int v = 0; v <= g->root; v++)
        s->first[v + 1] += s->first[v];
    s->inside = NEW(mem, bool, g->root + 1);
    s->cut = ROOM(mem, int, g->arcs + 1);
    s->around = ROOM(mem, incidence, 2 * (size_t)g->arcs);
    for (int k = 0; k < g->arcs; k++) {
        s->around[--s->first[g->tail[k]]] = (incidence){k, g->head[k]};
        s->around[--s->first[g->head[k]]] = (incidence){~k, g->tail[k]};
    }
}

/* ---- Pricing */

static inline void rescore(dual *s, int v)
{
    double excess = -smaller(s->T->at[v].up, s->T->at[v].down), score = 0;
    if (excess > s->tolerance) {
        double share = excess / s->T->g->usual_flow;
        score = clamp(share * share / s->size[v], 1e-30, 1e30);
    }
    tournament_set(&s->scores, v, (float)score);
}

static void rescore_path(dual *s, int v, int ancestor)
{
    for (; v != ancestor; v = s->T->at[v].parent)
        rescore(s, v);
}

/* ---- The ratio test */

static void mark_subtree(dual *s, int top, bool inside)
{
    for (int v = top, left = s->size[top]; left > 0; left--, v = s->T->next[v])
        s->inside[v] = inside;
}

/* Collects the arcs that cross the cut. Most of a large subtree's do not, in no order that a
 * processor could predict, so this loop has no branch. */
static int list_cut(dual *s, int top)
{
    const incidence *around = s->around;
    const bool *inside = s->inside;
    int count = 0, read = 0;
    for (int v = top, left = s->size[top]; left > 0; left--, v = s->T->next[v]) {
        int end = s->first[v + 1];
        read += end - s->first[v];
        for (int l = s->first[v]; l < end; l++) {
            s->cut[count] = around[l].arc;
            count += !inside[around[l].other];
        }
    }
    s->work += read;
    return count;
}

/* Chooses among the arcs that can take flow out of the subtree (outward = 1) or bring it in
 * (−1). Those that are cheaper, but too narrow to take it all, are passed. */
static int ratio_test(dual *s, int top, int outward, double excess)
{
    const tree *T = s->T;
    const network *g = T->g;
    int count = 0;
    for (int l = 0, crossing = list_cut(s, top); l < crossing; l++) {
        bool comes_in = s->cut[l] < 0;
        int k = s->cut[count] = s->cut[l] ^ -comes_in;
        count += (T->way[k] == (1 - 2 * comes_in) * outward) | (T->way[k] == EITHER_WAY);
    }
    breakpoints_start(&s->stops, excess - s->tolerance, 0);
    for (int l = 0; l < count; l++) {
        int k = s->cut[l];
        double gap = fabs(s->cost[k] - T->potential[g->tail[k]] + T->potential[g->head[k]]);
        if (!breakpoints_in_range(&s->stops, gap, 1)) continue;
        double width = network_upper(g, k) - network_lower(g, k);
        breakpoints_keep(&s->stops, k, gap, 1, T->way[k] == EITHER_WAY ? WALL : width);
    }
    return breakpoints_best(&s->stops).k;
}

/* The cycle of arc q, in the direction that carries flow out of the subtree or into it. */
static cycle cycle_across(const dual *s, int q, int outward)
{
    const node *at = s->T->at;
    cycle C = cycle_of(s->T->g, q, s->inside[s->T->g->tail[q]] == (outward > 0));
    int i = C.from, j = C.to;
    while (i != j)
        if (at[i].depth > at[j].depth)
            i = at[i].parent;
        else
            j = at[j].parent;
    C.apex = i;
    return C;
}

/* Moves the arcs that the ratio test passed to their other bounds. */
static void flip_bounds(dual *s, int outward)
{
    for (int l = 0; l < s->stops.passed; l++) {
        cycle C = cycle_across(s, s->stops.point[l].k, outward);
        C.step = s->stops.point[l].drop;
        tree_pivot(s->T, &C, 0);
        rescore_path(s, C.from, C.apex);
        rescore_path(s, C.to, C.apex);
    }
}

/* ---- One pivot */

/* The sizes as they will be when the subtree hangs from the entering arc. */
static void resize(dual *s, const cycle *C)
{
    const node *at = s->T->at;
    int moved = s->size[C->top], below = 0;
    for (int v = at[C->top].parent; v != C->apex; v = at[v].parent)
        s->size[v] -= moved;
    for (int v = C->upward ? C->from : C->to; v != C->apex; v = at[v].parent)
        s->size[v] += moved;
    for (int v = C->upward ? C->to : C->from; v != at[C->top].parent; v = at[v].parent) {
        int own = s->size[v];
        s->size[v] = moved - below;
        below = own;
    }
}

/* Nothing can relieve the subtree, so the sum of its rows is a contradiction. */
static status contradiction(dual *s, int outward)
{
    for (int v = 0; v < s->T->g->root; v++)
        s->T->potential[v] = s->inside[v] * outward;
    network_offer(s->t, s->T, INFEASIBLE, NULL);
    return INFEASIBLE;
}

static status step(dual *s)
{
    tree *T = s->T;
    int top = tournament_winner(&s->scores); /* below the arc with the steepest edge */
    if (top == NONE) return OPTIMAL;
    node *leaving = &T->at[top];
    int outward = leaving->up < leaving->down ? 1 : -1, above = leaving->parent;

    mark_subtree(s, top, true);
    int q = ratio_test(s, top, outward, -smaller(leaving->up, leaving->down));
    if (q == NONE) return contradiction(s, outward);
    if (!budget_take(s->t->budget)) return LIMIT;

    flip_bounds(s, outward);
    cycle C = cycle_across(s, q, outward);
    mark_subtree(s, top, false);
    C.top = top;
    C.leaving = leaving->arc;
    C.upward = outward < 0;
    C.step = outward > 0 ? -leaving->up : -leaving->down;
    leaving->outside = true;
    resize(s, &C);
    tree_pivot(T, &C, s->cost[q]);
    rescore_path(s, top, C.apex);
    rescore_path(s, above, C.apex);
    network_report(s->t, T, 1, &C);
    return RUNNING;
}

static void start_pricing(arena *mem, dual *s)
{
    const tree *T = s->T;
    int root = T->g->root;
    s->tolerance = DRIFT * T->noise[root];
    for (int v = 0; v < root; v++)
        s->tolerance -= DRIFT * DBL_EPSILON * smaller(smaller(T->at[v].up, T->at[v].down), 0);
    s->scores = tournament_new(mem, root);
    s->size = NEW(mem, int, root + 1);
    for (int v = T->previous[root]; v != root; v = T->previous[v]) {
        s->size[T->at[v].parent] += ++s->size[v];
        rescore(s, v);
    }
}

status dual_pivots(task *t, tree *T)
{
    const network *g = T->g;
    arena *mem = arena_child(t->mem);
    dual s = {t, T, ROOM(mem, double, g->arcs), .stops = {.mem = mem}};
    status verdict = make_dual_feasible(mem, &s) ? RUNNING : UNDECIDED;
    if (verdict == RUNNING) {
        list_incidences(mem, &s);
        start_pricing(mem, &s);
    }
    while (verdict == RUNNING && s.work < MOST_WORK * sqrt(g->root) * g->arcs)
        verdict = step(&s);
    arena_free(mem);
    return verdict;
}

/* Dual pivots pay by taking many narrow arcs at once, and by working near many sources. */
bool dual_pivots_pay(const network *g, int violated)
{
    if (violated < g->root / FEW_SOURCES) return false;
    int bounded = 0;
    for (int j = 0; j < g->p->n; j++) {
        double width = network_upper(g, j) - network_lower(g, j);
        bounded += width < WIDE * g->usual_flow;
    }
    return bounded > g->p->n / 2;
}
