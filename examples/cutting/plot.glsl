// A sun over hills and a lake, for three pens on a postcard. Lengths are in millimetres. Each shape
// leaves a gap around those in front of it. docs/cutting.md has the commands that plot it.
#include <limn/operations.glsl>
#include <limn/shapes.glsl>

uniform float width = 148.0, height = 105.0;
uniform float margin = 10.0, gap = 1.5;

float framed(vec2 p, float d) {
    vec2 middle = 0.5 * vec2(width, height);
    return max(d, sdRoundedBox(p - middle, middle - margin, 4.0));
}

float shore(vec2 p) { return p.y - 0.3 * height - 1.5 * sin(0.12 * p.x); }

float ridge(vec2 p) {
    return p.y - height * (0.52 + 0.1 * sin(0.06 * p.x) + 0.04 * sin(0.17 * p.x + 1.0));
}

float boat(vec2 p) {
    p -= vec2(0.3 * width, 0.17 * height);
    float sail = sdTriangle(p, vec2(-9.0, 4.0), vec2(7.0, 4.0), vec2(3.0, 27.0));
    return min(sail, sdTrapezoid(p, 8.0, 12.0, 2.5));
}

float lake(vec2 p) { return framed(p, opSubtract(shore(p), boat(p))); }

float hills(vec2 p) { return framed(p, opSubtract(ridge(p), min(shore(p) - gap, boat(p)))); }

float sun(vec2 p) {
    float disc = sdCircle(p - vec2(0.58 * width, 0.66 * height), 0.22 * height);
    return framed(p, opSubtract(disc, ridge(p) - gap));
}
