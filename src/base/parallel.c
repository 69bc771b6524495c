#include "base/parallel.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* Twice the addresses that a thread takes for its stack, its heap and OpenBLAS's buffer. */
enum { THREAD_SPACE = 400 << 20 };

int parallel_threads(void)
{
    const char *asked = getenv("OMP_NUM_THREADS");
    long most = asked ? strtol(asked, NULL, 10) : 0, cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (most < 1 || most > PARALLEL_MOST) most = PARALLEL_MOST;
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur / THREAD_SPACE < (rlim_t)cores)
        cores = (long)(space.rlim_cur / THREAD_SPACE);
    return (int)(cores < 1 ? 1 : cores < most ? cores : most);
}

typedef struct {
    int count;
    atomic_int next;
    arena *const *own;
    void (*job)(arena *, int, void *);
    void *context;
} queue;

typedef struct {
    queue *jobs;
    pthread_t thread;
    jmp_buf escape;
    char message[256];
} worker;

static void give_up(void *self, const char *message)
{
    worker *w = self;
    snprintf(w->message, sizeof w->message, "%s", message);
    longjmp(w->escape, 1);
}

static void *work(void *self)
{
    worker *w = self;
    queue *q = w->jobs;
    if (setjmp(w->escape)) return NULL;
    for (int k; (k = q->next++) < q->count;)
        q->job(arena_branch(q->own[k], give_up, w), k, q->context);
    return NULL;
}

void parallel_each(int threads, int count, arena *const *own, void (*job)(arena *, int, void *),
                   void *context)
{
    if (threads < 2 || count < 2) {
        for (int k = 0; k < count; k++)
            job(own[k], k, context);
        return;
    }
    queue jobs = {count, 0, own, job, context};
    worker workers[PARALLEL_MOST] = {{&jobs}};
    int started =
        1; /* this thread is the first; if no other can be had, it does all the work */
    for (; started < threads && started < count && started < PARALLEL_MOST; started++) {
        workers[started].jobs = &jobs;
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started])) break;
    }
    work(&workers[0]);
    for (int k = 1; k < started; k++)
        pthread_join(workers[k].thread, NULL);
    for (int k = 0; k < started; k++)
        if (workers[k].message[0]) fail(own[0], "%s", workers[k].message);
}
