// Random boolean trees of library shapes. No field here changes faster than the point moves.
#pragma once

#include "support/test.h"

#include <limn/limn.h>

static inline float between(rng *r, double low, double high) {
    return (float)rng_between(r, low, high);
}

static inline limn_shape any_figure(limn_scene *s, rng *r) {
    float a = between(r, 0.3, 1), b = between(r, 0.3, 1), share = between(r, 0.2, 0.8);
    switch (rng_below(r, 16)) {
    case 0: return limn_circle(s, a);
    case 1: return limn_box(s, a, b);
    case 2: return limn_rounded_box(s, a, b, 0.3f * share);
    case 3: return limn_regular_polygon(s, a, 3 + (int)(8 * share));
    case 4: return limn_star(s, a, 5 + (int)(4 * b), 2 + 2 * share);
    case 5: return limn_ellipse(s, a, b);
    case 6: return limn_moon(s, share, 1, 0.9f);
    case 7: return limn_pie(s, 3 * share, a);
    case 8: return limn_arc(s, 3 * share, a, 0.1f);
    case 9: return limn_vesica(s, a * share, a);
    case 10: return limn_heart(s);
    case 11: return limn_rounded_cross(s, a);
    case 12: return limn_stairs(s, a / 4, b / 4, 4);
    case 13: return limn_shell(limn_hexagon(s, a), 0.1f * share);
    case 14: return limn_grow(limn_bezier(s, -a, 0, 0, 2 * b, a, share), 0.1f);
    default: return limn_rhombus(s, a, 0.3f * b);
    }
}

static inline limn_shape loose_leaf(limn_scene *s, rng *r) {
    limn_shape shape = any_figure(s, r);
    shape = limn_scale(shape, between(r, 0.3, 0.7));
    shape = limn_rotate(shape, between(r, 0, 7));
    float x = between(r, -0.5, 0.5), y = between(r, -0.5, 0.5);
    return limn_translate(shape, x, y);
}

// On a coarse grid, discs touch, edges are shared, corners meet and cuts are flush.
static inline limn_shape snapped_leaf(limn_scene *s, rng *r) {
    float a = 0.2f * (float)(1 + rng_below(r, 2)), b = 0.2f * (float)(1 + rng_below(r, 2));
    float x = 0.2f * (float)rng_below(r, 5) - 0.4f, y = 0.2f * (float)rng_below(r, 5) - 0.4f;
    limn_shape shapes[] = {limn_circle(s, a), limn_circle(s, b), limn_box(s, a, b),
                           limn_box(s, b, a), limn_rhombus(s, a, a)};
    return limn_translate(shapes[rng_below(r, 5)], x, y);
}

typedef limn_shape leaf_maker(limn_scene *s, rng *r);

static inline limn_shape tree(limn_scene *s, rng *r, leaf_maker *leaf, uint32_t leaves) {
    if (leaves == 1) return leaf(s, r);
    uint32_t right = 1 + rng_below(r, leaves / 2);
    limn_shape a = tree(s, r, leaf, leaves - right), b = tree(s, r, leaf, right);
    switch (rng_below(r, 9)) {
    case 0: return limn_intersect(a, b);
    case 1: return limn_xor(a, b);
    case 2:
    case 3:
    case 4: return limn_subtract(a, b);
    case 5: return leaf == loose_leaf ? limn_smooth_union(a, b, 0.1f) : limn_union(a, b);
    default: return limn_union(a, b);
    }
}
