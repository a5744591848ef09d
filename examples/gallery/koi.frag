// A pond made from the layers of one SVG. A warp bends each fish, its inner distance rounds its
// back, and its outer distance makes the ripples. Try --frames 377 -o koi.mp4 to see them swim.
#include "stage.glsl"

const float SIZE = 0.0092; // of one of the file's millimetres
const float BEND = 1.1;    // the radius of a fish's spine

// Bends the page, with a wave that grows towards the tail.
vec2 swim(vec2 p, float heading) {
    p = opRotate(p, heading + 0.03 * sin(u_time)) + vec2(-0.14, BEND - 0.49);
    vec2 q = vec2(BEND * atan(p.x, p.y), length(p) - BEND) / SIZE;
    q.y += 9.0 * (1.0 - smoothstep(-100.0, 70.0, q.x)) * sin(0.025 * q.x + 2.0 * u_time + 5.6);
    return q + vec2(100.0, 50.0);
}

#define LAYER(q, id) (SIZE * sdFile(q, "koi.svg#" id))

float silhouette(vec2 q) { return SIZE * sdFile(q, "koi.svg"); }

vec3 koi(vec3 colour, vec2 q, vec3 skin, vec3 markings) {
    float body = LAYER(q, "body"), fins = LAYER(q, "fins");
    vec3 fin = mix(mix(markings, skin, 0.25), skin, gradientSpan(body, 0.0, 0.2));
    float sheer = mix(1.0, 0.6, gradientSpan(body, 0.02, 0.33));
    colour = paintOver(colour, fin, sheer * coverFill(fins, pixel()));
    colour = paintOver(colour, PAPER, 0.55 * coverFill(LAYER(q, "rays"), pixel()));
    colour = paintOver(colour, PAPER, 0.6 * coverStroke(fins, 0.004, pixel()));

    vec3 back = fill(skin, markings, LAYER(q, "patches") - 0.004);
    // Scales are rows of arcs, which fade towards the head.
    vec2 cell = vec2(q.x + 2.5 * floor(q.y / 4.0 + 0.5), q.y);
    float scales = SIZE * sdCircle(opRepeat(cell, vec2(5.0, 4.0)) - vec2(1.5, 0.0), 2.8);
    back *= 1.0 - 0.14 * gradientSpan(q.x, 158.0, 140.0) * coverStroke(scales, 0.005, pixel());
    back = paintOver(back, mix(skin, PAPER, 0.6), 0.75 * coverFill(LAYER(q, "spine"), pixel()));
    back *= mix(vec3(0.62, 0.62, 0.7), vec3(1.0), sqrt(gradientSpan(-body, 0.0, 0.09)));
    return fill(fill(colour, back, body), NIGHT, LAYER(q, "eyes"));
}

float pad(vec2 p, float radius) {
    return opSmoothSubtract(sdCircle(p, radius), sdPie(p, bearing(0.17), 1.0), 0.015);
}

vec3 lily_pad(vec3 colour, vec2 p, float radius, float turn) {
    colour *= 1.0 - 0.45 * coverShadow(pad(opRotate(p - vec2(0.05, -0.07), turn), radius), 0.05);
    p = opRotate(p, turn);
    vec3 leaf = mix(vec3(0.5, 0.72, 0.36), vec3(0.15, 0.48, 0.33), length(p) / radius);
    float veins = sdSegment(opRepeatPolar(p, 13), vec2(0.0), vec2(0.85 * radius, 0.0));
    leaf = paintOver(leaf, vec3(0.7, 0.86, 0.5), 0.4 * coverStroke(veins, 0.005, pixel()));
    leaf = stroke(leaf, vec3(0.45, 0.7, 0.4), pad(p, radius), 0.018);
    return fill(colour, leaf, pad(p, radius));
}

vec3 blossom(vec3 colour, vec2 p, float radius) {
    for (int ring = 0; ring < 3; ring++) {
        float reach = radius * (1.0 - 0.24 * float(ring));
        vec2 q = opRepeatPolar(opRotate(p, 0.39 * float(ring)), 8);
        float petal = sdOrientedVesica(q, vec2(0.0), vec2(reach, 0.0), 0.2 * reach);
        colour *= 1.0 - 0.3 * coverShadow(petal, 0.03);
        colour = fill(colour, mix(PAPER, vec3(0.98, 0.5, 0.6), length(p) / reach), petal);
    }
    return fill(colour, AMBER, sdStar(p, 0.2 * radius, 12, 4.0));
}

void main() {
    vec2 p = position();
    const float FIRST = 0.22, SECOND = FIRST + radians(180.0);
    vec2 one = swim(p, FIRST), other = swim(p, SECOND);

    float depth = gradientSpan(length(p), 0.1, 1.9);
    vec3 colour = mix(vec3(0.05, 0.4, 0.45), vec3(0.02, 0.12, 0.22), depth);
    float fish = opUnion(silhouette(one), silhouette(other));
    float wave = sqrt(max(fish, 0.0)) * 9.0 - u_time / radians(180.0);
    float ripple = abs(fract(wave) - 0.5) * sqrt(max(fish, 0.01)) / 4.5;
    float fade = 0.35 * gradientSpan(fish, 0.02, 0.06) * gradientSpan(fish, 1.1, 0.0);
    colour = paintOver(colour, mix(TEAL, PAPER, 0.5), fade * coverStroke(ripple, 0.005, pixel()));

    vec2 below = p - vec2(0.05, -0.08);
    float shadow = opUnion(silhouette(swim(below, FIRST)), silhouette(swim(below, SECOND)));
    colour *= 1.0 - 0.45 * coverShadow(shadow, 0.05);
    colour = koi(colour, one, PAPER, vec3(0.92, 0.25, 0.14));
    colour = koi(colour, other, vec3(1.0, 0.68, 0.2), vec3(0.14, 0.12, 0.18));

    colour = lily_pad(colour, p - vec2(-1.45, -0.55), 0.38, -0.9);
    colour = lily_pad(colour, p - vec2(-1.62, 0.12), 0.2, 2.0);
    colour = lily_pad(colour, p - vec2(1.5, 0.68), 0.33, 2.2);
    colour = lily_pad(colour, p - vec2(1.38, -0.72), 0.16, 0.6);
    colour = blossom(colour, p - vec2(-1.27, -0.68), 0.25);
    gl_FragColor = vec4(blossom(colour, p - vec2(1.55, 0.4), 0.17), 1.0);
}
