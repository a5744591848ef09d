// The styles in which limn draws a bare field. It adds this file, after paint_core.glsl, to shaders
// that have names of their own, so every global name here starts with "limn".
//
// `stride` is how much the field changes from one pixel to the next. Measuring an edge by that, and
// not by the pixel's size, keeps it one pixel wide for a field that is no true distance. `span` is
// about how much the field changes across the picture, and `pixel` is how much a true distance
// changes across one pixel.
#ifndef LIMN_STYLE_GLSL
#define LIMN_STYLE_GLSL

// The tiny shift puts an area where the field is exactly 0 inside.
vec4 limnStyleFill(float d, float stride, float span, float pixel) {
    return vec4(vec3(limnCover(d - 1e-19, stride)), 1.0);
}

vec4 limnStyleMask(float d, float stride, float span, float pixel) {
    return vec4(vec3(d <= 0.0 ? 1.0 : 0.0), 1.0);
}

// Bands are 1, 2 or 5 times a power of ten wide, and about forty fit across the picture.
vec4 limnStyleBands(float d, float stride, float span, float pixel) {
    float wanted = max(span, 1e-18) / 40.0;
    float power = pow(10.0, floor(log(wanted) / log(10.0)));
    float leading = wanted / power;
    float spacing = power * (leading < 1.5 ? 1.0 : leading < 3.5 ? 2.0 : leading < 7.5 ? 5.0 : 10.0);
    return vec4(limnBands(d, spacing, stride), 1.0);
}

// Grey within 2% of a slope of 1, deepening to full blue at a half and to full red at two. The
// inside is darker, and the edge is a line.
vec4 limnStyleSlope(float d, float stride, float span, float pixel) {
    float slope = stride / max(pixel, 1e-20);
    float excess = max(slope, 1.0 / max(slope, 1e-20)) - 1.02;
    vec3 tint = slope < 1.0 ? vec3(0.1, 0.4, 0.85) : vec3(0.87, 0.17, 0.13);
    vec3 color = mix(vec3(0.95), tint, sqrt(clamp(excess / 0.98, 0.0, 1.0)));
    color *= d <= 0.0 ? 0.84 : 1.0;
    return vec4(mix(color, vec3(0.1), limnCover(abs(d) - 0.75 * stride, stride)), 1.0);
}

#endif
