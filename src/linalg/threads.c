#include "linalg/threads.h"

#include <cblas.h>
#include <stdlib.h>

/* Declared here because only some compilers bring omp.h, and some cblas.h are not OpenBLAS's.
 */
int omp_get_max_active_levels(void);
void omp_set_max_active_levels(int levels);
/* NOLINTBEGIN(readability-redundant-declaration) */
int openblas_get_num_threads(void);
void openblas_set_num_threads(int num_threads);
/* NOLINTEND(readability-redundant-declaration) */

library_threads library_threads_disable(void)
{
    library_threads before = {openblas_get_num_threads(), omp_get_max_active_levels()};
    if (before.blas_threads != 1) openblas_set_num_threads(1);
    omp_set_max_active_levels(0); /* CHOLMOD asks for four threads, however few the cores */
    return before;
}

void library_threads_restore(library_threads before)
{
    if (before.blas_threads != 1) openblas_set_num_threads(before.blas_threads);
    omp_set_max_active_levels(before.openmp_levels);
}

bool blas_reserve_workspace(void)
{
    enum { WORKSPACE = 129 << 20 };
    void *volatile room = malloc(WORKSPACE); /* volatile, or the compiler assumes success */
    if (!room) return false;
    free(room);
    double one = 1, x = 1; /* a triangular solve takes the workspace, whatever its size */
    cblas_dtrsv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, 1, &one, 1, &x, 1);
    return true;
}
