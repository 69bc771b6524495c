#include "platform/folders.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_make(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool exists = mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!exists) return false;
    }
    return access(path, W_OK) == 0;
}

folder *folder_open(const char *path)
{
    return (folder *)opendir(path);
}

const char *folder_next(folder *f)
{
    const struct dirent *entry = readdir((DIR *)f);
    return entry ? entry->d_name : NULL;
}

void folder_close(folder *f)
{
    if (f) closedir((DIR *)f);
}
