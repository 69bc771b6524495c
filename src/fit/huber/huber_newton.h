/* Newton's method for a Huber estimate. It ends after finitely many steps. */
#ifndef FIT_HUBER_HUBER_NEWTON_H
#define FIT_HUBER_HUBER_NEWTON_H

#include "fit/core/fit_run.h"

/* Borrows e. Between calls its M may change and it may be refreshed: the Hessian is kept, and
   updated for the rows that change zone. */
typedef struct huber_newton huber_newton;
huber_newton *huber_newton_new(arena *mem, estimate *e, fit_run *run);

/* Moves e to the minimum, and returns the most that a residual moved on the way. The residuals
   are updated, not refreshed. */
double huber_newton_descend(huber_newton *s);

/* Takes just one step of that, and leaves the slopes out of date. */
double huber_newton_step(huber_newton *s);

#endif
