// Turning a ring of crossings into a loop of few lines and arcs.
#pragma once

#include "outline/corners.h"

typedef struct lm_fit_rules {
    double thin;      // the width under which gaps and slivers have vanished
    double error;     // how far a piece may stray from a crossing
    double noise;     // how far the crossings themselves may stray from the edge
    lm_tape field;    // negative inside
    bool leaves_tips; // cusps get no corner, since lm_find_tips follows them
} lm_fit_rules;

// One thread's scratch memory. Zero it, and set up the field.
typedef struct lm_fitter {
    lm_sign_field field;
    lm_ring ring; // the input, which fitting uses up
    LM_ARRAY(lm_bracket) brackets;
    lm_edge_runs runs;
    LM_ARRAY(lm_corner) corners; // one after each run
    lm_ring points; // the ring with its corners put in, and its first point again at the end
    LM_ARRAY(uint32_t) knots; // the indices in `points` at which a piece may end
    LM_ARRAY(uint32_t) stops; // the indices in `knots` at which one must
} lm_fitter;

// Moves the ring's guesses to the edge or drops them, and adds crossings where it turns sharply.
limn_status lm_refine_ring(lm_fitter *fitter, double thin);

// Fills in `points`, `knots` and `stops`. The first and the last knot are stops.
limn_status lm_place_knots(lm_fitter *fitter, const lm_fit_rules *rules);

// Adds the refined ring to the loops, unless it has no area. Denormals must be flushed.
limn_status lm_fit_ring(lm_fitter *fitter, const lm_fit_rules *rules, lm_loops *loops);
void lm_fitter_free(lm_fitter *fitter);
