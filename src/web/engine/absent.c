/* WebAssembly has no threads to disable, and no METIS. */
#include "linalg/ldl_order.h"
#include "linalg/threads.h"

int blas_threads_disable(void)
{
    return 1;
}

bool order_by_dissection(const matrix *upper, ldl_plan *plan)
{
    (void)upper;
    (void)plan;
    return false;
}
