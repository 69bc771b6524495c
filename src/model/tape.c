#include "model/tape.h"

#include <limits.h>
#include <math.h>

/* An array with room for one more than `count`. */
static void *with_room(arena *mem, void *array, size_t size, int count, int *room)
{
    if (count < *room) return array;
    if (count > INT_MAX / 4) fail(mem, "a model may have at most %d terms", INT_MAX / 4);
    array = arena_resize(mem, array, 2 * (size_t)count + 16, size);
    *room = 2 * count + 16;
    return array;
}

static int append(tape *t, tape_node node)
{
    t->node = with_room(t->mem, t->node, sizeof node, t->nodes, &t->node_room);
    t->node[t->nodes] = node;
    t->pending = t->terms;
    return t->nodes++;
}

static int sign_facts(double lower, double upper)
{
    return (lower >= 0 ? IS_NONNEGATIVE : 0) | (upper <= 0 ? IS_NONPOSITIVE : 0);
}

int tape_add_variable(tape *t, double lower, double upper, bool integer)
{
    t->variable =
        with_room(t->mem, t->variable, sizeof *t->variable, t->variables, &t->variable_room);
    t->variable[t->variables] = (tape_variable){lower, upper, integer, NAN};
    int facts = IS_AFFINE | IS_PIECEWISE_LINEAR | sign_facts(lower, upper);
    int node = append(t, (tape_node){NODE_VARIABLE, facts, t->variables});
    t->variables++;
    return node;
}

static void require_finite(const tape *t, double number)
{
    if (!isfinite(number))
        fail(t->mem, "an expression needs finite numbers, and this one has %s",
             isnan(number) ? "NaN (is a value missing?)" : "an infinity");
}

void tape_add_term(tape *t, int node, double weight)
{
    require_finite(t, weight);
    t->term = with_room(t->mem, t->term, sizeof *t->term, t->terms, &t->term_room);
    t->term[t->terms++] = (tape_term){node, weight};
}

/* A negative weight exchanges convex with concave, and one sign with the other. */
static int term_facts(const tape *t, tape_term term)
{
    int facts = t->node[term.node].facts;
    if (term.weight >= 0) return term.weight > 0 ? facts : ALL_FACTS;
    return (facts & (IS_CONVEX | IS_NONNEGATIVE)) << 1 |
           (facts & (IS_CONCAVE | IS_NONPOSITIVE)) >> 1 | (facts & IS_PIECEWISE_LINEAR);
}

static bool has(int facts, int wanted)
{
    return (facts & wanted) == wanted;
}

/* The composition rules. */
static int node_facts(const tape *t, const tape_node *v)
{
    int all = ALL_FACTS, any = 0; /* what holds for every term, and for some term */
    bool even_is_convex = true;   /* for an atom that falls to zero and then rises */
    for (int k = v->first; k < v->first + v->count; k++) {
        int facts = term_facts(t, t->term[k]);
        all &= facts;
        any |= facts;
        even_is_convex &= has(facts, IS_AFFINE) || has(facts, IS_CONVEX | IS_NONNEGATIVE) ||
                          has(facts, IS_CONCAVE | IS_NONPOSITIVE);
    }
    if (v->kind == NODE_SUM)
        return all & (IS_AFFINE | IS_PIECEWISE_LINEAR | sign_facts(v->number, v->number));
    if (v->kind == NODE_MAXIMUM) return (all & ~IS_CONCAVE) | (any & IS_NONNEGATIVE);
    int linear = v->kind == NODE_MAGNITUDE ? all & IS_PIECEWISE_LINEAR : 0;
    return (even_is_convex ? IS_CONVEX : 0) | IS_NONNEGATIVE | linear;
}

int tape_close(tape *t, node_kind kind, double number)
{
    require_finite(t, number);
    tape_node v = {kind, 0, t->pending, t->terms - t->pending, number};
    v.facts = node_facts(t, &v);
    return append(t, v);
}

void tape_assign(tape *t, const double *x)
{
    for (int j = 0; j < t->variables; j++)
        t->variable[j].value = x[j];
    t->evaluated = 0;
}

static double evaluate(const tape *t, const tape_node *v)
{
    if (v->kind == NODE_VARIABLE) return t->variable[v->first].value;
    double sum = 0, largest = -INFINITY, size = 0, M = v->number;
    for (int k = v->first; k < v->first + v->count; k++) {
        double term = t->term[k].weight * t->value[t->term[k].node];
        if (isnan(term)) return term;
        sum += term;
        largest = larger(largest, term);
        size = larger(size, fabs(term));
    }
    switch (v->kind) {
    case NODE_SUM: return v->number + sum;
    case NODE_MAXIMUM: return largest;
    case NODE_MAGNITUDE: return size;
    case NODE_HUBER: return size <= M ? size * size : M * (2 * size - M);
    default: return size * size;
    }
}

double tape_value(tape *t, int node)
{
    t->value = with_room(t->mem, t->value, sizeof *t->value, node, &t->value_room);
    for (; t->evaluated <= node; t->evaluated++)
        t->value[t->evaluated] = evaluate(t, &t->node[t->evaluated]);
    return t->value[node];
}
