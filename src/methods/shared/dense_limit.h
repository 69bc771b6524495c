/* The limit on size for the ellipsoid method and Karmarkar's, which keep dense matrices. */
#ifndef METHODS_SHARED_DENSE_LIMIT_H
#define METHODS_SHARED_DENSE_LIMIT_H

#include "task/task.h"

/* The most rows, and the most columns. A square matrix of this order takes 18 MB. */
enum { DENSE_MOST = 1500 };

/* True if count ≤ most. Otherwise fails, naming `what` was counted. But a run that has taken
   iterations has its own answer to give, so for its auxiliary problems this is just false. */
bool dense_admits(const task *t, const char *what, long count, int most);

#endif
