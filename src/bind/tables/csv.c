/* Tables in files. C reads the file; Lua finds the table's layout from its first lines. */
#include "bind/tables/columns.h"

#include <limits.h>
#include <string.h>

#include "bind/arrays/arrays.h"
#include "io/tables/csv_write.h"
#include "io/tables/table.h"

static const char JUMPS[] = "halfspace.jumps";

/* Appends {line =, cell, …} to the list on top of the stack. */
static void append_row(void *context, const csv_row *row)
{
    lua_State *L = context;
    lua_createtable(L, row->count, 1);
    set_integer(L, "line", row->line);
    for (int j = 0; j < row->count; j++) {
        lua_pushlstring(L, csv_cell(row, j), (size_t)csv_cell_length(row, j));
        lua_rawseti(L, -2, j + 1);
    }
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* split_rows(text, delimiter) */
static int split_rows(lua_State *L)
{
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    csv_dialect dialect = {"", *luaL_checkstring(L, 2), 1, true, append_row, L};
    luaL_argcheck(L, length < INT_MAX / 2, 1, "too long");
    arena *mem = bind_scratch(L);
    lua_newtable(L);
    csv_rows *rows = csv_rows_open(mem, dialect);
    csv_rows_feed(rows, memcpy(NEW(mem, char, length), text, length), length);
    csv_rows_finish(rows);
    return 1;
}

static int classify_cell(lua_State *L)
{
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    luaL_argcheck(L, length < INT_MAX, 1, "too long");
    double value = 0;
    cell_kind kind = cell_read(text, (int)length, &value);
    lua_pushstring(L, kind == CELL_WORD ? "word" : kind == CELL_MISSING ? "missing" : "number");
    return 1;
}

/* ---- Fields of the layout, which is on top of the stack. */

static int integer_field(lua_State *L, const char *key, size_t most)
{
    lua_getfield(L, -1, key);
    lua_Integer value = lua_tointeger(L, -1);
    if (value < 0 || (lua_Unsigned)value > most)
        bind_refuse(L, "the layout's %s is out of range", key);
    lua_pop(L, 1);
    return (int)value;
}

static char character_field(lua_State *L, const char *key)
{
    const char *text = lua_getfield(L, -1, key) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    char first = *text;
    lua_pop(L, 1);
    return first;
}

static int push_list_field(lua_State *L, const char *key)
{
    if (lua_getfield(L, -1, key) != LUA_TTABLE)
        bind_refuse(L, "the layout needs a list, %s", key);
    return (int)lua_rawlen(L, -1);
}

static table_layout read_layout(lua_State *L, arena *mem, const char *name, size_t length)
{
    int width = push_list_field(L, "verbatim");
    bool *verbatim = NEW(mem, bool, width);
    for (int j = 0; j < width; j++) {
        lua_rawgeti(L, -1, j + 1);
        verbatim[j] = lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);

    int count = push_list_field(L, "missing");
    const char **missing = NEW(mem, const char *, count + 1);
    for (int k = 0; k < count; k++) {
        lua_rawgeti(L, -1, k + 1);
        missing[k] = arena_printf(mem, "%s", luaL_checkstring(L, -1));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    char delimiter = character_field(L, "delimiter");
    int line = integer_field(L, "line", length + 1);
    int first_line = integer_field(L, "first_line", INT_MAX);
    return (table_layout){name, delimiter, line, first_line, width, missing, verbatim};
}

/* ---- The result. */

/* Frees the column, so that the table is never in memory twice. */
static void push_column(lua_State *L, table_column *c, int rows)
{
    lua_newtable(L);
    push_vector(L, rows, c->value);
    lua_setfield(L, -2, "values");
    set_integer(L, "numbers", rows - c->count[CELL_WORD] - c->count[CELL_MISSING]);
    if (c->count[CELL_WORD]) {
        lua_pushlstring(L, c->words, c->words_length);
        lua_setfield(L, -2, "words");
        if (c->lost_label) set_text(L, "lost_label", c->lost_label);
    }
    if (c->doubt) {
        set_text(L, "doubt", c->doubt);
        set_integer(L, "doubt_row", c->doubt_row + 1);
    }
    arena_free(c->mem);
}

static void push_table(lua_State *L, table *t)
{
    lua_createtable(L, t->width, 4);
    set_integer(L, "rows", t->rows);
    for (int j = 0; j < t->width; j++) {
        push_column(L, &t->column[j], t->rows);
        lua_rawseti(L, -2, j + 1);
    }
    table_jump *jump = lua_newuserdatauv(L, (size_t)t->jumps * sizeof *jump, 0);
    for (int k = 0; k < t->jumps; k++)
        jump[k] = t->jump[k];
    luaL_setmetatable(L, JUMPS);
    lua_setfield(L, -2, "jumps");
}

static void reading_failed(void *L, const char *message)
{
    if (strcmp(message, "out of memory") != 0) bind_refuse(L, "%s", message);
    bind_refuse(L, "out of memory while reading the table; give it fewer rows or columns");
}

/* read_table(path, encoding, find_layout) calls find_layout(first_text, name) once. */
static int read_table(lua_State *L)
{
    const char *path = read_path(L, 1), *encoding = luaL_optstring(L, 2, NULL);
    lua_settop(L, 3);
    arena *mem = arena_branch(bind_scratch(L), reading_failed, L);
    source *from = source_open(mem, path);
    const char *name = source_name(from);
    csv_text *file = csv_text_open(mem, from, encoding);
    size_t length = 0;
    char *text = csv_text_next(file, &length);
    csv_check_lines(mem, name, text, length);

    lua_pushvalue(L, 3);
    lua_pushlstring(L, text, length);
    lua_pushstring(L, name);
    lua_call(L, 2, 1);
    luaL_checktype(L, -1, LUA_TTABLE);
    table_layout layout = read_layout(L, mem, name, length);
    int offset = integer_field(L, "offset", length);
    table *t = table_read(mem, file, text + offset, length - (size_t)offset, layout);
    table_drop_footnotes(t);
    table_settle_marks(t, character_field(L, "decimal"), layout.delimiter);
    int summaries = table_drop_summaries(t);
    bool labelled = table_ends_in_label(t);
    table_settle_labels(t);
    push_table(L, t);
    set_integer(L, "summaries", summaries);
    set_boolean(L, "labelled", labelled);
    if (t->footnotes.line) set_integer(L, "footnotes", t->footnotes.line);
    return 1;
}

/* table_lines(jumps, rows): the line of a row, or a vector of the lines of several. */
static int table_lines(lua_State *L)
{
    const table_jump *jump = luaL_checkudata(L, 1, JUMPS);
    int jumps = (int)(lua_rawlen(L, 1) / sizeof *jump);
    luaL_argcheck(L, jumps > 0, 1, "no rows");
    const array *rows = test_vector(L, 2);
    if (!rows) {
        int row = read_integer(L, 2, 1, TABLE_MOST_ROWS);
        lua_pushinteger(L, table_line_among(jump, jumps, row - 1));
        return 1;
    }
    double *line = push_vector(L, rows->m, NULL);
    for (int k = 0; k < rows->m; k++) {
        luaL_argcheck(L, rows->value[k] >= 1 && rows->value[k] <= TABLE_MOST_ROWS, 2,
                      "no such row");
        line[k] = table_line_among(jump, jumps, (int)rows->value[k] - 1);
    }
    return 1;
}

/* The strings stay alive in the list at `at`, which the caller holds. */
static const char **read_strings(lua_State *L, int at, arena *mem, int n)
{
    const char **text = NEW(mem, const char *, n);
    for (int i = 0; i < n; i++) {
        if (lua_rawgeti(L, at, i + 1) != LUA_TSTRING)
            bind_refuse(L, "entry %d of a list of strings is a %s", i + 1,
                        luaL_typename(L, -1));
        text[i] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    return text;
}

/* write_table(path, names, columns, input) */
static int write_table(lua_State *L)
{
    const char *path = read_path(L, 1), *input = lua_isnoneornil(L, 4) ? NULL : read_path(L, 4);
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_checktype(L, 3, LUA_TTABLE);
    arena *mem = bind_scratch(L);
    int width = (int)lua_rawlen(L, 2), rows = NONE;
    const char **names = read_strings(L, 2, mem, width);
    csv_column *columns = NEW(mem, csv_column, width);
    for (int j = 0; j < width; j++) {
        columns[j].name = names[j];
        if (lua_rawgeti(L, 3, j + 1) == LUA_TTABLE) {
            if (rows == NONE) rows = (int)lua_rawlen(L, -1);
            columns[j].text = read_strings(L, -1, mem, rows);
        } else {
            columns[j].number = read_vector(L, -1, mem, names[j], &rows);
        }
        lua_pop(L, 1);
    }
    size_t length = strlen(path);
    sink *out =
        sink_open(mem, path, input, length > 3 && strcmp(path + length - 3, ".gz") == 0);
    csv_write_table(out, rows, width, columns);
    sink_commit(out);
    return 0;
}

void bind_csv(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"read_table", read_table},       {"write_table", write_table},
        {"table_lines", table_lines},     {"split_rows", split_rows},
        {"classify_cell", classify_cell}, {0}};
    luaL_setfuncs(L, functions, 0);
    luaL_newmetatable(L, JUMPS);
    lua_pop(L, 1);
    bind_columns(L);
    bind_words(L);
}
