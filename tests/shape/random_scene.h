// Random shapes and random stacks of layers, within about -1..1 both ways.
#pragma once

#include "support/test.h"

#include <limn/glsl.h>
#include <limn/path.h>

static inline float random_in(rng *r, double low, double high) {
    return (float)rng_between(r, low, high);
}

// Braces fix the order in which they are drawn.
#define RANDOM_NUMBERS(r) \
    { random_in(r, 0.2, 1), random_in(r, 0.2, 1), random_in(r, -1, 1), random_in(r, -1, 1) }

static inline limn_shape random_path(limn_scene *s, const float n[4]) {
    limn_pen *pen = limn_pen_create();
    limn_move_to(pen, -n[0], -n[1]);
    limn_line_to(pen, n[1], n[2]);
    limn_quadratic_to(pen, 1, 1, n[3], n[0]);
    limn_path *path = limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, NULL);
    limn_shape shape = limn_path_shape(s, path);
    limn_path_destroy(path);
    limn_pen_destroy(pen);
    return shape;
}

static inline limn_shape random_leaf(limn_scene *s, rng *r) {
    const float n[] = RANDOM_NUMBERS(r);
    switch (rng_below(r, 12)) {
    case 0: return limn_box(s, n[0], n[1]);
    case 1: return limn_rounded_box(s, n[0], n[1], 0.15f);
    case 2: return limn_segment(s, n[0], n[2], n[3], -n[1]);
    case 3: return limn_star(s, n[0], 3 + (int)(5 * n[1]), 2.5f);
    case 4: return limn_heart(s);
    case 5:
        return limn_polygon(s, (limn_vec2[]){{n[0], n[2]}, {-n[1], n[3]}, {n[3], 1}, {0, -1}}, 4);
    case 6: return random_path(s, n);
    case 7:
        return limn_with(limn_circle(s, 1), "radius",
                         limn_times(limn_parameter(s, "size", 0.8f), limn_constant(s, n[0])));
    case 8: return limn_ellipse(s, n[0], n[1]);
    default: return limn_circle(s, n[0]);
    }
}

static inline limn_shape random_shape(limn_scene *s, rng *r, int depth);

static inline limn_shape random_join(limn_scene *s, rng *r, limn_shape a, int depth) {
    const float n[] = RANDOM_NUMBERS(r);
    limn_shape b = limn_translate(random_shape(s, r, depth), n[2], n[3]);
    switch (rng_below(r, 17)) {
    case 0: return limn_intersect(a, b);
    case 1: return limn_subtract(a, b);
    case 2: return limn_xor(a, b);
    case 3: return limn_smooth_union(a, b, n[0]);
    case 4: return limn_smooth_intersect(a, b, n[0]);
    case 5: return limn_smooth_subtract(a, b, n[0]);
    case 6: return limn_round_union(a, b, n[0]);
    case 7: return limn_round_intersect(a, b, n[0]);
    case 8: return limn_round_subtract(a, b, n[0]);
    case 9: return limn_chamfer_union(a, b, n[0]);
    case 10: return limn_chamfer_intersect(a, b, n[0]);
    case 11: return limn_chamfer_subtract(a, b, n[0]);
    case 12: return limn_morph(a, b, 0.5f + n[2]);
    case 13: return limn_groove(a, b, n[0] / 4, n[1] / 4);
    case 14: return limn_min(a, b);
    case 15: return limn_max(a, b);
    default: return limn_union(a, b);
    }
}

static inline limn_shape random_shape(limn_scene *s, rng *r, int depth) {
    if (depth == 0) return random_leaf(s, r);
    limn_shape a = random_shape(s, r, depth - 1);
    const float n[] = RANDOM_NUMBERS(r);
    switch (rng_below(r, 16)) {
    case 0: return limn_grow(a, n[2] / 4);
    case 1: return limn_shell(a, n[0] / 2);
    case 2: return limn_elongate(a, n[0], n[1]);
    case 3: return limn_translate(a, n[2], n[3]);
    case 4: return limn_rotate(a, 7 * n[2]);
    case 5: return limn_scale(a, n[2] < 0 ? -n[0] : 1 + n[0]);
    case 6: return limn_flip(a, n[0], n[2], n[3], -n[1]);
    case 7: return limn_mirror(a, n[0], n[2], n[3], -n[1]);
    case 8: return limn_repeat_grid(a, 2 * n[0], 2 * n[1], 3, 2);
    case 9: return limn_repeat_polar(limn_translate(a, n[0], n[2]), 5);
    default: return random_join(s, r, a, depth - 1);
    }
}

static inline limn_shape random_placed_shape(limn_scene *s, rng *r) {
    const float n[] = RANDOM_NUMBERS(r);
    limn_shape shape = rng_below(r, 20) ? random_shape(s, r, (int)rng_below(r, 5) / 2)
                                        : limn_half_plane(s, 0.6f, 0.8f, n[2]);
    if (rng_below(r, 20) == 0) {
        limn_shape parts[60];
        for (int i = 0; i < 60; i++) {
            const float at[] = RANDOM_NUMBERS(r);
            parts[i] = limn_translate(limn_circle(s, at[0] / 12), at[2], at[3]);
        }
        return limn_union_all(s, parts, 60);
    }
    return limn_translate(limn_scale(shape, n[0] * n[0] * n[1]), 1.2f * n[2], 1.2f * n[3]);
}

static inline limn_color random_color(limn_scene *s, rng *r) {
    const float n[] = RANDOM_NUMBERS(r);
    limn_color color = limn_rgba(n[0], n[2] * n[2], n[3] * n[3], rng_below(r, 2) ? 1 : n[1]);
    return rng_below(r, 6)
               ? color
               : limn_linear_gradient(s, n[2], -1, n[3], 1, color, limn_rgba(0, 1, 1, n[0]));
}

// It recurses into clips and groups.
static inline void add_random_layers(limn_scene *s, rng *r, uint32_t count, bool blends) {
    for (uint32_t i = 0; i < count; i++) {
        limn_set_blend(s, blends && rng_below(r, 4) == 0 ? (limn_blend)rng_below(r, 4)
                                                         : LIMN_BLEND_NORMAL);
        limn_shape shape = random_placed_shape(s, r);
        limn_color color = random_color(s, r);
        float size = random_in(r, 0, 0.4);
        switch (rng_below(r, 16)) {
        case 0:
            limn_push_clip(s, shape);
            add_random_layers(s, r, rng_below(r, count / 2 + 1), blends);
            limn_pop_clip(s);
            break;
        case 1:
            limn_push_group(s);
            add_random_layers(s, r, rng_below(r, count / 2 + 1), blends);
            limn_pop_group(s, size < 0.1f ? 1 : 2 * size);
            break;
        case 2: limn_paint(s, limn_cover_shadow(shape, size), color); break;
        case 3:
            limn_paint(s, limn_times(limn_cover_glow(shape, size), limn_constant(s, 0.7f)), color);
            break;
        case 4:
        case 5: limn_stroke(s, shape, size * size * size, color); break;
        default: limn_fill(s, shape, color);
        }
    }
}

static inline limn_scene *random_scene(uint64_t seed, bool blends) {
    rng r = {seed};
    limn_scene *scene = limn_scene_create();
    if (rng_below(&r, 4) == 0) limn_scene_use_pixels(scene);
    if (rng_below(&r, 2)) limn_background(scene, random_color(scene, &r));
    add_random_layers(scene, &r, 5 + rng_below(&r, 20), blends);
    return scene;
}
