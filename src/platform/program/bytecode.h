/* A cache of compiled Lua, since compiling the library would be much of the work of a small
   command. lua/tools/precompile.lua saves each module as its path, a zero, its source, a zero,
   and its bytecode. */
#ifndef PLATFORM_PROGRAM_BYTECODE_H
#define PLATFORM_PROGRAM_BYTECODE_H

#include <stdio.h>

/* Opens the file `saved` at the start of its bytecode. NULL unless it holds the path and the
   present text of `source`, so stale bytecode is never used. */
FILE *bytecode_open(const char *saved, const char *source);

#endif
