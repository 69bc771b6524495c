#include "base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Twice the addresses that a thread takes for its stack, its heap and OpenBLAS's buffer. */
enum { THREAD_SPACE = 400 << 20 };

int parallel_threads(void)
{
    const char *asked = getenv("OMP_NUM_THREADS");
    long wanted = asked ? strtol(asked, NULL, 10) : 0;
    int available = wanted == 1 ? 1 : threads_available(THREAD_SPACE);
    return wanted >= 1 && wanted < available ? (int)wanted : available;
}

typedef struct {
    int count;
    atomic_int next;
    arena *const *own;
    arena_job *job;
    void *context;
} queue;

typedef struct {
    queue *jobs;
    char message[FAILURE_ROOM];
} worker;

static void *work(void *self)
{
    worker *w = self;
    queue *q = w->jobs;
    for (int k; !w->message[0] && (k = q->next++) < q->count;)
        arena_try(q->own[k], q->job, k, q->context, w->message);
    return NULL;
}

void parallel_each(int threads, int count, arena *const *own, arena_job *job, void *context)
{
    if (threads < 2 || count < 2) {
        for (int k = 0; k < count; k++)
            job(own[k], k, context);
        return;
    }
    queue jobs = {count, 0, own, job, context};
    if (threads > count) threads = count;
    if (threads > PARALLEL_MOST) threads = PARALLEL_MOST;
    worker workers[PARALLEL_MOST];
    void *arguments[PARALLEL_MOST];
    for (int k = 0; k < threads; k++) {
        workers[k] = (worker){&jobs};
        arguments[k] = &workers[k];
    }
    threads_run(threads, work, arguments);
    for (int k = 0; k < threads; k++)
        if (workers[k].message[0]) fail(own[0], "%s", workers[k].message);
}

typedef struct {
    int count, width;
    atomic_int next;
    range_job *job;
    const void *context;
} ranges;

static void *work_on_ranges(void *self)
{
    ranges *all = self;
    for (int k; (k = all->next++) <= (all->count - 1) / all->width;) {
        int first = k * all->width, left = all->count - first;
        all->job(all->context, first, first + (left < all->width ? left : all->width));
    }
    return NULL;
}

void parallel_ranges(int threads, int count, int grain, range_job *job, const void *context)
{
    if (threads < 2 || count <= grain) {
        job(context, 0, count);
        return;
    }
    if (threads > PARALLEL_MOST) threads = PARALLEL_MOST;
    ranges all = {count, ((count - 1) / grain / threads + 1) * grain, 0, job, context};
    void *arguments[PARALLEL_MOST];
    for (int k = 0; k < threads; k++)
        arguments[k] = &all;
    threads_run(threads, work_on_ranges, arguments);
}
