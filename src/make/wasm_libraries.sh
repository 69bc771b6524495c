#!/bin/sh
# wasm_libraries.sh FOLDER ROUTINE…
#
# Compiles the libraries to WebAssembly from Debian's sources, with the emcc and the options of
# WASM_CC. A routine is one of CBLAS or LAPACKE that we call. FOLDER gets include, licences,
# libraries.a and gnuplot.a.
set -eu

out=$1
shift
routines=$*
work=$out/work
rm -rf "$out"
mkdir -p "$out/include" "$out/licences" "$work/lists/partial" "$work/none" "$work/objects" "$work/fortran"
cd "$work"

# ---- The sources. The system's list of them is left alone.

packages='lua5.4 suitesparse lapack libf2c2 eigen3 gmp libcsv zlib gnuplot'
apt="apt-get -qq -o Dir::Etc::sourcelist=$work/sources.list -o Dir::Etc::sourceparts=$work/none
    -o Dir::State::lists=$work/lists -o Dir::Cache=$work/cache -o APT::Sandbox::User=$(id -un)"
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >sources.list
$apt update
for package in $packages; do
    $apt source --download-only "$package"
    dpkg-source --extract "${package}"_*.dsc "$package" >/dev/null 2>&1
    { echo "From Debian's source package $(basename "${package}"_*.dsc .dsc)"; echo; cat "$package/debian/copyright"; } \
        >"$out/licences/$package.txt"
done

# compile OPTIONS FILE…
compile() {
    options=$1
    shift
    realpath "$@" | (cd objects && xargs -n 24 -P "$(nproc)" $WASM_CC -w -c -I"$out/include" $options)
}

