/* A quick descent that keeps no other nodes, in the hope of a solution. It proves nothing. */
#include "integer/integer_search.h"

/* A dive may take this many pivots, and five for each row. */
enum { PIVOTS = 200 };

/* Dives take turns with these rules. */
enum { NEAREST, UPWARDS, GUIDED, RULES };

/* Where a rule would send a fractional value. */
static double target(const integer_search *w, int rule, candidate c)
{
    if (rule == GUIDED && w->tree->x) return floor(c.value) + (w->best[c.column] > c.value);
    return rule == UPWARDS ? ceil(c.value) : rint(c.value);
}

static bool is_promising(integer_search *w, int j, double edge, bool up)
{
    region_narrow(&w->tree->region, j, up ? edge : -INFINITY, up ? INFINITY : edge);
    return integer_relax(w, j) == OPTIMAL && w->lp->bound < w->tree->cutoff;
}

/* Rounds the column that has least far to go, or if that fails, rounds it the other way. */
static bool descend(integer_search *w, int rule)
{
    candidate c = {.score = INFINITY};
    for (int l = 0; l < w->fractional; l++) {
        candidate other = w->candidates[l];
        other.score = fabs(target(w, rule, other) - other.value);
        if (other.score < c.score) c = other;
    }
    region *box = &w->tree->region;
    decision *before = region_hold(box);
    double edge = target(w, rule, c), incumbent = w->tree->incumbent;
    bool up = edge > c.value, going = is_promising(w, c.column, edge, up);
    if (going || w->tree->incumbent < incumbent) {
        region_release(box, before);
        return going;
    }
    region_enter(box, before);
    return is_promising(w, c.column, up ? edge - 1 : edge + 1, !up);
}

void integer_dive(integer_search *w)
{
    region *box = &w->tree->region;
    const budget *b = w->tree->budget;
    long start = b->inner_iterations, most = PIVOTS + 5L * w->lp->lp->m;
    int rule = (int)(w->dives++ % RULES);
    decision *here = region_hold(box);
    relaxation_save(w->lp, w->basis);
    for (long depth = 0; depth + b->inner_iterations - start < most; depth++)
        if (w->fractional == 0 || !descend(w, rule)) break;

    region_enter(box, here);
    relaxation_restore(w->lp, w->basis);
    w->diving += b->inner_iterations - start;
    w->next_dive = b->iterations + 10L * w->dives;
}
