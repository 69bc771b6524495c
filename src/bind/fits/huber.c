/* Huber's three forms, with their checks. */
#include "bind/bind.h"

#include <math.h>

#include "fit/huber/huber_checks.h"

static void set_variables(lua_State *L, const huber_form *f)
{
    const sample *s = &f->e.d->s;
    double *beta = push_vector(L, s->p, f->coefficients);
    for (int j = 0; j < s->p; j++)
        if (isnan(beta[j])) beta[j] = 0; /* one minimiser among many, to be multiplied by A */
    lua_setfield(L, -2, "beta");
    set_vector(L, "residuals", s->n, f->e.r);
    set_vector(L, "w", s->n, f->w);
    set_vector(L, "u", s->n, f->u);
    set_vector(L, "v", s->n, f->v);
}

static void set_form(lua_State *L, const huber_forms *all, form_kind k, status proved)
{
    const huber_form *f = &all->form[k];
    lua_newtable(L);
    set_text(L, "name", f->name);
    set_text(L, "method", f->method);
    set_text(L, "status", status_name(proved));
    set_integer(L, "iterations", f->iterations);
    set_number(L, "objective", f->objective);
    if (k == DUAL)
        set_vector(L, "lambda", all->d->s.n, f->e.lambda);
    else
        set_variables(L, f);
    lua_setfield(L, -2, f->name);
}

static void set_checks(lua_State *L, const huber_verdict *verdict)
{
    lua_newtable(L);
    for (int k = 0; k < verdict->count; k++) {
        const huber_check *c = &verdict->check[k];
        lua_newtable(L);
        set_text(L, "name", c->name);
        set_text(L, "claim", c->claim);
        set_number(L, "error", c->error);
        set_number(L, "tolerance", c->tolerance);
        set_boolean(L, "passed", c->passed);
        lua_rawseti(L, -2, k + 1);
    }
    lua_setfield(L, -2, "checks");
}

/* huber_forms(sample, loss, offset, price) */
static int solve_and_verify(lua_State *L)
{
    huber_constants c = HUBER_CONSTANTS;
    c.offset = luaL_optnumber(L, 3, c.offset);
    c.price = luaL_optnumber(L, 4, c.price);
    lua_settop(L, 2);
    arena *mem = bind_scratch(L);
    double M = read_loss(L, 2).M;
    design d = design_of(mem, read_sample(L, 1, mem));
    huber_forms all = huber_solve_forms(mem, &d, M, c);
    huber_verdict verdict = huber_verify(mem, &all);

    lua_newtable(L);
    set_boolean(L, "equivalent", verdict.equivalent);
    set_boolean(L, "unique", verdict.unique);
    set_number(L, "M", M);
    set_integer(L, "outliers", verdict.outliers);
    set_integer(L, "rank", d.rank);
    for (form_kind k = 0; k <= DUAL; k++)
        set_form(L, &all, k, verdict.status[k]);
    set_checks(L, &verdict);
    return 1;
}

void bind_huber(lua_State *L)
{
    luaL_setfuncs(L, (luaL_Reg[]){{"huber_forms", solve_and_verify}, {0}}, 0);
}
