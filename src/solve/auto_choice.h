/* What `auto` tries first on a linear program. */
#ifndef SOLVE_AUTO_CHOICE_H
#define SOLVE_AUTO_CHOICE_H

#include "task/task.h"

/* The dual simplex method, or else the interior-point method and crossover. Either way it ends
   at a basis, and it puts its choice in t->method. */
extern const method auto_choice_method;

#endif
