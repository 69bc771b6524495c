#!/bin/sh
# Prints the compiler's options for our libraries. pkg-config finds those that it knows, and an
# option that not every linker takes is tried first, with the command in LINK.
#
# libraries.sh lua                     (not options) the folder of Lua 5.4's modules, if it is installed
# libraries.sh headers                 to compile
# libraries.sh program STATIC_OBJECT   to link the program; the object goes with static libraries
# libraries.sh module|tests|shared     to link the Lua module, a C test, or anything else
set -eu

# The first of these packages that pkg-config knows, if any.
package() {
    for name; do
        if pkg-config --exists "$name" 2>/dev/null; then echo "$name" && return; fi
    done
}

# Prints the options if a program can be linked with them, and otherwise fails.
accepted() {
    echo 'int main(void) { return 0; }' | $LINK -x c - -x none -o "$trial/program" "$@" >/dev/null 2>&1 && echo "$@"
}

optional() { accepted "$@" || true; }

lua=$(package lua5.4 lua-5.4 lua54 'lua >= 5.4 lua < 5.5')
case $1 in
lua) [ -n "$lua" ] && pkg-config --variable=INSTALL_LMOD "$lua"; exit ;;
headers)
    # SuiteSparse has pkg-config files only from version 7.
    { pkg-config --cflags CHOLMOD || echo -I/usr/include/suitesparse; pkg-config --cflags "$lua" openblas libedit; } 2>/dev/null |
        sed 's/^-I/-isystem /; s/ -I/ -isystem /g'
    exit
    ;;
esac

trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT

# LAPACKE is part of some builds of OpenBLAS, and iconv is part of some C libraries.
numerical="$(pkg-config --libs CHOLMOD AMD 2>/dev/null || echo -lcholmod -lamd) $(optional -llapacke)"
numerical="$numerical $(pkg-config --libs openblas gmp zlib) -lcsv $(optional -liconv) -lstdc++"
shared="$(optional -Wl,--as-needed) $numerical -lm -pthread"

# Loading shared libraries takes longer than a small solve. The trial asks for one function of
# each library whose own needs vary, so it fails unless they can all be met.
static() {
    options="-Wl,--as-needed,-Bstatic $(pkg-config --libs "$lua" | sed 's/ -lm//; s/ -ldl//') $(pkg-config --libs --static libedit)
        $numerical -lcamd -lcolamd -lccolamd -lsuitesparseconfig -Wl,-Bdynamic
        $(accepted -Wl,-Bstatic -lgfortran -lquadmath -Wl,-Bdynamic || optional -l:libgfortran.so.5)
        $(optional -l:libmetis.so.5) -lm -ldl -pthread -Wl,--wrap=mmap,--exclude-libs=libopenblas.a:liblapacke.a"
    accepted -Wl,-u,cholmod_analyze,-u,el_init,-u,dormqr_,--defsym=__wrap_mmap=main $options >/dev/null && echo "$1" $options
}

case $1 in
shared) echo "$shared" ;;
program) # Lua's C modules, such as busted's, need the interpreter's symbols.
    optional -rdynamic
    static "$2" || echo "$shared $(pkg-config --libs "$lua" libedit)"
    ;;
module) # Lua unloads a module at exit, which OpenBLAS's threads would not survive.
    echo "-shared $(optional -Wl,-z,nodelete) $(optional -Wl,--version-script=src/make/module.map)"
    echo "$shared $(pkg-config --libs libedit)"
    [ "$(uname)" != Darwin ] || echo -undefined dynamic_lookup
    ;;
tests) # The wrappers, in tests/support, make allocations fail on demand.
    accepted -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc || { echo 'The C tests need a linker with --wrap.' >&2; exit 1; }
    echo "$shared $(pkg-config --libs cmocka)"
    ;;
esac
