/* What a process can learn about itself. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

bool stream_is_terminal(FILE *stream);

/* The processor time of all the child processes that have ended. */
double process_children_seconds(void);

/* The absolute path of `relative`, which starts from the folder that holds this program. False
   if nothing is there. */
bool process_find_beside(const char *relative, char found[static FILENAME_MAX]);

#endif
