/* Penalised L1 and quantile fits of many rows, from programs with few. */
#ifndef FIT_PENALTY_PENALISED_SCREENING_H
#define FIT_PENALTY_PENALISED_SCREENING_H

#include "fit/core/fit_run.h"
#include "fit/penalty/penalised.h"

/* Whether f has enough rows, and no method or observer has been asked for. */
bool penalised_screening_pays(const penalised *f, const fit_run *run);

/* Moves f, which must be refreshed and is left so, to its optimum. */
void penalised_by_screening(arena *mem, penalised *f, fit_run *run);

#endif
