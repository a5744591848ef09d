// Places where fitted pieces cross, and around which the edge must be followed point by point.
#pragma once

#include "outline/lattice.h"

typedef struct lm_tangle {
    double x, y, radius;
    double column; // of the plane, cut into strips as wide as the largest radius
} lm_tangle;

// A zeroed one is empty.
typedef struct lm_tangles {
    LM_ARRAY(lm_tangle) list; // by column, and then from the bottom up
    double radius;            // of the next to be added, and no less than any so far
} lm_tangles;

// Adds the places where two pieces cross, or follow the same stretch of edge.
// False when memory runs out, or after a cancel.
bool lm_find_tangles(const lm_box_tree *tree, double thin, lm_tangles *tangles, lm_work *work);

bool lm_is_tangled(const lm_tangles *tangles, double x, double y);

// Sets `is_tangled` throughout a ring, and returns whether any crossing has it.
bool lm_mark_tangles(const lm_tangles *tangles, lm_ring *ring);