# archive NAME
archive() {
    emar rcs "$out/$1.a" objects/*.o
    rm objects/*.o
}

# ---- Lua, zlib, libcsv, and the small version of GMP that needs no assembler

cp lua5.4/src/lua*.h lua5.4/src/lauxlib.h zlib/zlib.h zlib/zconf.h libcsv/csv.h gmp/mini-gmp/mini-*.h "$out/include"
cp -r /usr/include/fast_float "$out/include"
cp /usr/share/doc/libfast-float-dev/copyright "$out/licences/fast_float.txt"
: >"$out/include/lua5.4-deb-multiarch.h"
printf '#include <stdio.h>\n#include <mini-gmp.h>\n#include <mini-mpq.h>\n' >"$out/include/gmp.h"
rm lua5.4/src/lua.c lua5.4/src/luac.c
compile '-DLUA_USE_POSIX -DLUA_COMPAT_5_3 -DDEB_HOST_MULTIARCH="wasm32"' lua5.4/src/*.c
compile -DZ_HAVE_UNISTD_H zlib/*.c libcsv/libcsv.c gmp/mini-gmp/mini-gmp.c
compile -DGMP_LIMB_MAX=ULONG_MAX gmp/mini-gmp/mini-mpq.c

# ---- BLAS and LAPACK, from the reference Fortran
#
# WebAssembly traps when a call and its function disagree. f2c's subroutines return an int and take
# the length of each string, so the callers' declarations are changed to match.

cp libf2c2/f2c.h0 "$out/include/f2c.h"
cp lapack/CBLAS/include/cblas*.h lapack/LAPACKE/include/*.h "$out/include"
cp lapack/CBLAS/include/cblas_mangling_with_flags.h.in "$out/include/cblas_mangling.h"
cp lapack/LAPACKE/include/lapacke_mangling_with_flags.h.in "$out/include/lapacke_mangling.h"
sed -i 's/^ *void \(F77_\|LAPACK_\)/int \1/' "$out/include/cblas_f77.h" "$out/include/lapack.h"
sed -i 's/^void s_copy/int s_copy/; s/^ VOID$/int/' libf2c2/s_copy.c libf2c2/s_cat.c
sed -i 's/LAPACK_lsame(.*)/((ca | 32) == (cb | 32))/' lapack/LAPACKE/utils/lapacke_lsame.c # it passes the lengths twice

# The five routines in which the time goes come from Eigen, which has vector instructions for them, and takes no lengths.
for routine in dgemm:13 dgemv:11 dsyrk:10 dtrsm:11 dtrsv:8; do
    arguments=$(seq -f 'a%g' -s , "${routine#*:}")
    echo "#define ${routine%:*}_($arguments, ...) ${routine%:*}_eigen($arguments)"
done >blas.h
# Emscripten translates SSE2, but not MMX or x86's assembler.
sed -i '/<mmintrin.h>/d; s/EIGEN_COMP_GNUC < 63/0/' eigen3/Eigen/src/Core/util/ConfigureVectorization.h \
    eigen3/Eigen/src/Core/arch/SSE/PacketMath.h
sed -i 's/FUNC##_/&eigen/' eigen3/Eigen/src/misc/blas.h
compile '-msse2 -fno-exceptions -DNDEBUG -DEIGEN_NO_CPUID -DEIGEN_BLAS_FUNC_SUFFIX=_eigen -Dxerbla_eigen=xerbla_' eigen3/blas/double.cpp

# translate NAME: the routine, and those that it calls. src/web/engine/reference_lapack.c has the few
# that are not in Fortran 77.
translate() {
    case $1 in dgemm | dgemv | dsyrk | dtrsm | dtrsv | disnan | xerbla) return ;; esac
    for source in "lapack/BLAS/SRC/$1.f" "lapack/SRC/$1.f" "lapack/CBLAS/src/$1.f"; do
        [ -f "$source" ] && [ ! -f "fortran/$1.c" ] || continue
        sed 's/RECURSIVE //' "$source" | replace_exits | f2c -a -w >"fortran/$1.c" 2>fortran.log ||
            { cat fortran.log >&2; exit 1; }
        for called in $(grep -o '\b[a-z][a-z0-9_]*_(' "fortran/$1.c" | sed 's/_*($//' | sort -u); do (translate "$called"); done
    done
}

# Fortran 77 has no EXIT, so each becomes a jump past the END DO that follows it.
replace_exits() {
    awk '/^ .* EXIT *$/ { label = 9000 + ++count; sub(/EXIT/, "GO TO " label) }
        { print }
        label && /^ *END *DO/ { print label "  CONTINUE"; label = 0 }'
}

wrappers="lapack/CBLAS/src/cblas_globals.c lapack/CBLAS/src/cblas_xerbla.c lapack/LAPACKE/utils/lapacke_lsame.c
    lapack/LAPACKE/utils/lapacke_xerbla.c lapack/LAPACKE/utils/lapacke_d??_trans.c"
for routine in $routines; do
    case $routine in
    cblas_*) wrappers="$wrappers lapack/CBLAS/src/$routine.c" ;;
    *) wrappers="$wrappers lapack/LAPACKE/src/lapacke_${routine#LAPACKE_}.c" ;;
    esac
    name=$(echo "$routine" | cut -d _ -f 2)
    (translate "$name" && translate "${name}sub")
done
compile "-DADD_ -include $work/blas.h" fortran/*.c $wrappers
compile -DNO_OVERWRITE libf2c2/d_sign.c libf2c2/i_len.c libf2c2/i_nint.c libf2c2/pow_[di][di].c libf2c2/s_c[amo]*.c

# ---- AMD

cp suitesparse/SuiteSparse_config/SuiteSparse_config.h suitesparse/AMD/Include/*.h "$out/include"
compile '-std=gnu99 -DDINT -DNTIMER' suitesparse/SuiteSparse_config/SuiteSparse_config.c suitesparse/AMD/Source/*.c
archive libraries

# ---- gnuplot, with SVG as its only terminal. It is a program, and a module of its own.
#
# Its configure script takes minutes under Emscripten, so this says what musl has.
for feature in ATEXIT DECL_SIGNGAM DIRENT_H ERF ERFC ERRNO_H FDOPEN FLOAT_H FSEEKO GETCWD INTTYPES_H LANGINFO_H LGAMMA \
    LIMITS_H LOCALE_H MATH_H MEMCPY MEMSET OFF_T SETVBUF SLEEP STDBOOL_H STDINT_H STDLIB_H STPCPY STRCASECMP STRCHR STRCSPN \
    STRDUP STRERROR STRINGIZE STRING_H STRNCASECMP STRNDUP STRNLEN STRRCHR STRSTR SYS_STAT_H SYS_TIME_H SYS_TYPES_H TGAMMA \
    TIME_H TIME_T_IN_TIME_H UNISTD_H USLEEP VFPRINTF WCHAR_H; do
    echo "#define HAVE_$feature 1"
done >gnuplot/config.h
printf '#define %s\n' STDC_HEADERS NO_BITMAP_SUPPORT 'HELPFILE ""' >>gnuplot/config.h
sed -i -E '/"(estimate|svg)\.trm"/!{ /include.*\.trm|define .*_DRIVER/d }' gnuplot/src/term.h
sources=$(sed -n '/^gnuplot_SOURCES = /,/^$/p' gnuplot/src/Makefile.am | grep -o '[a-z0-9_]*\.c\b' | sed 's,^,gnuplot/src/,')
compile "-Os -DHAVE_CONFIG_H -I$work/gnuplot -I$work/gnuplot/src -I$work/gnuplot/term" $sources
archive gnuplot

cd "$out"
rm -r work
