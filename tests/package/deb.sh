#!/bin/sh
# The .deb depends on the libraries that limn loads and on no development package, and its command
# works where it is unpacked. scripts/check-debian goes on to install it.
# shellcheck source=tests/package/setup.sh
. "$(dirname "$0")/setup.sh"

command -v dpkg-shlibdeps >/dev/null || exit 77
# Compression and the manual's many pictures would take most of the time.
"$CPACK" --config "$LIMN_BUILD/CPackConfig.cmake" -B "$work" -D CPACK_DEBIAN_COMPRESSION_TYPE=none \
    -D CPACK_INSTALL_CMAKE_PROJECTS="$LIMN_BUILD/src;limn;Unspecified;/"
deb=limn_${LIMN_VERSION}_$(dpkg --print-architecture).deb

depends=$(dpkg-deb --field "$deb" Depends)
for library in libc6 libisal libpng libepoxy libmicrohttpd libharfbuzz libfontconfig; do
    case $depends in *"$library"*) ;; *) fail "$library is missing from: $depends" ;; esac
done
case $depends in *-dev* | *limn*) fail "the package asks for too much: $depends" ;; esac
if dpkg-deb --contents "$deb" | grep -v ' root/root .* \./usr/'; then fail "these are out of place"; fi

dpkg-deb --extract "$deb" root
root/usr/bin/limn trace root/usr/share/doc/limn/examples/outline/key.frag --field key
grep -q '<path' key.svg || fail "the packaged command traced no outline"
# No other package's .pc file is in sight.
PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=root/usr/$LIMN_LIBDIR/pkgconfig pkg-config --cflags --libs limn-glsl
