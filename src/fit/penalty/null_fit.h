/* The null fit, at which a path starts: the one with every penalised coefficient zero. */
#ifndef FIT_PENALTY_NULL_FIT_H
#define FIT_PENALTY_NULL_FIT_H

#include "fit/penalty/penalised.h"

typedef struct {
    double level; /* the intercept, or 0 without one */
    double M;     /* Huber's threshold, given or estimated */
    double *lambda;
    penalty heaviest; /* the lasso makes this fit optimal, and the ridge nearly so */
} null_fit;

/* Takes a new f to that fit, and sets its spread and its cap. Fails if Huber's scale is to
   be estimated and would be zero. */
null_fit null_fit_of(arena *mem, penalised *f);

void null_fit_restore(const null_fit *null, penalised *f);

#endif
