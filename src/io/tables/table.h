/* A table as it is read: numbers go straight into packed columns, and all else is set aside as
   text. Nothing in a cell is an error here, since its column may never be used. */
#ifndef IO_TABLES_TABLE_H
#define IO_TABLES_TABLE_H

#include "io/tables/cell.h"
#include "io/tables/csv_rows.h"
#include "io/tables/csv_text.h"

enum { TABLE_MOST_ROWS = 50000000, TABLE_MOST_CELLS = 250000000, TABLE_MOST_COLUMNS = 10000 };

typedef struct {
    arena *mem;          /* of this column alone, so that it can be freed once copied */
    double *value;       /* NaN for a word or a missing value */
    unsigned char *kind; /* a cell_kind for each row */
    bool verbatim;       /* set by the caller to keep even numbers as words */

    char *words; /* for each NaN in turn, its text and a zero byte; see table_settle_labels */
    size_t words_length, words_room;

    int count[CELL_KINDS];
    bool quoted[CELL_KINDS], bare[CELL_KINDS]; /* whether any had quotes, and any had none */
    struct {
        int row;
        const char *text;
    } first[CELL_KINDS];

    const char *doubt; /* why the numbers cannot be trusted, or NULL */
    int doubt_row;
    const char *lost_label; /* the first spelling of a missing value that may be a label */
} table_column;

/* Each row is on the line after the last, except those that have one of these. */
typedef struct {
    int row, line;
} table_jump;

typedef struct {
    arena *mem;
    const char *name;
    int rows, room, width;
    table_column *column;

    /* Set by the caller. */
    int first_line;             /* rows that start above it are passed over */
    const char *const *missing; /* further spellings of a missing value, then NULL */

    table_jump *jump;
    int jumps, jump_room;

    struct {
        int line, cells; /* of the first; 0 if there are none */
    } footnotes;
} table;

table *table_new(arena *mem, const char *name, int width);

/* A csv_dialect's `on_row`. Fails on a ragged row, and past the limits. */
void table_add_row(void *self, const csv_row *row);

/* The line that a row was on. The second needs only the jumps, of which there must be one. */
int table_line(const table *t, int row);
int table_line_among(const table_jump *jump, int jumps, int row);

void table_drop_last_row(table *t);

/* Where in c->words the word starts whose zero byte is just before `end`. */
size_t table_word_before(const table_column *c, size_t end);

/* ---- table_read.c */

typedef struct {
    const char *name; /* of the file, for messages */
    char delimiter;
    int line;              /* on which the text starts */
    int first_line, width; /* these two and `missing` are as in a table */
    const char *const *missing;
    const bool *verbatim; /* for each column */
} table_layout;

/* A new table with the rows of `text`, which is what remains of the file's current block, and
   of all its later blocks. */
table *table_read(arena *mem, csv_text *file, char *text, size_t length, table_layout layout);

/* ---- table_notes.c */

/* Whether a row could start footnotes or continue them. It is one only if no data follow. */
bool table_is_footnote(const table *t, const csv_row *row, bool fits);

/* Removes footnotes that passed for rows, because a spreadsheet gave them empty cells. */
void table_drop_footnotes(table *t);

/* ---- table_settle.c: what can be told only from the whole table. */

/* Decides what 1,234 and 1.234 mean in each column, or sets its `doubt`. `decimal` is the mark
   that the user stated, or 0. */
void table_settle_marks(table *t, char decimal, char delimiter);

/* Until this call, a missing value such as "NA" in quotes keeps its text. It becomes a word if
   its column is text and the file's quotes mark text; every other missing value has no text. */
void table_settle_labels(table *t);

/* ---- table_summary.c */

/* Removes last rows that hold the sums or the means of those above, and says how many. Fails on
   totals that stand elsewhere. */
int table_drop_summaries(table *t);

/* Whether the last row has a label such as Total, which no other row has. */
bool table_ends_in_label(const table *t);

#endif
