#include "io/tables/csv_rows.h"

#include <csv.h>
#include <string.h>

enum { SLICE = 1 << 16 };

struct csv_rows {
    arena *mem;
    csv_dialect dialect;
    struct csv_parser parser;
    csv_row row;
    size_t text_room;
    int start_room;
    int line;       /* that the parser has reached */
    bool after_cr;  /* so a line feed now ends no further line */
    bool quotes;    /* have been seen, so cells may hold line ends */
    bool in_quotes; /* the cell that the parser is in began with a quote */
    bool fresh;     /* the parser stands at the start of a line and of a row */
};

static void free_parser(void *held)
{
    csv_free(&((csv_rows *)held)->parser);
}

static int line_ends(const char *text, size_t length)
{
    int count = 0;
    for (size_t k = 0; k < length; k++)
        count += text[k] == '\r' || (text[k] == '\n' && (k == 0 || text[k - 1] != '\r'));
    return count;
}

/* Removes blanks, control characters and no-break spaces from both ends. */
static const char *trim(const char *first, size_t *length)
{
    const unsigned char *at = (const unsigned char *)first, *end = at + *length;
    while (at < end && (*at <= ' ' || (*at == 0xC2 && end - at > 1 && at[1] == 0xA0)))
        at += *at <= ' ' ? 1 : 2;
    while (at < end && (end[-1] <= ' ' || (end[-1] == 0xA0 && end - at > 1 && end[-2] == 0xC2)))
        end -= end[-1] <= ' ' ? 1 : 2;
    *length = (size_t)(end - at);
    return (const char *)at;
}

static _Noreturn void too_long(arena *mem, const char *name, int line, bool quotes)
{
    fail(mem, "%s, line %d: the row is longer than %d bytes; %s", name, line, CSV_LONGEST_ROW,
         quotes ? "is a quote left open?" : "give each observation a line of its own");
}

static void check_length(const csv_rows *r, size_t more)
{
    if ((size_t)r->row.start[r->row.count] + more > CSV_LONGEST_ROW && !r->dialect.trial)
        too_long(r->mem, r->dialect.name, r->row.line, r->quotes);
}

void csv_check_lines(arena *mem, const char *name, const char *text, size_t length)
{
    for (size_t start = 0, end = 0; length - start > CSV_LONGEST_ROW; start = end) {
        end = start + CSV_LONGEST_ROW + 1; /* and back to the last line end within reach */
        while (end > start && text[end - 1] != '\n' && text[end - 1] != '\r')
            end--;
        if (end == start) too_long(mem, name, 1 + line_ends(text, start), false);
    }
}

static void add_cell(csv_rows *r, const char *text, size_t length, bool quoted)
{
    csv_row *row = &r->row;
    check_length(r, length);
    text = trim(text, &length);

    size_t at = (size_t)row->start[row->count];
    RESERVE(r->mem, row->text, r->text_room, at + length + 1);
    if (row->count + 2 > r->start_room) {
        RESERVE(r->mem, row->start, r->start_room, row->count + 2);
        RESIZE(r->mem, row->quoted, r->start_room);
    }
    row->quoted[row->count] = quoted;
    memcpy(row->text + at, text, length);
    row->text[at + length] = '\0';
    row->start[++row->count] = (int)(at + length + 1);
}

/* `cell` is NULL if it is empty and has no quotes. */
static void end_cell(void *cell, size_t length, void *context)
{
    csv_rows *r = context;
    r->after_cr = false;
    if (cell && r->quotes) r->line += line_ends(cell, length);
    if (cell || r->dialect.delimiter != ' ')
        add_cell(r, cell ? cell : "", length, r->in_quotes);
    r->in_quotes = false;
}

static void end_row(int terminator, void *context)
{
    csv_rows *r = context;
    bool empty = r->row.start[r->row.count] == r->row.count;
    if (!empty) r->dialect.on_row(r->dialect.context, &r->row);
    r->line += !(terminator == '\n' && r->after_cr);
    r->after_cr = terminator == '\r';
    r->fresh = terminator == '\n';
    r->row.line = r->line;
    r->row.count = 0;
}

static unsigned char options(bool strict)
{
    return CSV_REPALL_NL | CSV_EMPTY_IS_NULL | (strict ? CSV_STRICT | CSV_STRICT_FINI : 0);
}

