/* Catching Ctrl-C, and postponing the signals that would end the process. */
#ifndef PLATFORM_SIGNALS_H
#define PLATFORM_SIGNALS_H

#include <stddef.h>

/* Storage for the system's record of a handler, or of a set of signals. */
typedef struct {
    _Alignas(max_align_t) unsigned char bytes[256];
} signal_state;

/* Flags for `interrupt_catch`. */
enum {
    CATCH_ONCE = 1,      /* a second Ctrl-C ends the process */
    CATCH_BACKGROUND = 2 /* reads and writes carry on, and an ignored Ctrl-C stays ignored */
};

/* Has Ctrl-C call `handler`, and returns what `interrupt_restore` needs to undo that. */
signal_state interrupt_catch(void (*handler)(int), int flags);
void interrupt_restore(const signal_state *before);

/* Signals that would end the process wait from the first call until the second. */
signal_state signals_block(void);
void signals_unblock(const signal_state *before);

#endif
