#!/bin/sh
# Fails on an include that points up, and on a folder that has grown too large.
set -eu
cd "$(dirname "$0")/.."

# From the bottom up. A folder may include itself and those before it.
layers='platform base linalg lp smooth model task methods presolve exact solve integer sensitivity fit io bind'
most_files=22

find . -mindepth 2 -name '*.[ch]' -exec awk -v layers="$layers" '
    BEGIN { for (k = split(layers, name); k > 0; k--) height[name[k]] = k }
    function complain(why) { print "src" substr(FILENAME, 2) ":" FNR ": " why; failed = 1 }
    FNR == 1 { split(FILENAME, path, "/"); own = path[2] }
    FNR == 1 && !(own in height) { complain(own " is not among the layers") }
    /^#include "/ {
        split($2, path, "[\"/]")
        if (height[path[2]] > height[own]) complain($2 " points up from " own)
    }
    END { exit failed }' {} +

find . -name '*.c' | sed 's,/[^/]*$,,' | sort | uniq -c |
    awk -v most=$most_files '$1 > most { print "src" substr($2, 2) " has " $1 " C files"; failed = 1 } END { exit failed }'
