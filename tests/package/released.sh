#!/bin/sh
# Programs built against the released headers run on today's shared libraries, with the right
# results, and every function that those headers declare is still exported.
# shellcheck source=tests/package/setup.sh
. "$(dirname "$0")/setup.sh"

release=095493319a93634d149d51108ab24ebd44e4e6dd
if ! git -C "$LIMN_SOURCE" cat-file -e "$release^{commit}" 2>/dev/null; then
    echo "skipped: this needs git, and a history that holds the commit $release"
    exit 77
fi
mkdir released
git -C "$LIMN_SOURCE" archive "$release" include examples/c | tar -x -C released

install_limn
export LC_ALL=C

# check_exports LIBRARY LIST. A function must stay in the library that programs expect it from.
check_exports() {
    [ -s "$2" ] || fail "found no functions of $1 in the released headers"
    missing=$(symbols "$1" --defined-only | comm -23 "$2" -)
    [ -z "$missing" ] || fail "$1 no longer exports: $missing"
}
declared released/include limn.h >core.txt
declared released/include glsl.h | comm -23 - core.txt >front.txt
check_exports liblimn core.txt
check_exports liblimn-glsl front.txt

# Released programs ask for the libraries by these names.
for name in figures carve cut; do
    "$CC" -std=c17 -O2 -ffp-contract=off -I released/include "released/examples/c/$name.c" -o "$name" \
        -L "$libdir" -Wl,-rpath,"$libdir" -Wl,--as-needed -l:liblimn-glsl.so.0 -l:liblimn.so.0 -lm
    ldd "$name" | grep -qF "$libdir/liblimn.so.0" || fail "$name does not load today's liblimn"
done
"$LIMN_EXAMPLE_CHECKS" "$work/figures" "$work/carve" "$work/cut"
