#!/bin/sh
# No struct that carries its size ends in padding, on any system. A member added there later would
# leave the size as it is, and an older program would pass garbage for it.
set -eu
command -v clang >/dev/null || { echo "skipped: this needs clang" && exit 77; }
headers=$LIMN_SOURCE/include

claims=$(sed 's|//.*||' "$headers"/limn/*.h | awk '
    /^typedef / { is_sized = 0 }
    / struct_size;/ { is_sized = 1 }
    /^} limn_/ && is_sized {
        sub(/;/, "", $2)
        printf "_Static_assert(offsetof(%s, %s) + sizeof((%s *)0)->%s == sizeof(%s), \"%s\");\n",
            $2, last, $2, last, $2, $2 " ends in padding"
    }
    /;/ { last = $NF; sub(/^\**/, "", last); sub(/[[;].*/, "", last) }')
[ "$(echo "$claims" | wc -l)" -eq "$(cat "$headers"/limn/*.h | grep -c '^ *size_t struct_size;')" ]

for target in wasm32 x86_64-linux-gnu aarch64-linux-gnu x86_64-w64-mingw32; do
    echo "$target"
    { printf '#include "%s"\n' "$headers"/limn/*.h && echo "$claims"; } |
        clang --target=$target -ffreestanding -fsyntax-only -I "$headers" -x c -
done
