/* The entry point for a stock Lua interpreter, whose process is not ours to configure. The
   numerical libraries are kept to one thread only during each call into `halfspace.core`, so
   the results are the program's and the host keeps its own settings. */
#include "bind/bind.h"

#include "linalg/threads.h"

int luaopen_halfspace_core(lua_State *L) __attribute__((visibility("default")));

/* Calls its upvalue. */
static int call_on_one_thread(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    int hosts = blas_threads_disable();
    int outcome = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    blas_threads_restore(hosts);
    return outcome == LUA_OK ? lua_gettop(L) : lua_error(L);
}

int luaopen_halfspace_core(lua_State *L)
{
    if (!blas_reserve_workspace())
        return luaL_error(L, "out of memory for the workspace of OpenBLAS");
    bind_core(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!lua_iscfunction(L, -1)) continue;
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_pushcclosure(L, call_on_one_thread, 1);
        lua_rawset(L, -5);
    }
    return 1;
}
