/* Programs from files, and into them. */
#include "bind/bind.h"

#include "io/programs/program_file.h"

static void push_steps(lua_State *L, const program_file *file)
{
    static const char *const places[] = {
        [IN_LOWER] = "lower", [IN_UPPER] = "upper", [IN_A] = "A",
        [IN_Q] = "Q",         [IN_C] = "c",         [IN_C0] = "constant"};
    lua_newtable(L);
    for (size_t k = 0; k < file->steps; k++) {
        const decimal_step *step = &file->step[k];
        lua_createtable(L, 0, 6);
        set_text(L, "place", places[step->place]);
        if (step->i != NONE) set_integer(L, "row", step->i + 1);
        if (step->j != NONE) set_integer(L, "column", step->j + 1);
        set_boolean(L, "replaces", step->replaces);
        set_number(L, "factor", step->factor);
        set_text(L, "digits", step->digits);
        lua_rawseti(L, -2, (lua_Integer)k + 1);
    }
}

/* program_read(path, keep_decimals) gives the handle, the notes and, if kept, the decimals. */
static int read_file(lua_State *L)
{
    const char *path = read_path(L, 1);
    bool keep_decimals = lua_toboolean(L, 2);
    program_file file = program_read(bind_lasting(L), path, keep_decimals);
    push_program(L, -1, file.p);
    lua_createtable(L, file.notes, 0);
    for (int k = 0; k < file.notes; k++) {
        lua_pushstring(L, file.note[k]);
        lua_rawseti(L, -2, k + 1);
    }
    if (keep_decimals) push_steps(L, &file);
    return 2 + keep_decimals;
}

/* program_write(handle, path, input) */
static int write_file(lua_State *L)
{
    const problem *p = read_program(L, 1);
    const char *path = read_path(L, 2), *input = lua_isnoneornil(L, 3) ? NULL : read_path(L, 3);
    program_write(bind_scratch(L), p, path, input);
    return 0;
}

void bind_files(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"program_read", read_file}, {"program_write", write_file}, {0}};
    luaL_setfuncs(L, functions, 0);
}
