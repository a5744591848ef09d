// The contour of the area that edges sweep as they move to their right. Strokes and sharp offsets
// both build one, and then weld it by its winding numbers.
#pragma once

#include "path/edge.h"

typedef struct lm_sweep {
    lm_edges *contour;
    double distance; // by which the edges move
    lm_vector at;    // where the contour has got to
    bool is_out_of_memory;
} lm_sweep;

void lm_sweep_line(lm_sweep *sweep, lm_vector to);
void lm_sweep_arc(lm_sweep *sweep, lm_vector to, double bulge);

// Adds the moved copy of an edge, from `at` to `to`. `last` is the edge's direction at its end.
void lm_sweep_edge(lm_sweep *sweep, const lm_edge *edge, lm_vector last, lm_vector to);
