/* Making and listing folders. A function that fails leaves the reason in errno. */
#ifndef PLATFORM_FOLDERS_H
#define PLATFORM_FOLDERS_H

#include <stdbool.h>

/* Makes the folder and any that are missing above it, and says whether it can be written in.
   `path` must end in a slash. It is changed during the call. */
bool folder_make(char *path);

typedef struct folder folder;

/* NULL on failure. */
folder *folder_open(const char *path);

/* The next name, in no particular order, or NULL after the last. */
const char *folder_next(folder *f);

/* Accepts NULL. */
void folder_close(folder *f);

#endif
