#!/bin/sh
# install.sh install PROGRAM MODULE   copies Halfspace to $DESTDIR$PREFIX
# install.sh uninstall                removes it from there
#
# An installation lists the files and folders that it makes, so that any version can remove exactly those.
set -eu
umask 022

case $PREFIX in '~' | '~/'*) PREFIX=$HOME${PREFIX#?} ;; esac # some shells leave PREFIX=~/.local as typed
case $PREFIX in /* | '') ;; *) PREFIX=$PWD/$PREFIX ;; esac
target=$DESTDIR$PREFIX
manifest=share/halfspace/installed.txt

stop() {
    echo "$1" >&2
    exit 1
}

need_writable() {
    [ -w "$target/" ] || stop "cannot write in $target; use sudo, or another PREFIX, such as $HOME/.local"
}

# Lays out the whole installation in the empty folder $stage.
lay_out() {
    program=$1 module=$2 home=$stage/share/halfspace
    install -D "$program" "$stage/bin/halfspace"
    install -D -m 644 "$module" "$stage/lib/lua/5.4/halfspace/core.so"
    mkdir -p "$home/lua" "$stage/share/lua/5.4" "$stage/share/man/man1"
    cp -R LICENSE chapters figures "$home"
    find . -maxdepth 1 -name '*.md' -exec cp {} "$home" ';'
    cp -R lua/halfspace lua/chapters "$home/lua"
    ln -s ../../halfspace/lua/halfspace "$stage/share/lua/5.4/halfspace"
    "$stage/bin/halfspace" run lua/tools/precompile.lua "$home/bytecode" \
        --for "$(realpath -m "$PREFIX/share/halfspace/lua")" argparse dkjson
    "$stage/bin/halfspace" run lua/tools/man.lua "$PREFIX" >"$stage/share/man/man1/halfspace.1"
    touch "$stage/$manifest"
    chmod -R u+w,go=rX "$stage"
}

# Every file, and each folder that the target lacks, with a final slash and after what is in it.
list_new() {
    find "$stage" -depth -mindepth 1 -type d -printf '%P/\n' -o -printf '%P\n' | while IFS= read -r entry; do
        case $entry in */) [ ! -d "$target/$entry" ] || continue ;; esac
        printf '%s\n' "$entry"
    done
}

# A folder stays if anything else has been put in it.
remove() {
    while IFS= read -r entry; do
        case $entry in
        */) [ ! -d "$target/$entry" ] || rmdir --ignore-fail-on-non-empty "$target/$entry" ;;
        *) rm -f "$target/$entry" ;;
        esac
    done <"$target/$manifest"
}

if [ "$1" = uninstall ]; then
    [ -f "$target/$manifest" ] || stop "Halfspace is not installed in $target; give the PREFIX that it was installed with"
    need_writable
    remove
    echo "removed Halfspace from $target"
    exit
fi

mkdir -p "$target/" || true
need_writable
stage=$(mktemp -d "$(dirname "$2")/stage.XXXXXX")
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' HUP INT TERM
lay_out "$2" "$3"
[ ! -f "$target/$manifest" ] || remove
list_new >"$stage/$manifest"
install -D -m 644 "$stage/$manifest" "$target/$manifest" # first, so that a failed installation can be removed
grep -v '/$' "$stage/$manifest" | tar --create --directory "$stage" --verbatim-files-from --files-from - |
    (cd "$target/" && tar --extract --no-same-owner)
echo "installed $target/bin/halfspace"
