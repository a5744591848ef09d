#!/bin/sh
# The shared libraries have sonames, and export what their headers declare and no more.
# shellcheck source=tests/package/setup.sh
. "$(dirname "$0")/setup.sh"

install_limn
export LC_ALL=C
version_symbol=limn_version_$(echo "$LIMN_VERSION" | tr . _)

for library in liblimn liblimn-import liblimn-glsl; do
    readelf -d "$libdir/$library.so" | grep -q "(SONAME).*\[$library.so.${LIMN_VERSION%%.*}\]" ||
        fail "$library has the wrong soname"
done

declared "$prefix/include" limn.h >core.txt
for header in artwork.h picture.h text.h; do declared "$prefix/include" $header; done | sort -u |
    comm -23 - core.txt >import.txt
for header in glsl.h probe.h; do declared "$prefix/include" $header; done | sort -u |
    comm -23 - core.txt | comm -23 - import.txt >front.txt
echo "$version_symbol" | sort -o core.txt - core.txt
symbols liblimn --defined-only | diff core.txt - || fail "liblimn exports other names"
symbols liblimn-import --defined-only | diff import.txt - || fail "liblimn-import exports other names"
symbols liblimn-glsl --defined-only | diff front.txt - || fail "liblimn-glsl exports other names"

# The front holds a copy of program.c for its lm_ functions, and yet calls the public ones in
# liblimn, of this very version.
nm "$libdir/liblimn-glsl.so" | grep -qw lm_program_create || fail "liblimn-glsl has no program.c"
symbols liblimn-glsl --undefined-only | grep -qx limn_program_destroy ||
    fail "liblimn-glsl calls its own copy of a public function"
for library in liblimn-import liblimn-glsl; do
    readelf -rW "$libdir/$library.so" | grep -qw "$version_symbol" ||
        fail "$library would load beside any version of liblimn"
done
