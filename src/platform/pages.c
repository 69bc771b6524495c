#define _DEFAULT_SOURCE /* NOLINT: for madvise */
#include "platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

void pages_expect(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    enum { LARGE = 4 << 20 };
    if (size < LARGE) return;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), skip = page - (uintptr_t)memory % page;
    madvise((char *)memory + skip, size - skip, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}
