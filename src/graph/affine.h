// Recognising a value that is an affine function of a pixel's centre, as most texture coordinates
// are.
#pragma once

#include "graph/graph.h"

// The value is x * slopes[0] + y * slopes[1] + offset, but for rounding. All three are uniform.
typedef struct lm_affine {
    lm_id slopes[2], offset;
} lm_affine;

// False if the value is no such function, or takes many operations to be one.
bool lm_find_affine(lm_graph *graph, lm_id value, lm_affine *form);
