// What a limn_outline holds.
#pragma once

#include "base/array.h"
#include "outline/box_tree.h"
#include "outline/loops.h"
#include "query/nan.h"

#include <limn/outline.h>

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
// An outline of these loops that is otherwise like another. It takes them over, also when it fails.
limn_outline *lm_outline_like(const limn_outline *model, lm_loops *loops, limn_error *error);

static inline limn_bounds lm_outline_bounds(const limn_outline *outline, double margin) {
    const limn_measures *m = &outline->measures;
    return (limn_bounds){(float)(m->x0 - margin), (float)(m->y0 - margin), (float)(m->x1 + margin),
                         (float)(m->y1 + margin)};
}

// Its edges and its tips. The path belongs to the outline.
const limn_path *lm_outline_path(const limn_outline *outline, limn_error *error);
