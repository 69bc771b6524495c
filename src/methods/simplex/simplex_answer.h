/* From a simplex method's verdict to an answer that the judge accepts. */
#ifndef METHODS_SIMPLEX_SIMPLEX_ANSWER_H
#define METHODS_SIMPLEX_SIMPLEX_ANSWER_H

#include "methods/simplex/simplex.h"

/* Tightens the dual tolerance one step. False if it is at rounding level already. */
bool simplex_tighten(simplex *s);

/* Solves the task's problem by `run`, from the settings' start if there is one, and offers the
   result. While that is no proof, it adjusts the tolerances and goes on. */
void simplex_answer(simplex *s, status run(simplex *));

#endif
