/* Attends a long solve for a command: a line of progress on the terminal, and Ctrl-C as a
   limit. The solver asks `attend_interrupted` once an iteration, and nothing else is done for
   it. */
#include "bind/bind.h"

#include <signal.h>
#include <unistd.h>

#include "platform/clock.h"

/* Seconds before the first line, and between the later ones. */
static const double QUIET = 1, PAUSE = 0.25;

/* A process has one terminal, and a signal handler no context. Any thread may ask about Ctrl-C,
   but only the one that called `attend` shows progress. */
static volatile sig_atomic_t pressed;
static _Thread_local struct {
    bool wanted, shown;
    double start, due;
} progress;

static void note_press(int signal)
{
    (void)signal;
    pressed = true;
}

static void show_progress(const budget *b)
{
    double now = clock_seconds();
    if (now < progress.due) return;
    progress.due = now + PAUSE;
    progress.shown = true;
    fprintf(stderr, "\r%.0f s, iteration %ld", now - progress.start, b->iterations);
    if (b->inner_iterations) fprintf(stderr, " (+%ld inner)", b->inner_iterations);
    if (b->gauge) fprintf(stderr, ", %s %.*g", b->gauge, b->reading < 1 ? 2 : 7, b->reading);
    fputs("; Ctrl-C stops\033[K", stderr);
}

bool attend_interrupted(const budget *b)
{
    if (progress.wanted) show_progress(b);
    return pressed || prompt_interrupted();
}

static int leave(lua_State *L)
{
    sigaction(SIGINT, lua_touserdata(L, 1), NULL);
    if (progress.shown) fputs("\r\033[K", stderr);
    progress.wanted = progress.shown = false;
    pressed = false;
    return 0;
}

/* attend(work, show) calls `work`, and returns whether Ctrl-C was pressed meanwhile. A second
   press ends the process. Its errors pass through with their tracebacks, so a closing value
   tidies up. */
static int attend(lua_State *L)
{
    bool show = lua_toboolean(L, 2);
    struct sigaction *before = lua_newuserdatauv(L, sizeof *before, 0);
    sigaction(SIGINT, NULL, before);
    lua_newtable(L);
    luaL_setfuncs(L, (luaL_Reg[]){{"__close", leave}, {0}}, 0);
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);

    struct sigaction wanted = {.sa_handler = note_press, .sa_flags = SA_RESETHAND | SA_RESTART};
    if (before->sa_handler != SIG_IGN) sigaction(SIGINT, &wanted, NULL);
    progress.wanted = show && isatty(STDERR_FILENO);
    progress.start = clock_seconds();
    progress.due = progress.start + QUIET;

    lua_pushvalue(L, 1);
    lua_call(L, 0, 0);
    lua_pushboolean(L, pressed);
    return 1;
}

void bind_attend(lua_State *L)
{
    luaL_setfuncs(L, (luaL_Reg[]){{"attend", attend}, {0}}, 0);
}
