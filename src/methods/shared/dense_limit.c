#include "methods/shared/dense_limit.h"

bool dense_admits(const task *t, const char *what, long count, int most)
{
    if (count > most && t->budget->iterations == 0)
        fail(t->mem,
             "the %s method is dense and takes at most %d %s, but this program has %ld; "
             "use interior-point or dual-simplex",
             t->method, most, what, count);
    return count <= most;
}
