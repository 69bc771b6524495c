/* As it starts, OpenBLAS creates a thread for each core, and each spins for a tenth of a
   second, which is longer than most solves. It creates none if OPENBLAS_NUM_THREADS is 1. So
   the program sets that variable before a statically linked OpenBLAS starts. A shared OpenBLAS
   has started already; that costs time, but changes no result. */
#ifndef PLATFORM_PROGRAM_BLAS_START_H
#define PLATFORM_PROGRAM_BLAS_START_H

/* Gives the variable back the user's value, which scripts and child processes should see. */
void blas_start_restore_environment(void);

#endif
