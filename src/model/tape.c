#include "model/tape.h"

#include <limits.h>
#include <math.h>

#include "linalg/semidefinite.h"

/* The count after one more node, term or variable. */
static int one_more(const tape *t, int count)
{
    if (count > INT_MAX / 4) fail(t->mem, "a model may have at most %d terms", INT_MAX / 4);
    return count + 1;
}

static int append(tape *t, tape_node node)
{
    RESERVE(t->mem, t->node, t->node_room, one_more(t, t->nodes));
    t->node[t->nodes] = node;
    t->pending = t->terms;
    return t->nodes++;
}

static int sign_facts(double lower, double upper)
{
    return (lower >= 0 ? IS_NONNEGATIVE : 0) | (upper <= 0 ? IS_NONPOSITIVE : 0);
}

void tape_add_variable(tape *t, double lower, double upper, bool integer)
{
    RESERVE(t->mem, t->variable, t->variable_room, one_more(t, t->variables));
    t->variable[t->variables] = (tape_variable){lower, upper, integer, NAN};
    int facts = IS_AFFINE | sign_facts(lower, upper);
    append(t, (tape_node){NODE_VARIABLE, facts, t->variables});
    t->variables++;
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
    RESERVE(t->mem, t->term, t->term_room, one_more(t, t->terms));
    t->term[t->terms++] = (tape_term){node, weight};
}

/* A negative weight exchanges convex with concave, and one sign with the other. */
static int term_facts(const tape *t, tape_term term)
{
    int facts = t->node[term.node].facts;
    if (term.weight >= 0) return term.weight > 0 ? facts : ALL_FACTS;
    return (facts & (IS_CONVEX | IS_NONNEGATIVE)) << 1 |
           (facts & (IS_CONCAVE | IS_NONPOSITIVE)) >> 1;
}

static bool has(int facts, int wanted)
{
    return (facts & wanted) == wanted;
}

/* What an atom that falls to zero and then rises asks of its argument. */
static bool suits_even_atom(int facts)
{
    return has(facts, IS_AFFINE) || has(facts, IS_CONVEX | IS_NONNEGATIVE) ||
           has(facts, IS_CONCAVE | IS_NONPOSITIVE);
}

/* The composition rules. */
static int node_facts(const tape *t, const tape_node *v)
{
    int all = ALL_FACTS, any = 0; /* what holds for every term, and for some term */
    bool even_is_convex = true;
    for (int k = v->first; k < v->first + v->count; k++) {
        int facts = term_facts(t, t->term[k]);
        bool divisor = v->kind == NODE_RATIO && k == v->first;
        all &= facts;
        any |= facts;
        even_is_convex &= divisor ? has(facts, IS_CONCAVE) : suits_even_atom(facts);
    }
    switch (v->kind) {
    case NODE_SUM: return all & (IS_AFFINE | sign_facts(v->number, v->number));
    case NODE_MAXIMUM: return (all & ~IS_CONCAVE) | (any & IS_NONNEGATIVE);
    case NODE_GEO_MEAN: return (all & IS_CONCAVE) | IS_NONNEGATIVE;
    case NODE_FORM: return (has(all, IS_AFFINE) ? IS_CONVEX : 0) | IS_NONNEGATIVE;
    default: return (even_is_convex ? IS_CONVEX : 0) | IS_NONNEGATIVE;
    }
}

int tape_close(tape *t, node_kind kind, double number)
{
    require_finite(t, number);
    tape_node v = {kind, 0, t->pending, t->terms - t->pending, number};
    v.facts = node_facts(t, &v);
    if (tape_has_domain(&v)) v.number = NAN;
    return append(t, v);
}

int tape_add_form(tape *t, int first, const matrix *Q)
{
    double sign = 1;
    for (size_t k = 0; k < matrix_entries(Q); k++)
        require_finite(t, Q->value[k]);
    for (int j = 0; j < Q->n; j++)
        if (matrix_at(Q, j, j) < 0) sign = -1;
    arena *scratch = arena_child(t->mem);
    const matrix *S = matrix_symmetric_part(scratch, sign, Q),
                 *F = semidefinite_factor(t->mem, S);
    tape_form form = {F ? matrix_clone(t->mem, S) : NULL, F};
    arena_free(scratch);
    if (!F) return NONE;
    RESERVE(t->mem, t->form, t->form_room, one_more(t, t->forms));
    t->form[t->forms] = form;
    for (int j = 0; j < Q->n; j++)
        tape_add_term(t, first + j, 1);
    int node = tape_close(t, NODE_FORM, t->forms++);
    if (F->n == 0) sign = 0; /* a form that is zero is both convex and concave */
    if (sign > 0) return node;
    tape_add_term(t, node, sign);
    return tape_close(t, NODE_SUM, 0);
}

