// A path's edges in a tree of boxes, as flat tables of floats that the kernels and GLSL both read.
//
// The boxes are turned to fit what they hold. Around a stretch of curve such a box thins with the
// square of its length, so a search stays logarithmic where upright boxes would take √n steps.
#pragma once

#include "base/platform/compiler.h"
#include "path/path.h"

enum { LM_LEAF_EDGES = 4, LM_MAX_TREE_DEPTH = 40 };

// So large that adding it to the side that an edge computes overrides that side's sign.
#define LM_SURE_SIDE 1e30f

// An edge in its own frame, which has the origin at its middle, x along it, and y to its left.
// There it runs from (-half, rise) to (half, rise).
typedef struct lm_flat_edge {
    float x, y, along_x, along_y;
    float half, rise, cosine, sine; // the last two are its direction at the end
    float curvature;
    // For points that are nearest to its start, its middle part and its end: LM_SURE_SIDE if they
    // are inside, the negative if outside, and 0 if the edge's own side tells.
    float sides[3];
} lm_flat_edge;

typedef struct lm_flat_box {
    float x, y, along_x, along_y;
    float half_length, half_width;
    // With a `count` of 0, the first of its two children, which are neighbours. Else its first
    // edge.
    float first, count;
} lm_flat_box;

typedef struct lm_edge_tree {
    const limn_path *owner;
    lm_flat_edge *edges;
    LM_ARRAY(lm_flat_box) boxes; // the root comes first
    size_t edge_count;           // at least 1
    limn_bounds bounds;
    // Rounding changes a distance d by less than slack + d * LM_DISTANCE_ERROR.
    float slack;
    float far; // from this distance on, the whole path is one point to a float
} lm_edge_tree;

#define LM_DISTANCE_ERROR 0x1p-21f

// An edge much shorter than `slack` becomes a line. Its corners do not yet decide a side.
lm_flat_edge lm_flatten_edge(const lm_edge *edge, double slack);

// The tree of a path that is not empty, which lives as long as the path. It is built by the first
// call. NULL when memory runs out.
LM_EXPORTED const lm_edge_tree *lm_edge_tree_of(const limn_path *path);
void lm_edge_tree_destroy(lm_edge_tree *tree);

// The side of the nearest edge tells whether a point is inside, except where two edges are equally
// near to within rounding and disagree. This decides then, by the first edges that rays meet.
bool lm_edge_tree_contains(const lm_edge_tree *tree, float x, float y);

// The unit vector along which the distance grows, given the nearest edge and that distance.
limn_vec2 lm_edge_tree_normal(const lm_edge_tree *tree, uint32_t edge, float x, float y,
                              float distance);
