/* Variations on the two conversions of number_library.cpp. */
#include "base/number.h"

#include <string.h>

const char *number_parse_fortran(const char *first, const char *end, double *value)
{
    const char *letter = number_parse(first, end, value);
    if (!letter || letter == end || (*letter != 'd' && *letter != 'D')) return letter;

    char copy[LONGEST_FORTRAN + sizeof "D+"];
    size_t length = end - first < (int)sizeof copy ? (size_t)(end - first) : sizeof copy;
    if (letter - first > LONGEST_FORTRAN) return NULL;
    memcpy(copy, first, length);
    copy[letter - first] = 'e';
    size_t used = (size_t)(number_parse(copy, copy + length, value) - copy);
    return used <= LONGEST_FORTRAN ? first + used : NULL;
}

char *number_format(double x, char text[NUMBER_ROOM])
{
    *number_write(x, text) = '\0';
    return text;
}