enum { DEEPEST_COMPARISON = 20, COMPARISONS_PER_TERM = 4 };

/* Shared nodes are compared again on each path to them, so the steps are limited. */
static bool same_node(const tape *t, int u, int v, int depth, double *steps)
{
    if (u == v) return true;
    const tape_node *a = &t->node[u], *b = &t->node[v];
    *steps -= a->count;
    if (depth == DEEPEST_COMPARISON || *steps < 0 || a->kind == NODE_VARIABLE ||
        a->kind != b->kind || a->count != b->count || a->number != b->number)
        return false;
    for (int k = 0; k < a->count; k++) {
        tape_term x = t->term[a->first + k], y = t->term[b->first + k];
        if (x.weight != y.weight || !same_node(t, x.node, y.node, depth + 1, steps))
            return false;
    }
    return true;
}

bool tape_same(const tape *t, int n, int first, int second)
{
    double steps = (double)COMPARISONS_PER_TERM * t->terms;
    for (int i = 0; i < n; i++)
        if (!same_node(t, first + i, second + i, 0, &steps)) return false;
    return true;
}

void tape_assign(tape *t, const double *x)
{
    for (int j = 0; j < t->variables; j++)
        t->variable[j].value = x[j];
    for (int v = 0; v < t->nodes; v++)
        if (tape_has_domain(&t->node[v])) t->node[v].number = NAN;
    t->evaluated = 0;
}

void tape_assign_edge(tape *t, int node, double value)
{
    t->node[node].number = larger(value, 0);
}

static double term_value(const tape *t, const tape_node *v, int k)
{
    tape_term term = t->term[v->first + k];
    double value = t->value[term.node];
    return term.weight == 0 && isinf(value) ? 0 : term.weight * value;
}

/* The Euclidean length of the terms from k on. */
static double length_from(const tape *t, const tape_node *v, int k)
{
    double length = 0;
    for (; k < v->count; k++)
        length = hypot(length, term_value(t, v, k));
    return length;
}

static double ratio_value(const tape *t, const tape_node *v)
{
    double x = length_from(t, v, 1), y = term_value(t, v, 0);
    return smaller(v->number, y > 0 ? x * x / y : y == 0 && x == 0 ? 0 : INFINITY);
}

static double geo_mean_value(const tape *t, const tape_node *v)
{
    double mean = 1;
    for (int k = 0; k < v->count; k++) {
        double term = term_value(t, v, k);
        if (term < 0) return larger(v->number, -INFINITY);
        mean *= pow(term, 1.0 / v->count);
    }
    return mean;
}

static double form_value(const tape *t, const tape_node *v)
{
    double sum = 0;
    for (int j = 0; j < v->count; j++) {
        column q = matrix_column(t->form[(int)v->number].Q, j);
        for (int k = 0; k < q.count; k++)
            sum += term_value(t, v, q.row[k]) * q.value[k] * term_value(t, v, j);
    }
    return larger(0, sum);
}

static double evaluate(const tape *t, const tape_node *v)
{
    if (v->kind == NODE_VARIABLE) return t->variable[v->first].value;
    double sum = 0, squares = 0, largest = -INFINITY, size = 0, M = v->number;
    for (int k = 0; k < v->count; k++) {
        double term = term_value(t, v, k);
        if (isnan(term)) return term;
        sum += term;
        squares += term * term;
        largest = larger(largest, term);
        size = larger(size, fabs(term));
    }
    switch (v->kind) {
    case NODE_SUM: return v->number + sum;
    case NODE_MAXIMUM: return largest;
    case NODE_MAGNITUDE: return size;
    case NODE_HUBER: return size <= M ? squares : M * (2 * size - M);
    case NODE_NORM: return length_from(t, v, 0);
    case NODE_RATIO: return ratio_value(t, v);
    case NODE_GEO_MEAN: return geo_mean_value(t, v);
    case NODE_FORM: return form_value(t, v);
    default: return squares;
    }
}

double tape_value(tape *t, int node)
{
    RESERVE(t->mem, t->value, t->value_room, one_more(t, node));
    for (; t->evaluated <= node; t->evaluated++)
        t->value[t->evaluated] = evaluate(t, &t->node[t->evaluated]);
    return t->value[node];
}
