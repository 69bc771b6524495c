/* The text of a table's file, as UTF-8. The encoding is stated, never guessed. */
#ifndef IO_TABLES_CSV_TEXT_H
#define IO_TABLES_CSV_TEXT_H

#include "io/source.h"

typedef struct csv_text csv_text;

/* `encoding` is a name that iconv knows, or NULL for UTF-8. */
csv_text *csv_text_open(arena *mem, source *from, const char *encoding);

/* The next two megabytes or so, valid until the next call; *length is 0 at the end. Fails on
   bytes that are not in the encoding. */
char *csv_text_next(csv_text *t, size_t *length);

#endif
