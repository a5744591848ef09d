// Strokes: dash.c cuts centre lines into dashes, and stroke.c turns each into a region.
#pragma once

#include "path/edge.h"

// One line or arc of a centre line. The directions are kept, since a short edge's own are noisy.
typedef struct lm_leg {
    lm_edge edge;
    lm_vector first, last; // its directions, of length 1
    bool is_in_curve;      // it starts inside a curve, where the only corner is a cusp
} lm_leg;

typedef LM_ARRAY(lm_leg) lm_legs;

// It has at least one leg. A dot is a leg whose ends are the same.
typedef struct lm_centre_line {
    const lm_leg *legs;
    size_t count;
    bool is_closed;
} lm_centre_line;

typedef bool lm_dash_visitor(void *user, lm_centre_line dash);

// Calls the visitor for each dash, until it fails. The dashes' lengths must have a positive sum.
// `dash_count` counts the dashes of all calls, for the limit.
bool lm_dash(lm_centre_line line, const limn_stroking *stroking, size_t *dash_count,
             lm_dash_visitor *visit, void *user, limn_error *error);
