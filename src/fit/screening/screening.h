/* Exact L1, quantile and minimax fits of many rows, from programs with few. */
#ifndef FIT_SCREENING_SCREENING_H
#define FIT_SCREENING_SCREENING_H

#include "fit/core/fit_run.h"

/* Whether e has enough rows for screening to pay. */
bool screening_pays(const estimate *e);

/* Both move a refreshed estimate to its optimum and set its slopes. It must be refreshed again
   afterwards, even if they fail.

   Ties are broken by adding up to ±`jitter` to each response. The result is the exact fit of
   the true responses unless that has carried a residual across zero; then ask again with less,
   and say that the estimate is `near`. */
bool screen_quantile(arena *mem, estimate *e, fit_run *run, double jitter, bool near);
bool screen_minimax(arena *mem, estimate *e, fit_run *run);

#endif
