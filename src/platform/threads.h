#ifndef PLATFORM_THREADS_H
#define PLATFORM_THREADS_H

#include <stddef.h>

enum { THREADS_MOST = 8 };

/* From 1 to THREADS_MOST: one for each core, or fewer if a limit on the address space does not
   allow `bytes_each` for all of them. */
int threads_available(size_t bytes_each);

/* Calls work(arguments[k]) for each k < count, each on a thread of its own, and waits for them.
   The first runs on this thread. The others are skipped if the system has no thread to give. */
void threads_run(int count, void *(*work)(void *), void *const *arguments);

#endif
