#include "task/observer.h"

#include <string.h>

const detail *iteration_detail(const iteration *it, const char *name)
{
    for (const detail *d = it->details; d && d->name; d++)
        if (strcmp(d->name, name) == 0) return d;
    return NULL;
}
