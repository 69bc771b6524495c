/* A pivot alone in its row or column changes no other entry, so it needs no arithmetic but a
   division, and no threshold. Most of a simplex basis can be peeled away like that. */
#include "linalg/singletons.h"

partial_lu partial_lu_new(arena *mem, int m)
{
    partial_lu e = {m, .rows = pool_new(mem, m)};
    e.in_row = NEW(mem, int, m);
    e.in_column = NEW(mem, int, m);
    e.waiting = NEW(mem, int, m);
    return e;
}

/* Pivots on the slacks and their like, and lists the other columns by rows. */
static void load(partial_lu *e, int count)
{
    for (int i = 0; i < e->m; i++)
        e->in_row[i] = 0;
    for (int j = 0; j < count; j++) {
        column a = e->given[j];
        e->in_column[j] = 0;
        if (a.count == 1 && is_active(e, a, 0)) record_pivot(e, a.row[0], j, a.value[0], 0, 0);
    }
    for (int j = 0; j < count; j++)
        for (int k = 0; k < e->given[j].count; k++)
            if (is_active(e, e->given[j], k))
                e->in_row[e->given[j].row[k]]++, e->in_column[j]++;

    e->rows.used = 0;
    for (int i = 0; i < e->m; i++)
        if (e->in_row[i] != NONE) pool_open(&e->rows, i, e->in_row[i]);
    for (int j = 0; j < count; j++)
        for (int k = 0; k < e->given[j].count; k++)
            if (is_active(e, e->given[j], k)) pool_append(&e->rows, e->given[j].row[k], j, 0);
}

/* Column j, untouched so far, splits into L and U at row i. */
static void take_singleton(partial_lu *e, int i, int j)
{
    column a = e->given[j];
    int at = 0, active = e->in_column[j];
    while (a.row[at] != i)
        at++;
    record_pivot(e, i, j, a.value[at], active - 1, a.count - active);
    for (int k = 0; k < a.count; k++)
        if (is_active(e, a, k))
            pool_append(&e->f->L, i, a.row[k], a.value[k] / a.value[at]);
        else if (k != at && a.value[k] != 0)
            pool_append(&e->f->U, i, a.row[k], a.value[k]);
}

/* Removing a line that crossed these may leave some of them single. */
static int shorten(partial_lu *e, column crossed, int *length, int waiting)
{
    for (int k = 0; k < crossed.count; k++)
        if (length[crossed.row[k]] != NONE && --length[crossed.row[k]] == 1)
            e->waiting[waiting++] = crossed.row[k];
    return waiting;
}

static int stack_singletons(partial_lu *e, int count, const int *length)
{
    int waiting = 0;
    for (int l = 0; l < count; l++)
        if (length[l] == 1) e->waiting[waiting++] = l;
    return waiting;
}

static void peel_columns(partial_lu *e, int count)
{
    for (int waiting = stack_singletons(e, count, e->in_column); waiting > 0;) {
        int j = e->waiting[--waiting], k = 0;
        if (e->in_column[j] != 1) continue;
        while (!is_active(e, e->given[j], k))
            k++;
        int i = e->given[j].row[k];
        take_singleton(e, i, j);
        waiting = shorten(e, pool_at(&e->rows, i), e->in_column, waiting);
    }
}

static void peel_rows(partial_lu *e)
{
    for (int waiting = stack_singletons(e, e->m, e->in_row); waiting > 0;) {
        int i = e->waiting[--waiting];
        if (e->in_row[i] != 1) continue;
        const int *j = pool_at(&e->rows, i).row;
        while (e->in_column[*j] == NONE)
            j++;
        take_singleton(e, i, *j);
        waiting = shorten(e, pool_at(&e->f->L, i), e->in_row, waiting);
    }
}

void singletons_peel(partial_lu *e, int count, const column *given, factors *f)
{
    e->given = given;
    e->f = f;
    e->pivots = f->L.used = f->U.used = 0;
    load(e, count);
    peel_columns(e, count);
    peel_rows(e);
}
