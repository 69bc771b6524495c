/* A Lua module for module_spec.lua. It stands for a host that uses OpenBLAS and GMP. */
#include <cblas.h>
#include <gmp.h>
#include <lua.h>

int luaopen_host(lua_State *L) __attribute__((visibility("default")));

static int settings(lua_State *L)
{
    void *(*allocate)(size_t);
    mp_get_memory_functions(&allocate, NULL, NULL);
    lua_pushfstring(L, "%d %p", openblas_get_num_threads(), (void *)allocate);
    return 1;
}

int luaopen_host(lua_State *L)
{
    openblas_set_num_threads(3);
    lua_pushcfunction(L, settings);
    return 1;
}
