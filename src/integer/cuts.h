/* Rows that are added before the search, to bring the relaxation nearer to the integers. */
#ifndef INTEGER_CUTS_H
#define INTEGER_CUTS_H

#include "integer/relaxation.h"

/* The relaxation of a sparse integer program, with the cuts that proved worth keeping. */
relaxation *cut_relaxation(arena *mem, problem *p, budget *b);

#endif
