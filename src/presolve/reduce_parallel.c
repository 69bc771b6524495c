/* Reductions for a line that is a multiple of another. A row's own slack counts as a column
   here, so a column with one entry and no cost is parallel to it. */
#include <stdint.h>
#include <string.h>

#include "presolve/reductions.h"

/* Shares out z = z_k + ratio × z_j, so that at most one of the two is between its bounds. */
static void undo_merge(const reducer *w, const step *s, answer *a)
{
    int k = s->k, j = s->other;
    double z = k < w->n ? a->z[k] : line_dot(s->cells, a->z);
    double lower = datum(a, s->lower), upper = datum(a, s->upper);
    standing merged = a->has_basis ? a->stands[k] : BASIC;
    bool at_bound = merged == AT_LOWER || merged == AT_UPPER;

    a->d[j] = s->ratio * a->d[k];
    a->stands[j] = at_bound ? side_times(merged, s->ratio) : resting_side(w, j);
    a->z[j] = datum(a, bound_at(w, j, a->stands[j]));
    double rest = z - s->ratio * a->z[j];
    a->z[k] = at_bound ? (merged == AT_LOWER ? lower : upper) : clamp(rest, lower, upper);
    if (at_bound) return;

    standing reached = a->z[k] == lower ? AT_LOWER : a->z[k] == upper ? AT_UPPER : merged;
    if (a->z[k] != rest) {
        a->z[j] = (z - a->z[k]) / s->ratio;
        a->stands[j] = merged;
        a->stands[k] = reached;
    }
    if (merged == AT_ZERO) { /* neither may be basic, so both should have come to a bound */
        a->stands[k] = reached;
        a->off_vertex |= a->z[k] != rest || reached == AT_ZERO;
    }
}

/* Lets variable k stand for z_k + ratio × z_j, and removes column j. */
static step *merge(reducer *w, int k, int j, double ratio)
{
    step *s = reducer_record(w, undo_merge, k);
    s->other = j;
    s->ratio = ratio;
    reducer_remove(w, j);
    double one = -ratio * w->lower[j], another = -ratio * w->upper[j];
    reducer_bound(w, k, net(w->lower[k], larger(one, another)),
                  net(w->upper[k], smaller(one, another)));
    return s;
}

static bool has_far_bound(const reducer *w, int k)
{
    return (isfinite(w->lower[k]) && is_far(w->lower[k])) ||
           (isfinite(w->upper[k]) && is_far(w->upper[k]));
}

/* The row stays, so undoing needs a copy of its cells. A long row is copied only once, while it
   is still an equation. */
void remove_slack_columns(reducer *w)
{
    for (int j = 0; j < w->n && !reducer_is_over_budget(w); j++) {
        if (w->gone[j] || w->held[j] || w->line[j].count != 1 || w->c[j] != 0) continue;
        cell e = w->line[j].at[0];
        int row = e.other;
        if (has_far_bound(w, j) || has_far_bound(w, row)) continue;
        if (w->lower[row] != w->upper[row] && w->line[row].count > LONG_LINE) continue;
        step *s = merge(w, row, j, -e.value);
        s->cells = line_copy(w->mem, w->line[row], w->line[row].count);
        w->uses[SLACK_COLUMN]++;
    }
}

/* Column j is `ratio` times column k, so d_j = ratio × d_k + extra. A bound that k lacks gives
   d_k a sign, and if `extra` agrees then d_j has it too. */
static bool fix_if_dearer(reducer *w, int j, int k, double ratio)
{
    double extra = net(w->c[j], ratio * w->c[k]);
    standing side = cheap_side(extra);
    return isinf(bound_at(w, k, side_times(side, -ratio))) && fix_dominated(w, j, side);
}

static void reduce_pair(reducer *w, int k, int later, double ratio)
{
    if (k >= w->n) {
        if (!pass_bounds(w, later, k, 0, 1 / ratio, NONE, 0)) return;
        drop_row(w, later);
        w->uses[PARALLEL_ROW]++;
    } else if (net(w->c[later], ratio * w->c[k]) != 0) {
        if (!fix_if_dearer(w, later, k, ratio)) fix_if_dearer(w, k, later, 1 / ratio);
    } else if (!has_far_bound(w, k) && !has_far_bound(w, later)) {
        merge(w, k, later, ratio);
        w->uses[PARALLEL_COLUMN]++;
    }
}

static uint64_t scramble(int index, double quotient)
{
    float rounded = (float)clamp(quotient, -1e30, 1e30);
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    uint64_t mixed = ((uint64_t)index << 32 | bits) * 0x9E3779B97F4A7C15U;
    return (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9U;
}

/* The same for parallel lines, in whatever order their cells stand, unless a quotient falls
   where single precision rounds it two ways. A cost that is not NULL counts as one more cell.
 */
static uint32_t fingerprint(line l, const double *cost)
{
    const cell *first = l.at;
    EACH_CELL (e, l)
        first = e->other < first->other ? e : first;
    double scale = 1 / first->value;
    uint64_t sum = cost ? scramble(NONE, *cost == 0 ? 0 : *cost * scale) : 0;
    EACH_CELL (e, l)
        sum += scramble(e->other, e->value * scale);
    return (uint32_t)(sum >> 32);
}

/* The t for which b = t a, or 0. `spread` is all zeros, before and after. */
static double ratio_of(line a, line b, double *spread)
{
    if (a.count != b.count) return 0;
    EACH_CELL (e, a)
        spread[e->other] = e->value;
    double divisor = spread[b.at->other], ratio = divisor != 0 ? b.at->value / divisor : 0;
    EACH_CELL (e, b)
        if (net(e->value, ratio * spread[e->other]) != 0) ratio = 0;
    EACH_CELL (e, a)
        spread[e->other] = 0;
    return isnormal(ratio) ? ratio : 0;
}

typedef struct {
    struct slot {
        uint32_t print;
        int after; /* one more than the line's number, so that 0 is an empty slot */
    } * slots;
    size_t size; /* a power of two, and more than can be filled */
    double *spread;
} catalogue;

/* Compares line k with the one line that holds this fingerprint, or else lets k hold it. */
static bool meets_twin(reducer *w, catalogue *seen, int k, uint32_t print)
{
    size_t at = print & (seen->size - 1);
    while (seen->slots[at].after && seen->slots[at].print != print)
        at = (at + 1) & (seen->size - 1);
    int earlier = seen->slots[at].after - 1;
    if (earlier != NONE && !w->gone[earlier]) {
        double ratio = ratio_of(w->line[earlier], w->line[k], seen->spread);
        if (ratio != 0) reduce_pair(w, earlier, k, ratio);
        if (!w->gone[earlier]) return true;
    }
    seen->slots[at] = (struct slot){print, k + 1};
    return false;
}

void remove_parallel_lines(reducer *w)
{
    arena *scratch = arena_child(w->mem);
    catalogue seen = {.size = 2, .spread = vector_new(scratch, w->all)};
    while (seen.size < 2 * (size_t)w->left)
        seen.size *= 2;
    seen.slots = NEW(scratch, struct slot, seen.size);

    for (int k = 0; k < w->all && !reducer_is_over_budget(w); k++) {
        if (w->gone[k] || w->line[k].count == 0 || (k < w->n && w->held[k])) continue;
        /* A column that could not be merged with one parallel column may be parallel to another
   whose cost is in proportion too. */
        if (meets_twin(w, &seen, k, fingerprint(w->line[k], NULL)) && k < w->n && !w->gone[k])
            meets_twin(w, &seen, k, fingerprint(w->line[k], &w->c[k]));
    }
    arena_free(scratch);
}
