// What the kernel for multi-channel distances is given: some edges, and 16 points.
#pragma once

#include "eval/tape.h"
#include "path/edge_tree.h"

#include <stdalign.h>

enum { LM_CHANNELS = 3, LM_ALL_CHANNELS = 7 };

// An edge's index, above a bit for each channel that it belongs to.
typedef uint32_t lm_colored_edge;

typedef struct lm_channel_search {
    alignas(64) float x[LM_LANES], y[LM_LANES];
    // For each channel's nearest edge: about the square of its distance, or else infinity; and how
    // far the point is to the left of it, with the edge carried on straight past its ends.
    float squares[LM_CHANNELS][LM_LANES], sides[LM_CHANNELS][LM_LANES];
    float least_square[LM_LANES]; // of the distance to any edge

    const lm_flat_edge *edges;
    const lm_colored_edge *list;
    size_t count;
    // If this is not NULL, it gets for each of the list the lanes in which that edge may be a
    // nearest one, for some point within `radius`, and no further than `reach` from it.
    lm_lanes *matters;
    float radius, reach;
} lm_channel_search;
