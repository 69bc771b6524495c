#define _DARWIN_C_SOURCE /* NOLINT: for _SC_NPROCESSORS_ONLN */
#include "platform/threads.h"

#include <assert.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

int threads_available(size_t bytes_each)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur / bytes_each < (rlim_t)count)
        count = (long)(space.rlim_cur / bytes_each);
    return count < 1 ? 1 : count < THREADS_MOST ? (int)count : THREADS_MOST;
}

void threads_run(int count, void *(*work)(void *), void *const *arguments)
{
    assert(count >= 1 && count <= THREADS_MOST);
    pthread_t threads[THREADS_MOST];
    int started = 1;
    while (started < count &&
           !pthread_create(&threads[started], NULL, work, arguments[started]))
        started++;
    work(arguments[0]);
    for (int k = 1; k < started; k++)
        pthread_join(threads[k], NULL);
}
