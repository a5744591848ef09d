// What a shape's box promises: outside it, the shape's value is at least the distance to the box.
#pragma once

#include "shape/scene.h"
#include "shape/scenes.h"

// Returns false at a point that breaks the promise. The points lie around the box, and most are
// near it.
static inline bool keeps_to_its_box(limn_shape shape, rng *r, limn_vec2 *culprit) {
    enum { TRIES = 1500 };
    lm_extent extent = lm_extent_of(shape);
    if (extent.kind != LM_BOUNDED_SHAPE) return true;
    limn_bounds b = extent.box;
    limn_vec2 points[TRIES];
    float values[TRIES];
    for (int i = 0; i < TRIES; i++) {
        float gap = 2 * powf((float)rng_between(r, 0.05, 1), 4),
              along = (float)rng_between(r, 0, 1);
        points[i] = i % 2 ? (limn_vec2){i % 4 == 1 ? b.x0 - gap : b.x1 + gap,
                                        b.y0 - gap + along * (b.y1 - b.y0 + 2 * gap)}
                          : (limn_vec2){b.x0 - gap + along * (b.x1 - b.x0 + 2 * gap),
                                        i % 4 ? b.y0 - gap : b.y1 + gap};
    }
    limn_query *query = query_shape(shape);
    assert_true(limn_query_distances(query, points, TRIES, values, NULL));
    limn_query_destroy(query);
    for (int i = 0; i < TRIES; i++) {
        limn_vec2 p = *culprit = points[i];
        float to_box = hypotf(fmaxf(fmaxf(b.x0 - p.x, p.x - b.x1), 0),
                              fmaxf(fmaxf(b.y0 - p.y, p.y - b.y1), 0));
        if (values[i] < to_box * (1 - 1e-4f) - 1e-6f) return false;
    }
    return true;
}
