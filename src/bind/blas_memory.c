/* OpenBLAS maps a large buffer for each thread that calls it. If the system refuses, as it does
   under `ulimit -v`, OpenBLAS asks again for ever, and it cannot safely be jumped out of. So
   the process, ours or a stock interpreter, ends there with one line and the code 2. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { BUFFER = 128 << 20 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for a wrapped function */
void *__real_mmap(void *at, size_t size, int access, int flags, int file, off_t offset);
void *__wrap_mmap(void *at, size_t size, int access, int flags, int file, off_t offset);

/* The linker sends a static OpenBLAS here. `exit` would wait for its threads. */
void *__wrap_mmap(void *at, size_t size, int access, int flags, int file, off_t offset)
{
    void *memory = __real_mmap(at, size, access, flags, file, offset);
    if (memory != MAP_FAILED) return memory;
    fflush(stdout);
    fputs("halfspace: out of memory for the workspace of OpenBLAS\n", stderr);
    _Exit(2);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* A shared OpenBLAS is beyond the linker's reach, but the loader sends it here for its buffers.
   Each thread first makes sure that there is room for one. A static one overrides this. */
__attribute__((weak, visibility("default"))) void *blas_memory_alloc(int position);

void *blas_memory_alloc(int position)
{
    static _Thread_local void *(*allocate)(int);
    if (!allocate) {
        allocate = (void *(*)(int))dlsym(RTLD_NEXT, "blas_memory_alloc");
        munmap(mmap(NULL, BUFFER, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), BUFFER);
    }
    return allocate(position);
}
