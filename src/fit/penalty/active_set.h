/* Newton's method for a penalised loss without corners: least squares or Huber. */
#ifndef FIT_PENALTY_ACTIVE_SET_H
#define FIT_PENALTY_ACTIVE_SET_H

#include "fit/penalty/penalised.h"
#include "task/settings.h"

typedef struct active_set active_set;

/* A workspace for f, which it borrows. It remembers its last factorisation. */
active_set *active_set_new(arena *mem, penalised *f);

/* Moves f, which must be refreshed, to its optimum, or as near as rounding and the budget
   allow. It is left refreshed. The observer is shown b as x. */
void active_set_minimise(active_set *a, const observer *watch, budget *b);

#endif
