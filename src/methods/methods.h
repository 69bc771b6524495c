/* The methods for linear and quadratic programs. Each is one file here, and one row of the
   table in solve/solve.c. */
#ifndef METHODS_METHODS_H
#define METHODS_METHODS_H

#include "task/task.h"

extern const method primal_simplex_method;
extern const method dual_simplex_method;
extern const method primal_dual_method;
extern const method ellipsoid_method;
extern const method karmarkar_method;
extern const method log_barrier_method;
extern const method interior_point_method;
extern const method augmented_lagrangian_method;

#endif
