#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

/* Elapsed seconds from an arbitrary origin. Never goes backwards. */
double clock_seconds(void);

#endif
