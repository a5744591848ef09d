// Each filter and wrap on a plane in perspective, and an array.
#include "stir.glsl"

uniform sampler2D linear, nearest, mipmap;

void main() {
    const float weights[5] = float[](0.1, 0.7, 0.3, 0.9, 0.5);
    vec2 p = gl_FragCoord.xy - vec2(150, 180), uv = vec2(p.x * 0.7 + 9.0, 100.0) / p.y;
    stir(texture(linear, uv));
    stir(texture(nearest, uv));
    stir(texture(mipmap, uv));
    stir(textureLod(mipmap, uv, uv.x));
    stir(texelFetch(nearest, ivec2(gl_FragCoord.xy) / 8, 0));
    stir(weights[int(abs(uv.x * 3.0)) % 5]);
    gl_FragColor = stirredColor();
}
