#include "model/names.h"

#include <string.h>

enum { BLOCK = 4096, MOST_DIGITS = 10 };

static char *write_number(char *text, int number)
{
    char *end = text + 1;
    for (int rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > text; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

const char *name_numbered(name_pool *pool, const char *stem, const char *pattern, int number)
{
    size_t most = strlen(stem) + strlen(pattern) + MOST_DIGITS;
    if (most > pool->left) {
        pool->left = most + BLOCK;
        pool->next = ROOM(pool->mem, char, pool->left);
    }
    char *name = pool->next, *end = stpcpy(name, stem);
    for (; *pattern; pattern++) {
        if (*pattern == '#')
            end = write_number(end, number);
        else
            *end++ = *pattern;
    }
    *end++ = '\0';
    pool->left -= (size_t)(end - name);
    pool->next = end;
    return name;
}
