/* The threads of OpenBLAS, and those that CHOLMOD starts through OpenMP. They would make sums
   depend on the number of cores, and at our sizes they cost more time than they save. */
#ifndef LINALG_THREADS_H
#define LINALG_THREADS_H

#include <stdbool.h>

typedef struct {
    int blas_threads, openmp_levels;
} library_threads;

/* Makes both libraries work on the thread that calls them, and returns their earlier settings.
   OpenBLAS's setting is the whole process's; OpenMP's may be only this thread's. */
library_threads library_threads_disable(void);
void library_threads_restore(library_threads before);

/* Has OpenBLAS take one thread's workspace now, and keep it. False if there is no room; left to
   itself, OpenBLAS would ask for that room for ever. */
bool blas_reserve_workspace(void);

#endif
