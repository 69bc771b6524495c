#ifndef LP_SCALING_H
#define LP_SCALING_H

#include "lp/certificate.h"
#include "lp/conversion.h"

/* The judge's problem as methods see it: a minimisation and, unless `textbook`, in its natural
   units. Those are rounded to powers of two, so scaling changes no digit. */
const conversion *scaled_problem(arena *mem, const judge *j, bool textbook);

#endif
