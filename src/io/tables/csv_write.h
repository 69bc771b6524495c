/* Writing a table as CSV that any program, and a spreadsheet, reads safely. */
#ifndef IO_TABLES_CSV_WRITE_H
#define IO_TABLES_CSV_WRITE_H

#include "io/sink.h"

typedef struct {
    const char *name;
    const double *number;    /* NaN is written NA; or NULL, and then */
    const char *const *text; /* holds the cells */
} csv_column;

/* Numbers read back exactly. Text that a spreadsheet would run as a formula gets a leading
   apostrophe, and text that spells a missing value gets quotes. Does not commit the sink. */
void csv_write_table(sink *out, int rows, int width, const csv_column *column);

#endif
