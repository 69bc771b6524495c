/* What reading and replacing files need of the operating system. An open file is a descriptor,
   as zlib wants. A function that fails returns −1 or false, and errno says why. */
#ifndef PLATFORM_FILES_H
#define PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    enum { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } kind;
    uint64_t size;
    uint64_t device, number; /* together, the same for every name of one file */
} file_status;

/* In these two, a NULL path is standard input, which closing the descriptor leaves open. */
file_status file_status_of(const char *path);
int file_open(const char *path);

/* The count of bytes read, which is 0 only at the end. */
ptrdiff_t file_read(int descriptor, void *buffer, size_t size);
void file_close(int descriptor);

enum { FILE_PATH_ROOM = 4096 };

/* The path with its links followed, in `room`; or the path itself if it leads to no file. */
const char *file_follow_links(const char *path, char room[FILE_PATH_ROOM]);

/* A number for a draft's name, which no other running process has. */
long file_draft_number(void);

/* Creates and opens a draft with the permissions of `target`, if there is one. Fails if the
   draft exists, or if the target may not be written. */
int file_create_draft(const char *draft, const char *target);

/* Gives the draft the target's name in one step, so that one or the other is always there. */
bool file_replace(const char *draft, const char *target);

#endif
