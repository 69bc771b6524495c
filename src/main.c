/* The program: a Lua interpreter with the library in it. The commands are in halfspace.cli. */
#include <errno.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bind/bind.h"
#include "linalg/threads.h"
#include "platform/process.h"
#include "platform/program/blas_start.h"
#include "platform/program/bytecode.h"

typedef struct {
    FILE *file;
    char block[BUFSIZ];
} saved_module;

static const char *read_bytecode(lua_State *L, void *state, size_t *count)
{
    (void)L;
    saved_module *saved = state;
    *count = fread(saved->block, 1, sizeof saved->block, saved->file);
    return saved->block;
}

/* One of package.searchers. Its upvalues are `package` and the folder of bytecode. When it
   returns nothing, the next searcher compiles the source. */
static int search_bytecode(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1);
    const char *file =
        lua_pushfstring(L, "%s/%s.luac", lua_tostring(L, lua_upvalueindex(2)), name);
    lua_getfield(L, lua_upvalueindex(1), "searchpath");
    lua_pushvalue(L, 1);
    lua_getfield(L, lua_upvalueindex(1), "path");
    lua_call(L, 2, 1);
    const char *path = lua_tostring(L, -1);

    saved_module saved = {.file = path ? bytecode_open(file, path) : NULL};
    if (!saved.file) return 0;
    bool loaded = lua_load(L, read_bytecode, &saved, name, "b") == LUA_OK;
    fclose(saved.file);
    if (!loaded) return 0;
    lua_insert(L, -2);
    return 2;
}

/* Pushes the package.path that Lua would have without LUA_PATH. Some installations of Lua leave
   LUA_PATH_DEFAULT incomplete in their headers, so this asks the library. */
static const char *push_default_path(lua_State *L)
{
    lua_pushboolean(L, true);
    lua_setfield(L, LUA_REGISTRYINDEX, "LUA_NOENV");
    lua_pushcfunction(L, luaopen_package);
    lua_call(L, 0, 1);
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, "LUA_NOENV");
    lua_getfield(L, -1, "path");
    return lua_tostring(L, -1);
}

/* Lets `require` find the library: the installed one, or else that of the checkout. */
static void find_library(lua_State *L, const char *default_path)
{
    int top = lua_gettop(L), package = top + 1;
    lua_getglobal(L, "package");
    char found[FILENAME_MAX];
    bool installed = process_find_beside("../share/halfspace/lua", found);
    const char *library = installed ? found : LUA_HOME;

    /* The user's LUA_PATH may leave out the usual folders, where argparse and dkjson are. */
    lua_getfield(L, package, "path");
    const char *path = lua_tostring(L, -1);
    if (!strstr(path, default_path)) path = lua_pushfstring(L, "%s;%s", path, default_path);
    lua_pushfstring(L, "%s/?.lua;%s/?/init.lua;%s", library, library, path);
    lua_setfield(L, package, "path");

    lua_getglobal(L, "table");
    lua_getfield(L, -1, "insert");
    lua_getfield(L, package, "searchers");
    lua_pushinteger(L, 2); /* after package.preload, and before source files */
    lua_pushvalue(L, package);
    lua_pushfstring(L, installed ? "%s/../bytecode" : "%s", installed ? found : BYTECODE);
    lua_pushcclosure(L, search_bytecode, 2);
    lua_call(L, 3, 0);
    lua_settop(L, top);
}

static int start(lua_State *L)
{
    char **argv = lua_touserdata(L, 1);
    const char *default_path = push_default_path(L);
    luaL_openlibs(L);
    luaL_requiref(L, "halfspace.core", bind_core, false);
    find_library(L, default_path);

    lua_getglobal(L, "require");
    lua_pushliteral(L, "halfspace.cli");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "main");
    lua_newtable(L);
    for (int k = 1; argv[0] && argv[k]; k++) {
        lua_pushstring(L, argv[k]);
        lua_rawseti(L, -2, k);
    }
    lua_call(L, 1, 1);
    return 1;
}

/* Runs at exit, however a command or script ends: lost output must not look like success. */
static void check_output(void)
{
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return;
    fprintf(stderr, "halfspace: cannot write to standard output%s%s\n", errno ? ": " : "",
            errno ? strerror(errno) : "");
    _Exit(2);
}

int main(int argc, char **argv)
{
    (void)argc;
    blas_start_restore_environment();
    blas_threads_disable();
    atexit(check_output);
    lua_State *L = luaL_newstate();
    if (!L) {
        fputs("halfspace: out of memory\n", stderr);
        return 2;
    }
    lua_pushcfunction(L, start);
    lua_pushlightuserdata(L, argv);
    int code = 2;
    if (lua_pcall(L, 1, 1, 0) == LUA_OK)
        code = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "halfspace: %s\n", lua_tostring(L, -1));
    lua_close(L);
    return code;
}
