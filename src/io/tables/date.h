/* Dates and times as numbers, counted from the start of 1970 as R counts them. */
#ifndef IO_TABLES_DATE_H
#define IO_TABLES_DATE_H

#include <stdbool.h>

enum { DATE_DAY = 86400 }; /* seconds */

typedef struct {
    double seconds; /* NaN unless this is a real date, with its year in full */
    bool shaped;    /* like a date, possible or not */
    bool timed;     /* a time of day follows it */
    bool ambiguous; /* like 03/04/2020; with points, custom puts the day first */
} date;

/* Reads 2020-04-03, 3 Apr 2020, April 3, 2020 or 03/04/2020, which alone `month_first` affects,
   and then perhaps a time. A time with no zone is in UTC. */
date date_read(const char *text, bool month_first);

#endif
