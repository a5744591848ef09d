// What a pen holds, and its contours as lines and arcs.
#pragma once

#include "path/bezier.h"

typedef enum lm_segment_kind {
    LM_SEGMENT_MOVE,
    LM_SEGMENT_LINE,
    LM_SEGMENT_CURVE,
    LM_SEGMENT_CLOSE,
} lm_segment_kind;

// It starts where the one before it ends. Each contour starts with a move.
typedef struct lm_segment {
    lm_vector controls[2], end;
    double weight;
    lm_segment_kind kind;
    bool is_implied; // its end is no vertex of the drawing: it is inside an arc, or follows a close
} lm_segment;

struct limn_pen {
    LM_ARRAY(lm_segment) segments;
    lm_vector start, at; // of the last contour
    double largest;      // of the coordinates
    double least_size;   // of its curves, when it is filled
    limn_error mistake;
};

// False if the pen is NULL or a mistake has stuck to it.
bool lm_pen_check(const limn_pen *pen, limn_error *error);

// Of any segment but a move.
static inline lm_bezier bezier_of(const lm_segment *s) {
    if (s->kind != LM_SEGMENT_CURVE) return (lm_bezier){{s[-1].end, s[-1].end, s->end, s->end}, 1};
    return (lm_bezier){{s[-1].end, s->controls[0], s->controls[1], s->end}, s->weight};
}

// The index after the contour whose move is at `first`.
size_t lm_pen_contour_end(const limn_pen *pen, size_t first);

// Adds the lines and arcs of any segment but a move. `least_size` is as for lm_bezier_to_arcs.
bool lm_segment_to_edges(const lm_segment *segment, const limn_matrix *matrix, double least_size,
                         lm_edges *edges, limn_error *error);
