/* Doubles from decimal text and back, exactly, whatever the locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

struct arena; /* arena.h is not C++, and number_library.cpp includes this */

/* Reads the longest number that starts at `first` and stops by `end`: an optional sign, digits
   with an optional point, and an optional exponent. Returns the place after it, or NULL if
   there is none. Blanks, hexadecimal, "inf" and "nan" are not numbers. The value is the nearest
   double, and ±INFINITY on overflow. */
const char *number_parse(const char *first, const char *end, double *value);

/* The same, but the exponent may also be written with Fortran's D, as in 1.5D+03. If it is, the
   text up to `end` is copied into `mem`. */
const char *number_parse_fortran(struct arena *mem, const char *first, const char *end,
                                 double *value);

enum { NUMBER_ROOM = 32 };

/* Writes finite x, rounded to the fewest digits that read back as x, and returns the end. */
char *number_write(double x, char text[NUMBER_ROOM]);

/* The same, with a zero byte after it; returns `text`. */
char *number_format(double x, char text[NUMBER_ROOM]);

#endif
