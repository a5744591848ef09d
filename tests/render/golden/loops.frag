// Nested loops that end at different times in neighbouring pixels, inside a disc.
#include "stir.glsl"

void main() {
    vec2 c = (gl_FragCoord.xy - vec2(190, 85)) / 70.0, z = c;
    gl_FragColor = vec4(0, 0.2, 0.4, 1);
    if (length(c + vec2(0.5, 0)) > 1.3) return;
    int steps = 0;
    while (dot(z, z) < 4.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        if (++steps > 12) break;
        if (z.x < 0.0) continue;
        for (float rest = abs(z.y); rest > 0.1; rest *= 0.3) stir(sin(rest));
    }
    stir(vec4(z, steps, 0));
    gl_FragColor = stirredColor();
}
