/* OpenBLAS maps a large workspace for each thread that calls it. If the system refuses, as it
   does under `ulimit -v`, OpenBLAS asks again for ever, and it cannot safely be jumped out of.
   So the program ends there with one line and the code 2. This file is linked only with a
   static OpenBLAS, whose calls of mmap the linker can redirect. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for a wrapped function */
void *__real_mmap(void *at, size_t size, int access, int flags, int file, off_t offset);
void *__wrap_mmap(void *at, size_t size, int access, int flags, int file, off_t offset);

void *__wrap_mmap(void *at, size_t size, int access, int flags, int file, off_t offset)
{
    void *memory = __real_mmap(at, size, access, flags, file, offset);
    if (memory != MAP_FAILED) return memory;
    fflush(stdout);
    fputs("halfspace: out of memory for the workspace of OpenBLAS\n", stderr);
    _Exit(2);
}
/* NOLINTEND(bugprone-reserved-identifier) */
