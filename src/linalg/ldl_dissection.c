/* METIS finds the order, and CHOLMOD counts its cost. That may have been built without METIS.
 */
#include <cholmod.h>
#include <string.h>

#include "linalg/ldl_order.h"

/* Nested dissection is tried if a factorisation takes this many flops for each entry of the
   matrix. It then costs about as much as three of them. */
static const double DISSECTION_FLOPS = 8e3;

bool order_by_dissection(const matrix *upper, ldl_plan *plan)
{
    if (plan->flops <= DISSECTION_FLOPS * (double)matrix_entries(upper)) return false;
    size_t n = (size_t)upper->n;
    cholmod_sparse pattern = {n,          n,          matrix_entries(upper), upper->start,
                              upper->row, .stype = 1, .packed = true};
    cholmod_common common;
    cholmod_start(&common);
    common.print = 0;
    common.supernodal = CHOLMOD_SIMPLICIAL;
    common.nmethods = 1;
    common.method[0].ordering = CHOLMOD_METIS;
    cholmod_factor *L = cholmod_analyze(&pattern, &common);
    bool better = L && common.fl < plan->flops;
    if (better) memcpy(plan->order, L->Perm, n * sizeof *plan->order);
    cholmod_free_factor(&L, &common);
    cholmod_finish(&common);
    return better;
}
