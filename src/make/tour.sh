#!/bin/sh
# What `make run` shows: tour.sh PROGRAM
set -eu
program=$1

# Prints a command as one would type it, then runs it.
show() {
    printf '\n$ %s' "$program"
    for word; do
        case $word in
        *' '*) printf ' "%s"' "$word" ;;
        *) printf ' %s' "$word" ;;
        esac
    done
    printf '\n'
    "$program" "$@"
}

fit() { show fit chapters/data/stackloss.csv "stack.loss ~ ." --loss "$@"; }

show huber
fit l2
fit l1
fit linf
fit quantile --tau 0.25
fit huber --M 2.36
show compare

printf '\nThe pictures of chapters 2, 13 and 15:\n'
for chapter in 2 13 15; do
    output=$("$program" run $chapter)
    printf '%s\n' "$output" | sed -n 's/^figure: /  /p'
done
printf '\nThey are in %s/build/figures. For a whole chapter, try: %s run 15\n' "$PWD" "$program"
printf 'The book starts at book.md.\n'
