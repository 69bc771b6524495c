/* The fractions that a program's numbers stand for: 0.1 is 1/10. */
#ifndef IO_PROGRAMS_DECIMALS_H
#define IO_PROGRAMS_DECIMALS_H

#include "exact/rational.h"
#include "io/programs/program_file.h"

/* From the digits in the file that p was read from. Borrows p. */
rational *decimals_as_written(arena *mem, const problem *p, const decimal_step *step,
                              size_t steps);

#endif
