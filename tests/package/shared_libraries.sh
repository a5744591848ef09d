#!/bin/sh
# The shared libraries have sonames, and export what their headers declare. Beside that they export
# only the lm_ names that the libraries above them need.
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
symbols liblimn --defined-only | grep -v ^lm_ | diff core.txt - ||
    fail "liblimn exports other names"
symbols liblimn-import --defined-only | grep -v ^lm_ | diff import.txt - ||
    fail "liblimn-import exports other names"
symbols liblimn-glsl --defined-only | diff front.txt - || fail "liblimn-glsl exports other names"

for library in liblimn liblimn-import; do symbols $library --defined-only; done | grep ^lm_ |
    sort >offered.txt
for library in liblimn-import liblimn-glsl; do symbols $library --undefined-only; done | sort -u |
    comm -23 offered.txt - >unused.txt
[ ! -s unused.txt ] || fail "these need not be LM_EXPORTED: $(cat unused.txt)"

# There is one copy of the core, of this very version.
for library in liblimn-import liblimn-glsl; do
    if nm "$libdir/$library.so" | grep ' [tT] lm_error_set$'; then fail "$library copies the core"; fi
done
for library in liblimn-import liblimn-glsl; do
    readelf -rW "$libdir/$library.so" | grep -qw "$version_symbol" ||
        fail "$library would load beside any version of liblimn"
done
