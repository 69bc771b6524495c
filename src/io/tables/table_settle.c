/* What can be decided only from the whole table: decimal marks, and the meaning of "NA".

   Misreading 1,234 changes it by a factor of a thousand. So its mark separates thousands only
   if the user says so or another cell of the column proves it. It is the decimal mark if the
   file uses it, and not the other, as one elsewhere; or if it is a point and nothing suggests
   commas. */
#include "io/tables/table.h"

#include <math.h>
#include <string.h>

#include "io/tables/date.h"

/* The kinds of cell that go with one decimal mark. */
typedef struct {
    char mark;
    cell_kind sure, grouped, ambiguous;
} convention;

static const convention POINT = {'.', CELL_POINT, CELL_POINT_GROUPED, CELL_POINT_OR_GROUP};
static const convention COMMA = {',', CELL_COMMA, CELL_COMMA_GROUPED, CELL_COMMA_OR_GROUP};

static bool proves(const table_column *c, convention v)
{
    return c->count[v.sure] || c->count[v.grouped];
}

static bool file_proves(const table *t, convention v)
{
    for (int j = 0; j < t->width; j++)
        if (!t->column[j].count[CELL_WORD] && proves(&t->column[j], v)) return true;
    return false;
}

static void doubt_ambiguous(table_column *c, cell_kind kind)
{
    c->doubt_row = c->first[kind].row;
    double value = c->value[c->doubt_row];
    c->doubt = arena_printf(c->mem,
                            "'%s' is ambiguous: it could be %g or %.0f; give the decimal mark, "
                            "'.' or ',', with the option --decimal",
                            c->first[kind].text, value, 1000 * value);
}

/* Reads the column by the convention `v`, which the user may have `stated`. */
static void adopt(table_column *c, int rows, convention v, bool stated)
{
    convention other = v.mark == '.' ? COMMA : POINT;
    if (proves(c, other)) {
        cell_kind kind = c->count[other.sure] ? other.sure : other.grouped;
        c->doubt_row = c->first[kind].row;
        c->doubt = arena_printf(c->mem, "'%s' does not fit the decimal mark '%c' %s",
                                c->first[kind].text, v.mark,
                                stated ? "given by the option --decimal; correct one of them"
                                       : "of other cells in the column; write them all alike");
    } else if (c->count[other.ambiguous] && !stated && !c->count[v.grouped]) {
        doubt_ambiguous(c, other.ambiguous);
    } else if (c->count[other.ambiguous]) {
        for (int i = 0; i < rows; i++)
            if (c->kind[i] == other.ambiguous) c->value[i] = round(1000 * c->value[i]);
    }
}

/* Whether a whole number like 987 exceeds all those like 1.234, as if they were thousands. */
static bool hints_at_groups(const table_column *c, int rows)
{
    double whole = 0, marked = 0;
    for (int i = 0; c->count[CELL_PLAIN] && i < rows; i++) {
        if (c->kind[i] == CELL_PLAIN) whole = fmax(whole, fabs(c->value[i]));
        if (c->kind[i] == POINT.ambiguous) marked = fmax(marked, fabs(c->value[i]));
    }
    return whole >= 100 && whole < 1000 && whole > marked;
}

void table_settle_marks(table *t, char decimal, char delimiter)
{
    bool some_commas = file_proves(t, COMMA), some_points = file_proves(t, POINT);
    bool commas = some_commas && !some_points;
    bool points = !some_commas && (some_points || delimiter != ';');
    bool presumed = !some_points && delimiter != ',';
    for (table_column *c = t->column; c < t->column + t->width; c++) {
        int for_point = c->count[POINT.sure] + c->count[POINT.grouped];
        int for_comma = c->count[COMMA.sure] + c->count[COMMA.grouped];
        if (decimal)
            adopt(c, t->rows, decimal == '.' ? POINT : COMMA, true);
        else if (for_point || for_comma)
            adopt(c, t->rows, for_point >= for_comma ? POINT : COMMA, false);
        else if (c->count[COMMA.ambiguous] && !commas)
            doubt_ambiguous(c, COMMA.ambiguous);
        else if (c->count[POINT.ambiguous] && (!points || c->count[COMMA.ambiguous] ||
                                               (presumed && hints_at_groups(c, t->rows))))
            doubt_ambiguous(c, POINT.ambiguous);
    }
}

/* R and Python quote text and leave numbers bare. Quoted numbers show another style. */
static bool quotes_mark_text(const table *t)
{
    bool quoted = false;
    for (const table_column *c = t->column; c < t->column + t->width; c++)
        for (int kind = 0; kind < CELL_MISSING; kind++) {
            if (c->bare[kind]) return true;
            quoted = quoted || c->quoted[kind];
        }
    return !quoted;
}

/* Makes words of the missing values that still have their text, or else removes that text. */
static void settle_quoted(table_column *c, int rows, bool are_labels)
{
    const char *from = c->words;
    c->words_length = 0;
    for (int i = 0; i < rows; i++) {
        if (c->kind[i] < CELL_MISSING) continue;
        size_t length = strlen(from);
        if (are_labels && length && c->kind[i] == CELL_MISSING) {
            c->kind[i] = CELL_WORD;
            c->count[CELL_MISSING]--;
            c->count[CELL_WORD]++;
        }
        size_t kept = c->kind[i] == CELL_WORD ? length : 0;
        memmove(c->words + c->words_length, from + length - kept, kept + 1);
        c->words_length += kept + 1;
        from += length + 1;
    }
}

void table_settle_labels(table *t)
{
    bool marked = quotes_mark_text(t);
    for (table_column *c = t->column; c < t->column + t->width; c++) {
        bool is_text = c->count[CELL_WORD] ? !date_read(c->first[CELL_WORD].text, false).shaped
                                           : c->count[CELL_MISSING] == t->rows;
        if (c->quoted[CELL_MISSING]) settle_quoted(c, t->rows, is_text && marked);
        bool told_apart = c->quoted[CELL_MISSING] ? marked : !c->bare[CELL_WORD];
        if (!is_text || told_apart) c->lost_label = NULL;
    }
}
