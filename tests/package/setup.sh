# What the package tests share. Each works in a folder of its own, outside the source tree.
# shellcheck shell=sh
set -eu
unset CFLAGS LDFLAGS CMAKE_BUILD_TYPE LD_LIBRARY_PATH

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
prefix=$work/moved
libdir=$prefix/$LIMN_LIBDIR

fail() {
    echo "$*" >&2
    exit 1
}

# Installs to one place and moves the files to another. Naming src/ keeps the build's own
# install_manifest.txt, which lists the last real installation, as it is.
install_limn() {
    DESTDIR=$work/stage "$CMAKE" --install "$LIMN_BUILD/src" --prefix /first >/dev/null
    mv stage/first "$prefix"
}

# Makes consumer/, whose readme.c is the README's first block of C.
copy_consumer() {
    cp -R "$LIMN_SOURCE/tests/package/consumer" .
    awk '/^```/ && inside { exit } inside; /^```c$/ { inside = 1 }' "$LIMN_SOURCE/README.md" \
        >consumer/readme.c
}

needed_by() {
    readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'
}

# symbols LIBRARY NM_OPTION
symbols() {
    nm -Dg "$2" "$libdir/$1.so" | awk '{ print $NF }' | sort
}

# declared FOLDER HEADER prints the functions that it and its includes mark with LIMN_API, or
# define inline.
declared() {
    "$CC" -E -P -I "$1" "$1/limn/$2" | tr '\n;' ' \n' |
        sed -nE 's/.*(visibility\("default"\)\)\)|static inline)[^(]*(limn_[a-z0-9_]*)\(.*/\2/p' | sort
}

# Runs a program that is named for its library, such as with-glsl-static.
check_program() {
    case $1 in
    *-static) if needed_by "$1" | grep liblimn; then fail "$1 is not linked statically"; fi ;;
    *) needed_by "$1" | grep -q liblimn || fail "$1 is not linked to a shared limn" ;;
    esac
    case ${1##*/} in
    with-glsl*)
        "$LIMN_REFERENCE" >expected.txt
        "$1" >found.txt
        diff expected.txt found.txt || fail "$1 draws other pictures"
        ;;
    with-import*)
        if ldd "$1" | grep -E 'glsl|epoxy|lib(E|Open)?GL'; then fail "$1 loads too much"; fi
        "$1"
        ;;
    *)
        if ldd "$1" | grep -E 'import|harfbuzz|fontconfig|fribidi|expat|xml'; then fail "$1 loads fonts"; fi
        if ldd "$1" | grep -E 'c\+\+|glsl|epoxy|lib(E|Open)?GL'; then fail "$1 loads too much"; fi
        rm -f shape.png
        "$1"
        # A PNG's signature, and then its size.
        [ "$(od -An -j1 -N3 -c shape.png | tr -d ' ')" = PNG ] || fail "$1 wrote no PNG"
        [ "$(od -An -j16 -N8 -tu4 --endian=big shape.png | xargs)" = "800 600" ] ||
            fail "$1 wrote a picture of another size"
        ;;
    esac
}

# Builds consumer/ into build/ with these further options, and runs a program for each library.
check_cmake_consumer() {
    "$CMAKE" -S consumer -B build "$@" \
        -DCOMPONENTS='limn;limn-static;import;import-static;glsl;glsl-static'
    "$CMAKE" --build build --parallel "$(nproc)"
    for library in limn limn-static import import-static glsl glsl-static; do
        check_program "build/with-$library"
    done
}
