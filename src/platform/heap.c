/* Asks for the heap in large pages. A small solve otherwise spends a fifth of its time in page
   faults: it touches a few megabytes, four kilobytes at a time, and gives them back as it goes.
 */
#include <malloc.h>
#include <stdlib.h>

#include "platform/pages.h"

/* The heap grows by this much, and holds the blocks that are too small to have pages to
   themselves. */
enum { RESERVE = 32 << 20, OWN_PAGES = 4 << 20 };

__attribute__((constructor)) static void reserve_heap(void)
{
#ifdef M_TOP_PAD
    mallopt(M_TOP_PAD, RESERVE);
    mallopt(M_MMAP_THRESHOLD, OWN_PAGES);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVE);
    void *start = malloc(OWN_PAGES / 2);
    if (start)
        pages_expect(start, RESERVE);
    else
        mallopt(M_TOP_PAD, 0); /* or, under so low a limit, the heap could never grow */
    free(start);
#endif
}
