#include "linalg/threads.h"

#include <cblas.h>
#include <stdlib.h>

/* Declared here because some cblas.h are not OpenBLAS's. */
/* NOLINTBEGIN(readability-redundant-declaration) */
int openblas_get_num_threads(void);
void openblas_set_num_threads(int num_threads);
/* NOLINTEND(readability-redundant-declaration) */

int blas_threads_disable(void)
{
    int before = openblas_get_num_threads();
    if (before != 1) openblas_set_num_threads(1);
    return before;
}

void blas_threads_restore(int before)
{
    if (before != 1) openblas_set_num_threads(before);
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
