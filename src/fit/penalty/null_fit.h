/* The top of a path: the fit with every penalised coefficient zero. */
#ifndef FIT_PENALTY_NULL_FIT_H
#define FIT_PENALTY_NULL_FIT_H

#include "fit/penalty/penalised.h"

typedef struct {
    double level; /* the intercept, or 0 without one */
    double M;     /* Huber's threshold, given or estimated */
    double *lambda;
    penalty heaviest; /* a lasso that holds the fit here, and a ridge that nearly does */
} flat_fit;

/* Takes a new f to that fit, and sets its spread and what is wild. Fails if Huber's scale is to
   be estimated and would be zero. */
flat_fit flat_of(arena *mem, shrunk *f);

void flat_restore(const flat_fit *flat, shrunk *f);

#endif
