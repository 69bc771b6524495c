/* Variations on the two conversions of number_library.cpp. */
#include "base/number.h"

#include <string.h>

#include "base/arena.h"

const char *number_parse_fortran(arena *mem, const char *first, const char *end, double *value)
{
    const char *letter = number_parse(first, end, value);
    if (!letter || letter == end || (*letter != 'd' && *letter != 'D')) return letter;

    size_t length = (size_t)(end - first);
    char *copy = memcpy(ROOM(mem, char, length), first, length);
    copy[letter - first] = 'e';
    return first + (number_parse(copy, copy + length, value) - copy);
}

char *number_format(double x, char text[NUMBER_ROOM])
{
    *number_write(x, text) = '\0';
    return text;
}
