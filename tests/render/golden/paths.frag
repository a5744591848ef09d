// A turned path: its distance near the edge, and a plain fill elsewhere.
#include "stir.glsl"

void main() {
    vec2 p = mat2(0.8, 0.6, -0.6, 0.8) * (gl_FragCoord.xy - vec2(150, 85)) / 12.0;
    float d = min(sdPath(p, "M-6-3C-4 9 0-9 2 3A3 2 25 1 1 5-2Q0 4-6-3z", "evenodd"),
                  sdPath(p, "M-8 5L-3 7Q0 9 2 6", "stroke=0.5"));
    stir(d);
    gl_FragColor = abs(d) < 0.8 ? stirredColor() : vec4(vec3(d < 0.0), 1);
}
