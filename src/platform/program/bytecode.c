#include "platform/program/bytecode.h"

#include <stdbool.h>
#include <string.h>

enum { BLOCK = 8192 };

static bool continues_with(FILE *file, const char *bytes, size_t count)
{
    char block[BLOCK];
    return count <= BLOCK && fread(block, 1, count, file) == count &&
           memcmp(block, bytes, count) == 0;
}

static bool was_compiled_from(FILE *saved, const char *path)
{
    FILE *source = fopen(path, "rb");
    if (!source) return false;
    bool same = continues_with(saved, path, strlen(path) + 1);
    char block[BLOCK];
    while (same && !feof(source) && !ferror(source))
        same = continues_with(saved, block, fread(block, 1, BLOCK, source));
    same = same && !ferror(source) && continues_with(saved, "", 1);
    fclose(source);
    return same;
}

FILE *bytecode_open(const char *saved, const char *source)
{
    FILE *file = fopen(saved, "rb");
    if (!file || was_compiled_from(file, source)) return file;
    fclose(file);
    return NULL;
}
