/* Which rows of a conflict are needed? A point that misses only row i shows that row i is. Move
   one variable until that row is met: if now just one other row is missed, it is needed too,
   and so on. Along a chain or a cycle of rows, one point thus answers for them all. */
#ifndef SENSITIVITY_ROTATION_H
#define SENSITIVITY_ROTATION_H

#include "methods/simplex/simplex.h"

/* s->z must meet every bound of s->p but that of row i. Marks that row in `needed`, with all
   that can be reached from it through rows not yet marked. */
void rotation_mark(const simplex *s, int i, bool *needed);

#endif
