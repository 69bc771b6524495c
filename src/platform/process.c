#define _DEFAULT_SOURCE /* NOLINT: for realpath */
#include "platform/process.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

_Static_assert(FILENAME_MAX >= PATH_MAX, "realpath needs PATH_MAX bytes");

bool stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

double process_children_seconds(void)
{
    struct rusage used = {0};
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

/* POSIX has no way to ask. */
static bool find_program(char path[static PATH_MAX])
{
#ifdef __APPLE__
    char started[PATH_MAX];
    return _NSGetExecutablePath(started, &(uint32_t){PATH_MAX}) == 0 && realpath(started, path);
#elif defined(__linux__)
    return realpath((const char *)getauxval(AT_EXECFN), path); /* NOLINT: it is a pointer */
#else
    return realpath("/proc/curproc/file", path);
#endif
}

bool process_find_beside(const char *relative, char found[static FILENAME_MAX])
{
    char path[PATH_MAX];
    if (!find_program(path)) return false;
    char *name = strrchr(path, '/') + 1;
    int room = (int)(path + sizeof path - name);
    return snprintf(name, (size_t)room, "%s", relative) < room && realpath(path, found);
}
