#!/bin/sh
# Each folder of src/ includes only itself and the folders that src/CMakeLists.txt adds before it,
# and no library's folders include what only the libraries above it link. In liblimn,
# only base/platform knows the operating system.
set -eu
cd "$(dirname "$0")/../src"

lists=$(sed -n 's/^ *foreach(folder \(.*\))$/\1/p' CMakeLists.txt)
core=$(echo "$lists" | head -n 1)
status=0

# refuse REASON prints its input, and fails if there is any.
refuse() {
    ! sed "s|\$|    <- $1|" | grep .
}

allowed=
for folder in $lists; do
    allowed=${allowed:+$allowed|}$folder
    grep -rnE '#include "[^"]*/' "$folder" | grep -vE "#include \"($allowed)/" |
        refuse "from a later layer" || status=1
done
# shellcheck disable=SC2086 # the folders are several words
grep -rnE '#include <(limn/(glsl|probe)\.h|glslang/|epoxy/|microhttpd|jansson)' $core import |
    refuse "for liblimn-glsl or the command alone" || status=1
# shellcheck disable=SC2086
grep -rnE '#include <(limn/(artwork|picture|text)\.h|jpeglib|openexr|hb|fontconfig/|fribidi|expat|libxml)' $core |
    refuse "not part of liblimn" || status=1
standard='assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]*|string'
# shellcheck disable=SC2086
grep -rnE '#include <|\b(_WIN32|__linux__|__APPLE__|__EMSCRIPTEN__|aligned_alloc|fopen|fmaf)\b' $core |
    grep -vE "^base/platform/|<(($standard|png|[a-z]*intrin|arm_neon|wasm_simd128)\.h|(limn|isa-l)/)" |
    refuse "differs between systems, so it belongs in base/platform" || status=1
find . -mindepth 1 -maxdepth 1 -type d | grep -vE "^\./($allowed)$" | refuse "in no layer" || status=1
exit $status
