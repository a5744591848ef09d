// Cutting a border into the stretches that one line or one arc can follow.
#pragma once

#include "import/bitmap/circle.h"

// It shares its first and last points with its neighbours.
typedef struct lm_stretch {
    size_t first, last;
    lm_circle circle;
} lm_stretch;

// A point at which a stretch may end, and the best way found to reach it.
typedef struct lm_knot {
    size_t point, previous;
    double cost;
    bool is_arc;
} lm_knot;

// Set `blur` and `tolerance`, and zero the rest. It serves one border after another.
typedef struct lm_stretches {
    double blur;                      // as in lm_borders
    double tolerance;                 // for an anti-aliased border
    LM_ARRAY(lm_border_point) points; // the border's, with the first again at the end
    LM_ARRAY(lm_knot) knots;
    LM_ARRAY(lm_stretch) list;
    size_t missed; // the point that last ruled a stretch out
} lm_stretches;

// How closely the anti-aliased borders of a picture should be followed, given their noise.
double lm_border_tolerance(const lm_borders *borders, bool is_noisy);

// False when memory runs out.
bool lm_find_stretches(lm_stretches *stretches, const lm_borders *borders, lm_border border);
void lm_stretches_free(lm_stretches *stretches);

static inline lm_vector lm_position_of(lm_border_point point) {
    return (lm_vector){point.x, point.y};
}
