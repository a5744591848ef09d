#!/bin/sh
# The flags from pkg-config link programs to an installed limn that has since been moved.
# shellcheck source=tests/package/setup.sh
. "$(dirname "$0")/setup.sh"

install_limn
copy_consumer
export PKG_CONFIG_PATH="$libdir/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
pkg-config --exact-version="$LIMN_VERSION" limn limn-import limn-glsl
diff -r "$LIMN_SOURCE/glsl/limn" "$(pkg-config --variable=glsldir limn)/limn"

# check PROGRAM SOURCE PKG_CONFIG_ARGUMENT...
check() {
    program=$1 source=$2
    shift 2
    flags=$(pkg-config --cflags --libs "$@" | sed -E 's/-L([^ ]+)/& -Wl,-rpath,\1/g')
    # shellcheck disable=SC2086 # the flags are several words
    "$CC" -std=c99 -pedantic -Wall -Wextra -Werror "consumer/$source" -o "$program" \
        -Wl,--as-needed $flags
    check_program "./$program"
}

check with-limn readme.c limn
check with-import text.c limn-import
check with-glsl shader.c limn-glsl

# The linker takes an archive only where there is no shared library beside it.
rm "$libdir"/liblimn*.so*
check with-limn-static readme.c --static limn
check with-import-static text.c --static limn-import
check with-glsl-static shader.c --static limn-glsl

"$prefix/bin/limn" render -e 'sdCircle(p, 0.5)' --size 8x8 -o - >disc.rgba
[ "$(wc -c <disc.rgba)" -eq 256 ] || fail "the installed command drew no picture"
