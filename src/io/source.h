/* The bytes of a file, plain or gzipped: its contents tell which, not its name. */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "base/arena.h"

/* The most that a file may hold once unpacked. It keeps every count of lines in an int. */
#define SOURCE_MOST_BYTES ((size_t)2000 * 1000 * 1000)

/* Real data seldom pack even fifty times smaller. A small file that unpacks to far more is
   refused early, before it has taken the memory. */
enum { SOURCE_MOST_GROWTH = 200, SOURCE_ANY_GROWTH_UP_TO = 50 * 1000 * 1000 };

typedef struct source source;

/* "-" is standard input. The file is closed when the arena is freed. */
source *source_open(arena *mem, const char *path);

/* The path, or "standard input": what messages call it. */
const char *source_name(const source *s);

/* Fills the buffer, and returns less than `size` only at the end. Fails on a read error, on
   gzip data that are cut short, damaged or followed by other bytes, on any other kind of packed
   file, and past the limits. */
size_t source_read(source *s, char *buffer, size_t size);

#endif
