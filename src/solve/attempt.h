#ifndef SOLVE_ATTEMPT_H
#define SOLVE_ATTEMPT_H

#include "task/task.h"

/* Runs one method on the judge's problem, and returns the finished task with its evidence.

   A method that finds no optimum may not have said why. Then the same method is run on two
   auxiliary programs that always have one: the first yields a feasible point or Farkas
   multipliers, and the second an improving ray if there is any. If that settles nothing, or
   only with few digits, it is run without the loose bounds. */
task attempt(arena *mem, judge *j, const method *how, const settings *s, budget *b);

#endif
