/* CHOLMOD's loops are compiled for OpenMP, and enter it by this call. Even a team of one costs
   libgomp an allocation and a system call, which is more than most of those loops. So where
   the program is linked statically, the linker sends the call here, to run the loop directly.
 */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __wrap_GOMP_parallel(void (*loop)(void *), void *data, unsigned threads, unsigned flags);

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __wrap_GOMP_parallel(void (*loop)(void *), void *data, unsigned threads, unsigned flags)
{
    (void)threads;
    (void)flags;
    loop(data);
}
