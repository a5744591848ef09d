// What a limn_path holds: the lines and circular arcs of its edge.
#pragma once

#include "base/array.h"
#include "base/platform/compiler.h"

#include <limn/path.h>

#include <stdatomic.h>

enum { LM_MAX_EDGES = 1 << 22 };

// A border has the inside on its left and the outside on its right. A hairline has the same on both
// sides, and counts only for the distance.
typedef enum lm_edge_kind { LM_EDGE_BORDER, LM_HAIRLINE_OUTSIDE, LM_HAIRLINE_INSIDE } lm_edge_kind;

// Its ends differ, and it turns by a quarter at most. `bulge` is as in limn_vertex.
typedef struct lm_edge {
    double x0, y0, x1, y1, bulge;
    lm_edge_kind kind;
} lm_edge;

// Edges meet only at their ends, to within rounding. Where one starts exactly where the one before
// it ends, the two share a corner. So do the last and the first of such a run, if it closes.
typedef LM_ARRAY(lm_edge) lm_edges;

struct limn_path {
    atomic_size_t references;
    lm_edges edges;
    limn_bounds bounds;
    bool is_stand_in; // for a polygon or an outline, which is traced like any other field
    _Atomic(struct lm_edge_tree *) tree; // built when it first becomes a shape
};

// It takes the edges over, also when it fails.
limn_path *lm_path_create(lm_edges *edges, limn_error *error);
LM_EXPORTED limn_path *lm_path_retain(const limn_path *path);
