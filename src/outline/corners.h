// The corner between two runs of a ring.
#pragma once

#include "outline/edge_search.h"
#include "outline/runs.h"

typedef struct lm_corner {
    bool is_found;
    bool is_stop;  // no piece may cut it off
    bool is_far;   // from the crossings, at the end of a long thin tip
    bool is_wedge; // its sides meet at a clear angle
    lm_vector at;
} lm_corner;

// `b` follows `a` in a ring from lm_find_runs. Where there is a corner, a run that went on around
// it is shortened. Denormals must be flushed.
limn_status lm_find_corner(lm_sign_field *field, const lm_ring *ring, double thin, lm_edge_run *a,
                           lm_edge_run *b, lm_corner *corner);
