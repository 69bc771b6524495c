/* Gathers the functions of `halfspace.core`. */
#include "bind/bind.h"

int bind_core(lua_State *L)
{
    static void (*const parts[])(lua_State *) = {
        bind_errors,  bind_arrays,      bind_program,  bind_spec,  bind_solve,
        bind_tableau, bind_convex,      bind_fit,      bind_huber, bind_penalty,
        bind_exact,   bind_sensitivity, bind_csv,      bind_files, bind_system,
        bind_model,   bind_prompt,      bind_integers, bind_json,  bind_progress};
    lua_newtable(L);
    for (size_t k = 0; k < sizeof parts / sizeof *parts; k++)
        parts[k](L);
    return 1;
}
