// Closed loops of vertices, and the same as edges.
#pragma once

#include "base/plane.h"
#include "path/path.h"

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
    LM_ARRAY(lm_tip_side) tips; // only in an outline for a bake, which is never scaled
} lm_loops;

void lm_loops_free(lm_loops *loops);

static inline size_t lm_loop_start(const lm_loops *loops, size_t loop) {
    return loop ? loops->ends.items[loop - 1] : 0;
}

static inline size_t lm_loop_size(const lm_loops *loops, size_t loop) {
    return loops->ends.items[loop] - lm_loop_start(loops, loop);
}

// The piece from a loop's vertex, whose index wraps around. It may turn by more than a quarter.
static inline lm_edge lm_loop_edge(const lm_loops *loops, size_t loop, size_t index) {
    const limn_vertex *vertices = loops->vertices.items + lm_loop_start(loops, loop);
    size_t count = lm_loop_size(loops, loop);
    limn_vertex a = vertices[index % count], b = vertices[(index + 1) % count];
    return (lm_edge){a.x, a.y, b.x, b.y, a.bulge, LM_EDGE_BORDER};
}

// Negative for a hole.
double lm_loop_area(const lm_loops *loops, size_t loop);

// These are false when memory runs out.
bool lm_loops_add(lm_loops *loops, const limn_vertex *vertices, size_t count);
bool lm_loops_copy(lm_loops *to, const lm_loops *from, size_t loop);
bool lm_loop_to_edges(const lm_loops *loops, size_t loop, lm_edges *edges);
// The edges are runs that close. A matrix that mirrors them takes them backwards.
bool lm_loops_of_edges(lm_loops *loops, const lm_edges *edges, const limn_matrix *matrix);
// Replaces each arc by chords that stray from it by `error` at most. It can also fail for the
// limit.
bool lm_flatten_loops(lm_loops *to, const lm_loops *from, double error, limn_error *failure);
