// What a limn_outline holds.
#pragma once

#include "base/array.h"
#include "outline/box_tree.h"
#include "query/nan.h"

#include <limn/outline.h>

enum { LM_MAX_PIECES = 1 << 21 };

// A side of a tip that is too thin for a loop. It counts toward the true distance, and the bounds.
typedef struct lm_tip_side {
    lm_vector from, to; // with the inside on its left
    double widths[2];   // the width of the tip at each end
    bool is_spike;      // the tip is inside, and reaches out; or else it is a gap
} lm_tip_side;

// A zeroed one is empty. Each loop has at least two vertices.
typedef struct lm_loops {
    LM_ARRAY(limn_vertex) vertices;
    LM_ARRAY(size_t) ends;      // for each loop, the index after its last vertex
    LM_ARRAY(lm_tip_side) tips; // only behind a bake, which is never scaled
} lm_loops;

void lm_loops_free(lm_loops *loops);

struct limn_outline {
    lm_loops loops;
    limn_measures measures;
    lm_nan nan; // of the field that it was traced from
    lm_box_tree tree;
    _Atomic(limn_path *) path; // made when it first becomes a shape
};

// Measures and indexes some loops, of which there is at least one, after multiplying their
// coordinates by `scale`. It takes them over, also when it fails. The last two go into the
// measures.
limn_outline *lm_outline_create(lm_loops *loops, double scale, double field_scale, double tolerance,
                                limn_error *error);
// Measures and indexes an outline's loops afresh, times `scale`. It uses up the outline.
limn_outline *lm_outline_remake(limn_outline *outline, double scale, limn_error *error);
