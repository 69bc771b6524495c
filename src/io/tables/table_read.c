/* Reading has two stages: libcsv cuts text into rows, and
   the table converts their cells. So while one thread cuts a block of the file, another
   converts the rows of the block before. A file of one block starts no thread. */
#include "io/tables/table.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "base/parallel.h"

/* A stage keeps its memory from block to block, but may change threads. So its arena has its
   own handler, which holds a failure back until both stages have stopped. */
typedef struct {
    arena *mem, *parent;
    bool running;
    jmp_buf escape;
    char failure[1024];
} stage;

/* Rows that wait to be converted. Each adds its line, its count and its `start` to `number`,
   and its `quoted` and its `text` to `byte`. */
typedef struct {
    int *number;
    char *byte;
    size_t numbers, number_room, bytes, byte_room;
} batch;

enum { CONVERT, CUT, STAGES }; /* in the order of their text in the file */

typedef struct {
    stage stage[STAGES];
    table *t;
    csv_rows *rows;
    char *text; /* the block to be cut */
    size_t length;
    bool ended; /* the file has no more blocks */
    batch filling, full;
} pipeline;

static void stage_failed(void *self, const char *message)
{
    stage *s = self;
    if (!s->running) fail(s->parent, "%s", message);
    snprintf(s->failure, sizeof s->failure, "%s", message);
    longjmp(s->escape, 1);
}

static void keep_row(void *self, const csv_row *row)
{
    pipeline *p = self;
    batch *b = &p->filling;
    size_t count = (size_t)row->count, length = (size_t)row->start[count];
    RESERVE(p->stage[CUT].mem, b->number, b->number_room, b->numbers + count + 3);
    RESERVE(p->stage[CUT].mem, b->byte, b->byte_room, b->bytes + count + length);
    b->number[b->numbers] = row->line;
    b->number[b->numbers + 1] = row->count;
    memcpy(b->number + b->numbers + 2, row->start, (count + 1) * sizeof *row->start);
    memcpy(b->byte + b->bytes, row->quoted, count);
    memcpy(b->byte + b->bytes + count, row->text, length);
    b->numbers += count + 3;
    b->bytes += count + length;
}

static void convert(table *t, const batch *b)
{
    for (size_t at = 0, byte = 0; at < b->numbers;) {
        int *number = b->number + at, count = number[1];
        csv_row row = {number[0], count, b->byte + byte + count, number + 2, b->byte + byte};
        table_add_row(t, &row);
        at += (size_t)count + 3;
        byte += (size_t)count + (size_t)row.start[count];
    }
}

static void run_stage(arena *unused, int k, void *self)
{
    (void)unused;
    pipeline *p = self;
    stage *s = &p->stage[k];
    s->running = true;
    if (!setjmp(s->escape)) {
        if (k == CONVERT)
            convert(p->t, &p->full);
        else if (p->ended)
            csv_rows_finish(p->rows);
        else
            csv_rows_feed(p->rows, p->text, p->length);
    }
    s->running = false;
}

static void advance(arena *mem, pipeline *p)
{
    arena *own[STAGES] = {p->stage[CONVERT].mem, p->stage[CUT].mem};
    int threads = p->full.numbers && p->length ? parallel_threads() : 1;
    parallel_each(threads, STAGES, own, run_stage, p);
    if (p->stage[CONVERT].failure[0]) fail(mem, "%s", p->stage[CONVERT].failure);

    batch spent = p->full;
    p->full = p->filling;
    p->filling = spent;
    p->filling.numbers = p->filling.bytes = 0;
}

table *table_read(arena *mem, csv_text *file, char *text, size_t length, table_layout layout)
{
    pipeline *p = NEW(mem, pipeline, 1);
    for (stage *s = p->stage; s < p->stage + STAGES; s++) {
        s->parent = mem;
        s->mem = arena_branch(mem, stage_failed, s);
    }
    table *t = p->t = table_new(p->stage[CONVERT].mem, layout.name, layout.width);
    t->first_line = layout.first_line;
    t->missing = layout.missing;
    for (int j = 0; j < t->width; j++)
        t->column[j].verbatim = layout.verbatim[j];
    p->rows = csv_rows_open(p->stage[CUT].mem, (csv_dialect){layout.name, layout.delimiter,
                                                             layout.line, false, keep_row, p});

    p->text = text;
    p->length = length;
    const char *failure = p->stage[CUT].failure;
    for (advance(mem, p); !p->ended && !*failure; advance(mem, p)) {
        p->text = csv_text_next(file, &p->length);
        p->ended = p->length == 0;
    }
    convert(t, &p->full); /* first, since a fault in these rows comes earlier in the file */
    if (*failure) fail(mem, "%s", failure);
    arena_free(p->stage[CUT].mem);
    return t;
}
