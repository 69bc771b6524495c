#include "base/parallel.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* Twice the addresses that a thread takes for its stack, its heap and OpenBLAS's buffer. */
enum { THREAD_SPACE = 400 << 20 };

int parallel_threads(void)
{
    const char *asked = getenv("OMP_NUM_THREADS");
    long wanted = asked ? strtol(asked, NULL, 10) : 0;
    int available = threads_available(THREAD_SPACE);
    return wanted >= 1 && wanted < available ? (int)wanted : available;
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