csv_rows *csv_rows_open(arena *mem, csv_dialect dialect)
{
    csv_rows *r = arena_holder(mem, sizeof(csv_rows), free_parser);
    *r = (csv_rows){.mem = mem, .dialect = dialect, .start_room = 16, .fresh = true};
    r->line = r->row.line = dialect.first_line;
    r->row.start = NEW(mem, int, r->start_room);
    r->row.quoted = NEW(mem, bool, r->start_room);
    csv_init(&r->parser, options(!dialect.trial));
    csv_set_delim(&r->parser, (unsigned char)dialect.delimiter);
    csv_set_blk_size(&r->parser, SLICE);
    return r;
}

static _Noreturn void unclosed_quote(const csv_rows *r)
{
    fail(r->mem,
         "%s, line %d, column %d: a quote opens here and is not closed; close or remove it",
         r->dialect.name, r->line, r->row.count + 1);
}

/* Strict parsing stops at a quote that is out of place. Within one line it is part of the text,
   as in 5" pipe. After a line end it shows that an open quote has been swallowing rows. */
static void pass_stray_quote(csv_rows *r, const char *at)
{
    struct csv_parser *p = &r->parser;
    if (csv_error(p) != CSV_EPARSE) fail(r->mem, "out of memory");
    if (line_ends((const char *)p->entry_buf, p->entry_pos) > 0) unclosed_quote(r);
    csv_set_opts(p, options(false));
    if (csv_parse(p, at, 1, end_cell, end_row, r) != 1) fail(r->mem, "out of memory");
    csv_set_opts(p, options(true));
}

/* libcsv takes a byte at a time, so a simple line is cut here instead: one whose quotes, if
   any, stand round whole cells. False if the line is not simple. */
static bool split_simple(csv_rows *r, const char *at, const char *end)
{
    char delimiter = r->dialect.delimiter;
    end -= end > at && end[-1] == '\r';
    if (memchr(at, '\r', (size_t)(end - at))) return false;
    for (;; at++) {
        bool quoted = *at == '"';
        at += quoted;
        const char *stop = memchr(at, quoted ? '"' : delimiter, (size_t)(end - at));
        if (quoted && !stop) return false;
        size_t length = (size_t)((stop ? stop : end) - at);
        if (!quoted && (*at == ' ' || *at == '\t') && memchr(at, '"', length)) return false;
        if (length || quoted || delimiter != ' ') add_cell(r, at, length, quoted);
        at += length + quoted;
        if (at == end || *at != delimiter) return at == end;
    }
}

/* Takes up to the first line feed, and returns how many bytes that was. */
static size_t feed_line(csv_rows *r, const char *text, size_t length)
{
    const char *feed = memchr(text, '\n', length);
    if (feed) length = (size_t)(feed - text) + 1;
    if (r->fresh && feed && split_simple(r, text, feed)) {
        end_row('\n', r);
        return length;
    }
    if (r->fresh) r->row.count = 0;
    r->fresh = false;
    for (size_t done = 0; done < length;) {
        /* libcsv shows whether a cell is quoted only between calls, so each ends at a quote. */
        const char *quote = memchr(text + done, '"', length - done);
        size_t stop = quote ? (size_t)(quote - text) + 1 : length;
        done += csv_parse(&r->parser, text + done, stop - done, end_cell, end_row, r);
        if (done < stop) pass_stray_quote(r, text + done++);
        r->in_quotes = r->parser.quoted;
    }
    check_length(r, r->parser.entry_pos);
    return length;
}

void csv_rows_feed(csv_rows *r, char *text, size_t length)
{
    char *end = text + length;
    r->quotes = r->quotes || memchr(text, '"', length);
    if (r->dialect.delimiter == ' ')
        for (char *tab = text; (tab = memchr(tab, '\t', (size_t)(end - tab)));)
            *tab = ' ';

    while (text < end)
        text += feed_line(r, text, end - text < SLICE ? (size_t)(end - text) : SLICE);
}

void csv_rows_finish(csv_rows *r)
{
    if (csv_fini(&r->parser, end_cell, end_row, r) != 0) unclosed_quote(r);
}
