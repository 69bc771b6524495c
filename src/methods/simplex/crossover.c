#include "methods/simplex/crossover.h"

#include "methods/simplex/dual_simplex.h"
#include "methods/simplex/primal_simplex.h"
#include "methods/simplex/push.h"
#include "methods/simplex/simplex_answer.h"

/* The primal method if the basis is feasible, and otherwise the dual. */
static status clean_up(simplex *s)
{
    simplex_load_bounds(s);
    simplex_factor(s);
    simplex_compute_values(s);
    for (int i = 0; i < s->m; i++)
        if (simplex_violation(s, s->B.head[i]) != 0) return dual_simplex(s);
    return primal_simplex(s);
}

void crossover(simplex *s, const double *x, const double *y)
{
    task *t = s->task;
    s->options.inner = s->options.nearly_optimal = true;
    push_to_basis(s, x, y);
    simplex_answer(s, clean_up);
    if (!t->budget->spent || task_status(t) != UNDECIDED) return;

    task_offer(t, x, y); /* cut short, so the given pair may still be the best */
    t->found.basis = NULL;
}
