// Béziers and parts of ellipses, and the arcs that stand for them.
#pragma once

#include "path/edge.h"

// A rational cubic Bézier whose two inner points have one weight, which is 1 for a plain Bézier.
// A matrix that is applied to its points applies to all of it.
typedef struct lm_bezier {
    lm_vector points[4];
    double weight;
} lm_bezier;

lm_bezier lm_bezier_of_arc(const lm_edge *arc);
lm_bezier lm_bezier_mapped(const lm_bezier *curve, const limn_matrix *matrix);

// `u` runs from 0 to 1.
lm_vector lm_bezier_point(const lm_bezier *curve, double u);
lm_vector lm_bezier_velocity(const lm_bezier *curve, double u);
// Its direction at the start or the end, of length 1. Zero if the whole curve is one point.
lm_vector lm_bezier_direction(const lm_bezier *curve, bool is_at_end);

// Adds arcs from its start to its end. They depend on the curve alone, and not on its direction, so
// regions that share a curve leave no gap. A curve smaller than `least_size` gets the tolerance of
// one that size. False when memory runs out.
bool lm_bezier_to_arcs(const lm_bezier *curve, double least_size, lm_edges *edges);
