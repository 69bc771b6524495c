/* The two conversions that C's library does slowly and by the locale. fast_float reads and
   std::to_chars writes. Neither allocates or throws, so nothing of C++ starts with the program.
 */
#include <cfloat>
#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>

extern "C" {
#include "base/number.h"
}

/* fast_float takes "inf" and "nan" but no plus sign, so the sign is read here. Inlining all
   of it, as `flatten` does, makes short numbers quicker. */
__attribute__((flatten)) const char *number_parse(const char *first, const char *end,
                                                  double *value)
{
    if (first == end) return nullptr;
    const char *digits = first + (*first == '-' || *first == '+');
    if (digits == end || *digits < '.' || *digits > '9') return nullptr;
    auto read = fast_float::from_chars(first + (*first == '+'), end, *value);
    return read.ec == std::errc::invalid_argument ? nullptr : read.ptr;
}

/* The text is that of printf's %.15g, %.16g or %.17g, whichever first reads back. The shortest
   form is quicker to find, and is the same except from 1e15 up, where %g chooses its layout by
   the count of digits, and at small powers of two, where it need not be the nearest of its
   length. */
char *number_write(double x, char text[NUMBER_ROOM])
{
    using std::chars_format;
    char *limit = text + NUMBER_ROOM, *end = text;
    double size = std::fabs(x), back = NAN;
    int exponent = 0;
    if (size == 0 || (size >= 1e-4 && size < 1e15))
        return std::to_chars(text, limit, x, chars_format::fixed).ptr;
    if (size < DBL_MIN || (size < 1 && std::frexp(size, &exponent) != 0.5))
        return std::to_chars(text, limit, x, chars_format::scientific).ptr;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && back != x; digits++) {
        end = std::to_chars(text, limit, x, chars_format::general, digits).ptr;
        number_parse(text, end, &back);
    }
    return end;
}
