// Rewrites of linear values, whose weights depend on uniforms alone and so go to the prelude. They
// change the rounding, which GLSL allows.
#pragma once

#include "graph/simplify.h"

// Returns an ADD or SUB that ends a chain of linear maps as a * u + b * v + c, or LM_NO_NODE.
// Intervals put a box around each turned box, so they would grow by up to 1.4 at every turn, and
// the last point would need all the turns before it.
lm_id lm_fold_linear(lm_graph *graph, lm_op op, lm_id a, lm_id b);

// Returns the DDX or DDY of a value that is linear along that axis as its slope, which is the same
// at every pixel, or LM_NO_NODE. Intervals would allow the difference across the whole tile.
lm_id lm_fold_derivative(lm_graph *graph, lm_op op, lm_id a);

// x * slopes[0] + y * slopes[1] + offset, at the centres of pixels. All three are uniform.
typedef struct lm_affine {
    lm_id slopes[2], offset;
} lm_affine;

// False unless a value is that but for rounding, as most texture coordinates are.
bool lm_find_affine(lm_graph *graph, lm_id value, lm_affine *affine);
