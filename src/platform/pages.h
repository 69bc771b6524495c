#ifndef PLATFORM_PAGES_H
#define PLATFORM_PAGES_H

#include <stddef.h>

/* Says that new memory is about to be filled. If there is much, the system may then supply it
   in large pages, which saves a page fault for every 512 doubles. */
void pages_expect(void *memory, size_t size);

#endif
