// A key, drawn as any shader would draw it. docs/cutting.md cuts it, and docs/distance.md bakes it.
#include <limn/shapes.glsl>
#include <limn/operations.glsl>
#include <limn/paint.glsl>

// The parts of the bit only touch the shaft and each other, so the field is 0 along their joints.
float key(vec2 p) {
    vec2 hub = p - vec2(-0.62, 0.0);
    float lobe = sdCircle(opRepeatPolar(hub, 6) - vec2(0.26, 0.0), 0.12);
    float bow = min(sdCircle(hub, 0.3), lobe);
    float hole = sdHexagram(hub, 0.1);
    float shaft = sdRoundedBox(p - vec2(0.3, 0.0), vec2(0.7, 0.06), 0.05);
    float collar = sdRoundedBox(p - vec2(-0.1, 0.0), vec2(0.035, 0.11), 0.03);
    float bit = sdBox(p - vec2(0.54, -0.2), vec2(0.06, 0.14));
    bit = min(bit, sdBox(p - vec2(0.67, -0.13), vec2(0.07, 0.07)));
    bit = min(bit, sdBox(p - vec2(0.8, -0.17), vec2(0.06, 0.11)));
    return max(min(min(bow, shaft), min(collar, bit)), -hole);
}

void mainImage(out vec4 color, in vec2 position) {
    float pixel = 2.2 / iResolution.x;
    vec2 p = (position - 0.5 * iResolution.xy) * pixel;
    float d = key(p);
    vec3 brass = mix(vec3(0.78, 0.55, 0.16), vec3(1.0, 0.87, 0.5), p.y + 0.5);
    color = vec4(mix(vec3(0.09, 0.11, 0.17), brass, coverFill(d, pixel)), 1.0);
}
