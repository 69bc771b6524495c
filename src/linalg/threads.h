/* The threads of OpenBLAS. They would make sums depend on the number of cores, and at our sizes
   they cost more time than they save. */
#ifndef LINALG_THREADS_H
#define LINALG_THREADS_H

#include <stdbool.h>

/* Makes it work on the thread that calls it, and returns how many it had. The setting is the
   whole process's. */
int blas_threads_disable(void);
void blas_threads_restore(int before);

/* Has OpenBLAS take one thread's workspace now, and keep it. False if there is no room; left to
   itself, OpenBLAS would ask for that room for ever. */
bool blas_reserve_workspace(void);

#endif
