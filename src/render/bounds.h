// Joining and comparing rectangles of a field's coordinates.
#pragma once

#include <limn/program.h>

#include <math.h>

// Joining it to a rectangle gives that rectangle.
#define LM_NO_BOUNDS ((limn_bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline float lm_lesserf(float a, float b) { return a < b ? a : b; }
static inline float lm_greaterf(float a, float b) { return a > b ? a : b; }

static inline limn_bounds lm_point_bounds(float x, float y) { return (limn_bounds){x, y, x, y}; }

static inline limn_bounds lm_bounds_join(limn_bounds a, limn_bounds b) {
    return (limn_bounds){lm_lesserf(a.x0, b.x0), lm_lesserf(a.y0, b.y0), lm_greaterf(a.x1, b.x1),
                         lm_greaterf(a.y1, b.y1)};
}

static inline bool lm_bounds_contain(limn_bounds outer, limn_bounds inner) {
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && inner.x1 <= outer.x1 &&
           inner.y1 <= outer.y1;
}
