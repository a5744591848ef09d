#!/bin/sh
# A project in C alone finds an installed limn that has since been moved.
# shellcheck source=tests/package/setup.sh
. "$(dirname "$0")/setup.sh"

install_limn
copy_consumer
check_cmake_consumer -DCMAKE_PREFIX_PATH="$prefix" -DLIMN_VERSION="$LIMN_VERSION"

# With no other package to be found, the shared libraries still serve, and a static one says why
# it does not.
configure_bare() {
    "$CMAKE" -S consumer -B bare -DCMAKE_PREFIX_PATH="$prefix" -DCOMPONENTS="$1" \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_DISABLE_FIND_PACKAGE_glslang=ON
}
configure_bare 'limn;import;glsl'
"$CMAKE" --build bare
check_program bare/with-import
check_program bare/with-glsl
if configure_bare limn-static 2>errors.txt; then fail "a missing component was accepted"; fi
grep -q 'There is no limn::limn-static' errors.txt || fail "$(cat errors.txt)"
