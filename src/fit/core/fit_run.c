#include "fit/core/fit_run.h"

#include <string.h>

bool effort_remains(effort *work, settings *s)
{
    budget *b = &work->budget;
    *s = work->settings;
    if (s->max_iterations) s->max_iterations -= b->iterations;
    if (s->time_limit > 0) s->time_limit = settings_for_time_left(b).time_limit;
    b->spent |= b->iterations >= b->max_iterations;
    return !b->spent;
}

void effort_record(effort *work, const char *used, long iterations, status outcome)
{
    work->used = used;
    work->budget.iterations += iterations;
    work->budget.spent |= outcome == LIMIT;
}

solution effort_solve(arena *mem, effort *work, const problem *p, observer watch)
{
    settings s;
    if (!effort_remains(work, &s)) return (solution){LIMIT};
    s.watch = watch;
    solution r = solve(mem, p, work->how, &s);
    effort_record(work, r.method, r.iterations, r.status);
    return r;
}

bool effort_report(arena *mem, effort *work, const estimate *e, double unit,
                   const double *gamma, iteration it)
{
    const observer *watch = &work->settings.watch;
    if (!watch->notify) return true;
    const design *d = e->d;
    arena *scratch = arena_child(mem);
    compensated *beta = NEW(scratch, compensated, d->rank);
    memcpy(beta, e->beta, (size_t)d->rank * sizeof *beta);
    if (gamma) design_move(scratch, d, unit, gamma, beta);

    double *r = vector_new(scratch, d->s.n), *coefficients = vector_new(scratch, d->s.p);
    design_residuals(d, beta, r, NULL);
    design_coefficients(d, beta, coefficients);
    it.n = d->s.p;
    it.x = coefficients;
    it.m = 0;
    it.y = NULL;
    it.objective = loss_total(e->l, d->s.n, d->s.w, r);
    if (!watch->notify(watch->context, &it)) work->budget.spent = true;
    arena_free(scratch);
    return !work->budget.spent;
}
