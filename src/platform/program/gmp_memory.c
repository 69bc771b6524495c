/* GMP aborts when it cannot have memory, and cannot safely be jumped out of. So the program
   ends there with one line and the code 2. */
#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>

static void *or_exit(void *memory)
{
    if (memory) return memory;
    fputs("halfspace: out of memory for the digits of exact fractions\n", stderr);
    exit(2);
}

static void *allocate(size_t size)
{
    return or_exit(malloc(size));
}

static void *reallocate(void *old, size_t old_size, size_t size)
{
    (void)old_size;
    return or_exit(realloc(old, size));
}

__attribute__((constructor)) static void set_gmp_allocators(void)
{
    mp_set_memory_functions(allocate, reallocate, NULL);
}
