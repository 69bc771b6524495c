/* What `--json` prints. A result may hold millions of numbers and names, too many for Lua. */
#include "bind/arrays/arrays.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

/* The metatables of {fields =, order =} and of {names =, values =}. */
static const char OBJECT[] = "hs.json.object";
static const char MAP[] = "hs.json.map";

enum { QUOTE = 2 };    /* where the function that escapes a string is on the stack */
enum { DEEPEST = 50 }; /* deeper tables are taken to hold themselves */

typedef struct {
    lua_State *L;
    arena *mem;
    char *text;
    size_t length, room;
    const char **key; /* those being sorted, for each open object in turn */
    size_t keys, key_room;
    int depth;
} encoder;

static void put(encoder *e, const char *bytes, size_t count)
{
    RESERVE(e->mem, e->text, e->room, e->length + count);
    memcpy(e->text + e->length, bytes, count);
    e->length += count;
}

static void put_text(encoder *e, const char *text)
{
    put(e, text, strlen(text));
}

/* A comma, unless this is the first entry. */
static void separate(encoder *e)
{
    if (e->text[e->length - 1] != '[' && e->text[e->length - 1] != '{') put_text(e, ",");
}

static void put_number(encoder *e, double x)
{
    char text[NUMBER_ROOM];
    if (isfinite(x))
        put(e, text, (size_t)(number_write(x + 0.0, text) - text));
    else
        put_text(e, "null");
}

static bool is_plain(const char *text, size_t length)
{
    for (size_t k = 0; k < length; k++) {
        unsigned char c = (unsigned char)text[k];
        if (c < ' ' || c > '~' || c == '"' || c == '\\') return false;
    }
    return true;
}

static void put_string(encoder *e, int at)
{
    lua_State *L = e->L;
    size_t length = 0;
    const char *text = luaL_checklstring(L, at, &length);
    if (is_plain(text, length)) {
        put_text(e, "\"");
        put(e, text, length);
        put_text(e, "\"");
        return;
    }
    lua_pushvalue(L, at);
    lua_pushvalue(L, QUOTE);
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    text = luaL_checklstring(L, -1, &length);
    put(e, text, length);
    lua_pop(L, 1);
}

static void pop_value(encoder *e);

/* Writes and pops a key and, above it, its value. */
static void pop_member(encoder *e)
{
    separate(e);
    put_string(e, -2);
    put_text(e, ":");
    pop_value(e);
    lua_pop(e->L, 1);
}

static int alphabetically(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The fields whose keys are not in the set at `done`, which is 0 if there is none. */
static void put_sorted(encoder *e, int fields, int done)
{
    lua_State *L = e->L;
    size_t first = e->keys;
    for (lua_pushnil(L); lua_next(L, fields); lua_pop(L, 1)) {
        luaL_checktype(L, -2, LUA_TSTRING);
        lua_copy(L, -2, -1);
        if (done && lua_rawget(L, done) != LUA_TNIL) continue;
        RESERVE(e->mem, e->key, e->key_room, e->keys + 1);
        e->key[e->keys++] = lua_tostring(L, -2); /* the table keeps it alive */
    }
    if (e->keys > first) qsort(e->key + first, e->keys - first, sizeof *e->key, alphabetically);
    for (size_t k = first; k < e->keys; k++) {
        lua_pushstring(L, e->key[k]);
        lua_pushvalue(L, -1);
        lua_rawget(L, fields);
        pop_member(e);
    }
    e->keys = first;
}

static void put_ordered(encoder *e, int object)
{
    lua_State *L = e->L;
    int fields = lua_gettop(L) + 1, order = fields + 1, done = fields + 2;
    lua_getfield(L, object, "fields");
    luaL_checktype(L, fields, LUA_TTABLE);
    lua_Integer count = lua_getfield(L, object, "order") == LUA_TNIL ? 0 : luaL_len(L, order);
    lua_newtable(L);
    for (lua_Integer k = 1; k <= count; k++) {
        lua_geti(L, order, k);
        const char *key = luaL_checkstring(L, -1);
        bool repeated = lua_getfield(L, done, key) != LUA_TNIL;
        lua_copy(L, -2, -1);
        lua_pushvalue(L, -1);
        lua_setfield(L, done, key);
        if (!repeated && lua_rawget(L, fields) != LUA_TNIL) pop_member(e);
        lua_settop(L, done);
    }
    put_sorted(e, fields, done);
}

static void put_map(encoder *e, int map)
{
    lua_State *L = e->L;
    int names = lua_gettop(L) + 1, values = names + 1;
    lua_getfield(L, map, "names");
    lua_getfield(L, map, "values");
    for (lua_Integer k = 1, count = luaL_len(L, names); k <= count; k++) {
        lua_geti(L, names, k);
        lua_geti(L, values, k);
        pop_member(e);
    }
}

static bool has_class(lua_State *L, int at, const char *name)
{
    if (!lua_getmetatable(L, at)) return false;
    luaL_getmetatable(L, name);
    bool same = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return same;
}

static void put_table(encoder *e, int at)
{
    lua_State *L = e->L;
    if (++e->depth > DEEPEST) luaL_error(L, "a table is nested too deep for JSON");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_Integer count = luaL_len(L, at);
    lua_pushnil(L);
    bool is_list = count > 0 || !lua_next(L, at);
    put_text(e, is_list ? "[" : "{");
    if (is_list)
        for (lua_Integer k = 1; k <= count; k++) {
            separate(e);
            lua_geti(L, at, k);
            pop_value(e);
        }
    else if (has_class(L, at, OBJECT))
        put_ordered(e, at);
    else if (has_class(L, at, MAP))
        put_map(e, at);
    else
        put_sorted(e, at, 0);
    put_text(e, is_list ? "]" : "}");
    e->depth--;
}

static void put_vector(encoder *e, int at)
{
    const array *x = test_vector(e->L, at);
    if (!x) bind_refuse(e->L, "JSON cannot hold a %s", luaL_typename(e->L, at));
    put_text(e, "[");
    for (int i = 0; i < x->m; i++) {
        separate(e);
        put_number(e, x->value[i]);
    }
    put_text(e, "]");
}

/* Writes and pops the value on top of the stack. */
static void pop_value(encoder *e)
{
    lua_State *L = e->L;
    int at = lua_gettop(L);
    switch (lua_type(L, at)) {
    case LUA_TNIL: put_text(e, "null"); break;
    case LUA_TBOOLEAN: put_text(e, lua_toboolean(L, at) ? "true" : "false"); break;
    case LUA_TSTRING: put_string(e, at); break;
    case LUA_TTABLE: put_table(e, at); break;
    case LUA_TNUMBER:
        if (lua_isinteger(L, at))
            put_text(e, lua_tostring(L, at));
        else
            put_number(e, lua_tonumber(L, at));
        break;
    default: put_vector(e, at);
    }
    lua_settop(L, at - 1);
}

/* json_encode(value, quote): `quote` is called for the strings that need escaping. */
static int json_encode(lua_State *L)
{
    lua_settop(L, QUOTE);
    encoder e = {L, bind_scratch(L), .room = 256};
    e.text = ROOM(e.mem, char, e.room);
    lua_pushvalue(L, 1);
    pop_value(&e);
    lua_pushlstring(L, e.text, e.length);
    return 1;
}

void bind_json(lua_State *L)
{
    luaL_newmetatable(L, OBJECT);
    lua_setfield(L, -2, "JsonObject");
    luaL_newmetatable(L, MAP);
    lua_setfield(L, -2, "JsonMap");
    luaL_setfuncs(L, (luaL_Reg[]){{"json_encode", json_encode}, {0}}, 0);
}
