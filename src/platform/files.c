/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _XOPEN_SOURCE 700    /* for realpath */
#define _FILE_OFFSET_BITS 64 /* so that a 32-bit system can tell the size of a large file */
/* NOLINTEND(bugprone-reserved-identifier) */
#include "platform/files.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= FILE_PATH_ROOM, "realpath may write PATH_MAX bytes");

file_status file_status_of(const char *path)
{
    struct stat s;
    if ((path ? stat(path, &s) : fstat(STDIN_FILENO, &s)) != 0)
        return (file_status){FILE_ABSENT};
    file_status status = {FILE_SPECIAL, (uint64_t)s.st_size, s.st_dev, s.st_ino};
    if (S_ISREG(s.st_mode)) status.kind = FILE_REGULAR;
    if (S_ISDIR(s.st_mode)) status.kind = FILE_FOLDER;
    return status;
}

int file_open(const char *path)
{
    return path ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
}

ptrdiff_t file_read(int descriptor, void *buffer, size_t size)
{
    return read(descriptor, buffer, size);
}

void file_close(int descriptor)
{
    close(descriptor);
}

const char *file_follow_links(const char *path, char room[FILE_PATH_ROOM])
{
    return realpath(path, room) ? room : path;
}

long file_draft_number(void)
{
    return (long)getpid();
}

int file_create_draft(const char *draft, const char *target)
{
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists && access(target, W_OK) != 0) return -1;
    return open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                exists ? old.st_mode & 0777 : 0666);
}

bool file_replace(const char *draft, const char *target)
{
    return rename(draft, target) == 0;
}
