// Every operation on floats: on small numbers at the left, and on any bits at the right.
#include "stir.glsl"

void stirAll(float a, float b, float c) {
    stir(vec4(-a, abs(a), a * a, sqrt(a)));
    stir(vec4(floor(a), roundEven(a), fract(a), step(a, b)));
    stir(vec4(sin(a), cos(a), asin(a), acos(a)));
    stir(vec4(exp2(a), log2(a), atan(a, b), pow(a, b)));
    stir(vec4(a + b, a - b, a * b, a / b));
    stir(vec4(mod(a, b), min(a, b), max(a, b), length(vec2(b, c))));
    stir(vec4(mix(a, b, c), smoothstep(a, b, c), a + b * c, b - a * c));
    stir(vec4(b + (a + c) * (a + c), b - (c - a) * (c - a), max(a - abs(b - c), 0.0), tan(a)));
    stir(vec4(a < b && b <= c, a == c || b < c, a < c ^^ !(c < b), a < 0.5 ? b : c));
    stir(vec4(dFdx(a), dFdy(a), int(a), uint(b)));
}

void main() {
    vec2 p = (gl_FragCoord.xy - vec2(80.5, 85.5)) / 32.0;
    stir(p.x + p.y * 100.0);
    vec3 anything = uintBitsToFloat(uvec3(1, 0x01000193, 0x2c9277b5) * stirred);
    vec3 operands = p.x < 3.0 ? vec3(p.x * p.y, p.x, p.y) : anything;
    stirAll(operands.x, operands.y, operands.z);
    gl_FragColor = stirredColor();
}
