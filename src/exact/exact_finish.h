/* The last resort of `auto`, where floating point has left a linear program in doubt. */
#ifndef EXACT_EXACT_FINISH_H
#define EXACT_EXACT_FINISH_H

#include "task/task.h"

/* If the task has no proof, or one with more error than rounding explains, pivots on from its
   basis in fractions. The answer is rounded, and replaces the task's evidence if the judge
   accepts it. The work is limited, and the pivots count as inner iterations. */
void exact_finish(task *t);

#endif
