#!/bin/sh
# The benchmark gives llvmpipe each kind of shader as limn sees it, and says which it skipped.
# Usage: folder.sh LIMN-BENCH
set -eu
bench=$1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

# tab TYPE NAME COLOUR [CHANNEL] is a pass whose one channel reads Buffer A.
tab() {
    input=
    if [ $# = 4 ]; then input="{\"type\": \"buffer\", \"id\": 257, \"channel\": $4}"; fi
    printf '{"type": "%s", "name": "%s", "inputs": [%s], "code": "%s"}' "$1" "$2" \
        "$input" "void mainImage(out vec4 c, vec2 p) { c = $3; }"
}
ramp='vec4(p / iResolution.xy, iTime / 2., 0)'
read='texture(iChannel1, p / iChannelResolution[1].xy)'
echo "{\"renderpass\": [$(tab image Image "$ramp")]}" >toy.json
echo "{\"renderpass\": [$(tab image Image "$read.yxwz + 1." 1), $(tab buffer 'Buffer A' "$read - $ramp" 1)]}" >buffers.json
echo '[]' >other.json
echo 'void main() { oops }' >broken.frag
echo 'float sdf(vec2 p) { return length(p) - 0.5; }' >field.glsl
echo 'not a shader' >notes.txt
cat >book.frag <<'END'
precision mediump float;
uniform vec2 u_resolution;
uniform float u_time;
void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, u_time / 4., 1); }
END
printf '\357\273\277#version 330\r\nout vec4 c;\r\nvoid main() { c = vec4(1, 0, 0, 1) * 1; }\r\n' >desktop.glsl

# This part needs only that llvmpipe draws.
"$bench" machine || if [ -n "${LIMN_REQUIRE_GL:-}" ]; then exit 1; else exit 77; fi
"$bench" --shaders . shaders >report
cat report
grep -q '^- Timed: 3 of 7' report
grep -q 'differ from a peer.*: 0$' report
grep -q '1, with buffers: .buffers.json' report
grep -q '1, not a Shadertoy export: .other.json' report
grep -q '1, limn cannot draw it: .broken.frag' report
grep -q '1, Mesa .* cannot draw it: .field.glsl' report

"$bench" --passes . passes >report
cat report
grep -q '^- Timed: 1 of 7' report
grep -q 'differ from a peer.*: 0$' report
grep -q '5, not an export with buffers' report
