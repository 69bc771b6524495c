/* Footnotes below a table. A short last row may instead be data that were cut off, so a line
   starts footnotes only if it follows an empty one, or looks like "Source: …" or "* …". */
#include "io/tables/table.h"

#include <string.h>

static bool is_labelled(const char *text)
{
    const char *colon = strchr(text, ':');
    return *text == '*' || (colon && (colon[1] == ' ' || colon[1] == '\0'));
}

/* Only words and, if `years`, such numbers as end "Source: Census, 2020". */
static bool is_prose(const csv_row *row, bool years)
{
    for (int j = 0; j < row->count; j++) {
        double value = 0;
        int length = csv_cell_length(row, j);
        bool word = length == 0 || cell_read(csv_cell(row, j), length, &value) == CELL_WORD;
        if (!word && !(years && length == 4 && value >= 1800 && value < 2100)) return false;
    }
    return true;
}

static bool has_numbers(const table *t)
{
    for (const table_column *c = t->column; c < t->column + t->width; c++)
        if (c->count[CELL_WORD] + c->count[CELL_MISSING] < t->rows) return true;
    return false;
}

bool table_is_footnote(const table *t, const csv_row *row, bool fits)
{
    if (!t->footnotes.line && !has_numbers(t)) return false;
    if (is_labelled(csv_cell(row, 0))) return is_prose(row, !fits);
    bool set_apart = t->footnotes.line || row->line > table_line(t, t->rows - 1) + 1;
    return set_apart && is_prose(row, false);
}

static bool holds_one_word(const table *t, int i)
{
    for (int j = 1; j < t->width; j++)
        if (t->column[j].kind[i] != CELL_MISSING) return false;
    return t->column[0].kind[i] == CELL_WORD;
}

void table_drop_footnotes(table *t)
{
    if (t->width == 1 || !has_numbers(t)) return;
    int first = t->rows;
    size_t end = t->column[0].words_length;
    for (int i = t->rows - 1; i > 0 && holds_one_word(t, i); i--) {
        end = table_word_before(&t->column[0], end);
        if (is_labelled(t->column[0].words + end) ||
            table_line(t, i) > table_line(t, i - 1) + 1)
            first = i;
    }
    if (first < t->rows) t->footnotes.line = table_line(t, first);
    while (t->rows > first)
        table_drop_last_row(t);
}
