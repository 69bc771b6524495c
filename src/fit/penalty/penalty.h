/* Ridge and lasso: minimise  Σ w_k ρ(r_k) + lasso Σ |b_j| + ridge Σ b_j².

   b_j is β_j times its column's standard deviation, or just β_j if the columns are not to be
   rescaled. The intercept is not penalised. */
#ifndef FIT_PENALTY_PENALTY_H
#define FIT_PENALTY_PENALTY_H

#include "fit/core/fit.h"
#include "fit/penalty/penalised.h"

typedef struct penalty_path penalty_path;

typedef struct {
    fit_result fit; /* without `unique`, `perfect`, or any of its estimate but the loss */
    penalty price;
    double penalty_value; /* which is a part of the objective */
    double *b;            /* p: the coefficients of the standardised columns */
    const penalised *f;   /* with the residuals and slopes; the next fit overwrites it */
} penalised_fit;

/* Prepares a series of fits, which share the limits in `s`. A Huber loss with M = 0 has its
   scale estimated in each. `how` solves the dual program; NULL chooses. Fails on minimax. */
penalty_path *penalty_path_new(arena *mem, const sample *data, loss l, bool rescale,
                               const method *how, const settings *s);

/* Where a path should start: a lasso that makes every coefficient zero, and a ridge that leaves
   about a hundredth of them. */
penalty penalty_path_heaviest(const penalty_path *path);

/* At least one of the two prices must be positive. Starts from the previous fit. */
penalised_fit penalty_path_fit(penalty_path *path, penalty price);

/* Judges r's coefficients on the user's data, with the residuals and slopes of the last fit as
   evidence. Sets all that follows from them: b, the penalty, the objective and the proof. */
void penalty_path_judge(const penalty_path *path, penalised_fit *r);

#endif
