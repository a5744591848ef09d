// Welding: from closed contours that may cross and overlap, to the border of what they enclose.
#pragma once

#include "path/edge.h"

// Points are welded if they are nearer than this share of the largest coordinate. It is about ten
// steps of a float, in which distances are computed.
#define LM_WELD_SPACING 1e-6

// Closed contours, which someone else owns.
typedef struct lm_operand {
    const lm_edge *edges;
    size_t count;
} lm_operand;

static inline lm_operand operand_of(const lm_edges *edges) {
    return (lm_operand){edges->items, edges->count};
}

typedef enum lm_weld_rule {
    LM_WELD_NONZERO,
    LM_WELD_POSITIVE,
    LM_WELD_EVEN_ODD,
    LM_WELD_POLYGON, // even-odd, and edges with the same on both sides stay as hairlines
    // For these two, each operand is itself welded. An intersection has two.
    LM_WELD_UNION,
    LM_WELD_INTERSECTION,
} lm_weld_rule;

// Both add closed loops to `border`, with the inside on their left.
bool lm_weld(const lm_operand *operands, size_t count, lm_weld_rule rule, lm_edges *border,
             limn_error *error);
// The union of any number of welded operands.
bool lm_unite(const lm_operand *operands, size_t count, lm_edges *border, limn_error *error);

lm_box lm_operand_box(lm_operand operand);

static inline double largest_in(lm_box box) {
    return lm_greater(lm_greater(-box.x0, box.x1), lm_greater(-box.y0, box.y1));
}
