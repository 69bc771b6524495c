#define _DEFAULT_SOURCE /* NOLINT: for madvise */
#include "platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>

void pages_expect(void *memory, size_t size)
{
    enum { PAGE = 4096, LARGE = 4 << 20 };
    size_t skip = PAGE - (uintptr_t)memory % PAGE;
#ifdef MADV_HUGEPAGE
    if (size >= LARGE) madvise((char *)memory + skip, size - skip, MADV_HUGEPAGE);
#endif
}
