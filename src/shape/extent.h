// What is known of where a term lies, from the numbers that made it. It lets a paint layer be
// placed without computing it. Each box is widened for the rounding of the term's own arithmetic.
#pragma once

#include "render/bounds.h"

typedef enum lm_extent_kind {
    LM_UNBOUNDED,
    LM_BOUNDED_SHAPE, // outside the box, it is at least the distance to the box
    LM_BOUNDED_COVER, // it is 0 or NaN from LM_COVER_PIXELS outside the box
} lm_extent_kind;

typedef struct lm_extent {
    limn_bounds box;
    lm_extent_kind kind;
    float least_nodes; // a lower bound on the size of its graph, from the repetitions in it
} lm_extent;

#define LM_NO_EXTENT ((lm_extent){.kind = LM_UNBOUNDED})

// It is unbounded if a side is huge or NaN.
static inline lm_extent lm_shape_box(float x0, float y0, float x1, float y1) {
    float slack = 0x1p-20f * (fabsf(x0) + fabsf(y0) + fabsf(x1) + fabsf(y1));
    return (lm_extent){{x0 - slack, y0 - slack, x1 + slack, y1 + slack},
                       slack < 1e24f ? LM_BOUNDED_SHAPE : LM_UNBOUNDED,
                       0};
}

// The box around some points, each an x and a y.
static inline lm_extent lm_points_box(const float *coordinates, size_t count) {
    limn_bounds b = LM_NO_BOUNDS;
    for (const float *p = coordinates; p < coordinates + 2 * count; p += 2)
        b = lm_bounds_join(b, lm_point_bounds(p[0], p[1]));
    return lm_shape_box(b.x0, b.y0, b.x1, b.y1);
}

// Each of the next four is unbounded unless its operands are shapes with boxes.

static inline lm_extent lm_extent_widened(lm_extent a, float x, float y) {
    x = lm_greaterf(x, 0), y = lm_greaterf(y, 0);
    return a.kind == LM_BOUNDED_SHAPE
               ? lm_shape_box(a.box.x0 - x, a.box.y0 - y, a.box.x1 + x, a.box.y1 + y)
               : LM_NO_EXTENT;
}

static inline lm_extent lm_extent_joined(lm_extent a, lm_extent b) {
    if (a.kind != LM_BOUNDED_SHAPE || b.kind != LM_BOUNDED_SHAPE) return LM_NO_EXTENT;
    a.box = lm_bounds_join(a.box, b.box);
    return a;
}

// Its image under x' = xx * x + xy * y + dx and so on, which must keep circles round. The centre
// moves, and the half sizes mix. Both round, by less than the slack on the way in.
static inline lm_extent lm_extent_mapped(lm_extent a, float xx, float xy, float yx, float yy,
                                         float dx, float dy) {
    if (a.kind != LM_BOUNDED_SHAPE) return LM_NO_EXTENT;
    limn_bounds b = lm_shape_box(a.box.x0, a.box.y0, a.box.x1, a.box.y1).box;
    float x = (b.x0 + b.x1) / 2, y = (b.y0 + b.y1) / 2, width = (b.x1 - b.x0) / 2,
          height = (b.y1 - b.y0) / 2;
    float across = fabsf(xx) * width + fabsf(xy) * height,
          up = fabsf(yx) * width + fabsf(yy) * height;
    dx += xx * x + xy * y, dy += yx * x + yy * y;
    return lm_shape_box(dx - across, dy - up, dx + across, dy + up);
}

// Of a coverage that is 0 from `reach` outside a shape.
static inline lm_extent lm_extent_covered(lm_extent a, float reach) {
    a = lm_extent_widened(a, reach, reach);
    if (a.kind) a.kind = LM_BOUNDED_COVER;
    return a;
}

static inline float lm_extent_area(lm_extent a) {
    return a.kind == LM_BOUNDED_SHAPE ? (a.box.x1 - a.box.x0) * (a.box.y1 - a.box.y0) : INFINITY;
}

// Of a value that is at least both shapes. The two boxes' overlap would not do: a point can be near
// both boxes and further from that.
static inline lm_extent lm_extent_smaller(lm_extent a, lm_extent b) {
    lm_extent smaller = lm_extent_area(b) < lm_extent_area(a) ? b : a;
    return smaller.kind == LM_BOUNDED_SHAPE ? smaller : LM_NO_EXTENT;
}

// Of a product, which is 0 wherever a coverage in it is. The box may be inside out, and still hold
// pixels once it has its margin.
static inline lm_extent lm_extent_product(lm_extent a, lm_extent b) {
    if (a.kind != LM_BOUNDED_COVER) return b.kind == LM_BOUNDED_COVER ? b : LM_NO_EXTENT;
    if (b.kind == LM_BOUNDED_COVER)
        a.box = (limn_bounds){lm_greaterf(a.box.x0, b.box.x0), lm_greaterf(a.box.y0, b.box.y0),
                              lm_lesserf(a.box.x1, b.box.x1), lm_lesserf(a.box.y1, b.box.y1)};
    return a;
}
