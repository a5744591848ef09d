// Where scanlines, which are horizontal lines, cross loops.
#pragma once

#include "outline/loops.h"
#include "path/edge.h"

// Adds a loop as edges that each only rise or only fall, turned by the angle whose cosine and sine
// `turn` holds. False when memory runs out.
bool lm_add_monotone_edges(const lm_loops *loops, size_t loop, lm_vector turn, lm_edges *edges);

// A line through a vertex counts as just above it, so each loop is crossed an even number of times.
static inline bool lm_crosses_scanline(const lm_edge *edge, double y) {
    return (edge->y0 <= y) != (edge->y1 <= y);
}

// For a monotone edge that does cross.
double lm_scanline_x(const lm_edge *edge, double y);
