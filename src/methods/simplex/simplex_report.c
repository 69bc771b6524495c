#include "methods/simplex/simplex_report.h"

#include "methods/shared/workspace.h"

/* The details that cost nothing. */
#define THE_PIVOT(s, mv)                                                                       \
    A_COUNT("phase", (s)->phase), AN_INDEX("entering", (mv).entering),                         \
        AN_INDEX("leaving", (mv).leaving), A_NUMBER("step", (mv).step),                        \
        A_COUNT("flips", (mv).flips)

void simplex_announce(simplex *s)
{
    if (!s->announced) simplex_report(s, (move){NONE, NONE});
    s->announced = true;
}

/* The observer is shown the basis in the problem's own bounds, whatever bounds are in force.
   That is worked out on a copy, so that watching a run does not change it. */
static void report_in_full(simplex *s, move mv)
{
    arena *mem = arena_child(s->task->mem);
    int all = s->n + s->m;
    simplex view = *s;
    view.stands = NEW(mem, standing, all);
    simplex_start(&view, s->stands);
    view.freedom = NEW(mem, unsigned char, all);
    NEW_VECTORS(mem, all, &view.z, &view.d, &view.y, &view.lower, &view.upper);
    simplex_load_bounds(&view);
    simplex_compute_values(&view);
    simplex_compute_prices(&view);

    int *basic = NEW(mem, int, s->m), *at_upper = NEW(mem, int, all);
    simplex_list(&view, BASIC, basic);
    int count = simplex_list(&view, AT_UPPER, at_upper);
    double sizes[] = {lu_entries(s->B.F), lu_updates(s->B.F), s->edge.count};
    task_report(s->task, view.z, view.y,
                DETAILS(THE_PIVOT(s, mv), AN_INDEX_LIST("basis", s->m, basic),
                        AN_INDEX_LIST("at_upper", count, at_upper),
                        A_VECTOR("values", all, view.z), A_VECTOR("reduced_costs", all, view.d),
                        A_VECTOR("factors", 3, sizes)));
    arena_free(mem);
}

void simplex_report(simplex *s, move mv)
{
    if (s->options.inner || !task_watched(s->task)) return;
    long every = s->task->settings->measure_every;
    if (every > 1 && mv.entering != NONE && s->task->budget->iterations % every != 0)
        task_report(s->task, NULL, NULL, DETAILS(THE_PIVOT(s, mv)));
    else
        report_in_full(s, mv);
}
