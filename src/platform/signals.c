#include "platform/signals.h"

#include <signal.h>

typedef union {
    signal_state opaque;
    struct sigaction action;
    sigset_t mask;
} record;
_Static_assert(sizeof(record) == sizeof(signal_state), "signal_state is too small");

signal_state interrupt_catch(void (*handler)(int), int flags)
{
    record before = {0};
    sigaction(SIGINT, NULL, &before.action);
    struct sigaction wanted = {.sa_handler = handler};
    if (flags & CATCH_ONCE) wanted.sa_flags |= (int)SA_RESETHAND;
    if (flags & CATCH_BACKGROUND) wanted.sa_flags |= SA_RESTART;
    if (!(flags & CATCH_BACKGROUND) || before.action.sa_handler != SIG_IGN)
        sigaction(SIGINT, &wanted, NULL);
    return before.opaque;
}

void interrupt_restore(const signal_state *before)
{
    sigaction(SIGINT, &(record){*before}.action, NULL);
}

signal_state signals_block(void)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t k = 0; k < sizeof fatal / sizeof *fatal; k++)
        sigaddset(&blocked, fatal[k]);
    record before = {0};
    pthread_sigmask(SIG_BLOCK, &blocked, &before.mask);
    return before.opaque;
}

void signals_unblock(const signal_state *before)
{
    pthread_sigmask(SIG_SETMASK, &(record){*before}.mask, NULL);
}
