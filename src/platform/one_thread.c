/* Keeps OpenBLAS and CHOLMOD to one thread, so that no result depends on the number of cores.

   Asking OpenBLAS from `main` is too late. While it is being loaded it starts a thread for
   every core that the process may use, and each spins for a tenth of a second: longer than most
   solves. So the process holds itself to one core until the libraries are loaded. */
#define _GNU_SOURCE
#include <cblas.h>
#include <sched.h>

static cpu_set_t allowed; /* written once, before there are threads */

static void hold_to_one_core(void)
{
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(here, &one);
    sched_setaffinity(0, sizeof one, &one);
}

/* The loader calls this before it initialises any library, and `release` after them all. */
__attribute__((section(".preinit_array"), used)) static void (*hold)(void) = hold_to_one_core;

__attribute__((constructor)) static void release(void)
{
    sched_setaffinity(0, sizeof allowed, &allowed);
    openblas_set_num_threads(1);
}

/* CHOLMOD's loops are compiled for OpenMP, and enter it by this call. Even a team of one costs
   an allocation and a system call, which is more than most of those loops. */
void GOMP_parallel(void (*loop)(void *), void *data, unsigned threads, unsigned flags);

void GOMP_parallel(void (*loop)(void *), void *data, unsigned threads, unsigned flags)
{
    (void)threads;
    (void)flags;
    loop(data);
}
