// Every operation on ints, of all sizes.
#include "stir.glsl"

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    stir(uint(pixel.x + 1000 * pixel.y));
    int a = int(stirred) >> pixel.x / 10, b = int(stirred * 0x2c9277b5u) >> pixel.y / 5;
    uint u = uint(a), v = uint(b);
    stir(uvec4(a + b, a - b, a * b, a / b));
    stir(uvec4(u / v, u % v, a % b, a / 7));
    stir(uvec4(a & b, a | b, a ^ b, ~a));
    stir(uvec4(a << b, a >> b, u >> v, u ^ u >> 7));
    stir(uvec4(a < b, u < v, a == b, min(a, b)));
    stir(vec4(a, u, intBitsToFloat(a), packUnorm4x8(vec4(a, b, 1, 0) / 100.0)));
    gl_FragColor = stirredColor();
}
