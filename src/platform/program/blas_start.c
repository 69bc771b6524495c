#include "platform/program/blas_start.h"

#include <stdlib.h>
#include <string.h>

static const char VARIABLE[] = "OPENBLAS_NUM_THREADS";
static char *users_value;

/* 101 is the earliest priority that a program may use. */
__attribute__((constructor(101))) static void ask_for_one_thread(void)
{
    const char *value = getenv(VARIABLE);
    users_value = value ? strdup(value) : NULL;
    setenv(VARIABLE, "1", 1);
}

void blas_start_restore_environment(void)
{
    if (users_value)
        setenv(VARIABLE, users_value, 1);
    else
        unsetenv(VARIABLE);
    free(users_value);
}
