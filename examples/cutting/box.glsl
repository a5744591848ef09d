// An open box with finger joints, as five panels on a page. Lengths are in millimetres.
// docs/cutting.md has the commands that cut it.
#include <limn/parts.glsl>

uniform float width = 90.0, depth = 60.0, height = 40.0; // outside
uniform float thickness = 3.0;
uniform float finger = 10.0; // about how wide each is
uniform float gap = 4.0;     // around each panel on the page

float fingers(float span) { return max(floor(0.5 * span / finger + 1.0), 2.0); }

// Where two panels meet, one has n fingers and the other -n. Of the three that meet in a corner,
// only the front has two positive edges there, so it alone fills the corner.
float front(vec2 p) {
    vec4 edges = vec4(0.0, fingers(height), fingers(width), fingers(height));
    return sdFingerPanel(p, 0.5 * vec2(width, height), thickness, edges);
}

float side(vec2 p) {
    vec4 edges = vec4(0.0, -fingers(height), fingers(depth), -fingers(height));
    return sdFingerPanel(p, 0.5 * vec2(depth, height), thickness, edges);
}

float bottom(vec2 p) {
    vec2 edges = -vec2(fingers(width), fingers(depth));
    return sdFingerPanel(p, 0.5 * vec2(width, depth), thickness, edges.xyxy);
}

float panels(vec2 p) {
    p -= gap;
    float d = bottom(p - vec2(0.5 * width, 2.0 * (height + gap) + 0.5 * depth));
    for (int row = 0; row < 2; row++) {
        float y = 0.5 * height + float(row) * (height + gap);
        d = min(d, front(p - vec2(0.5 * width, y)));
        d = min(d, side(p - vec2(width + gap + 0.5 * depth, y)));
    }
    return d;
}
