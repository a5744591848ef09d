// Folding a chain of linear maps, such as one turn after another, into a single map.
//
// Intervals put a box around each turned box, so they grow by up to 1.4 at every turn, and the last
// point needs all the turns before it. As a * u + b * v + c, with weights that depend on uniforms
// alone, it has exact intervals and four operations. It rounds differently, which GLSL allows.
#pragma once

#include "graph/simplify.h"

// Returns the ADD or SUB of two nodes in that form, or LM_NO_NODE if it ends no such chain.
lm_id lm_fold_linear(lm_graph *graph, lm_op op, lm_id a, lm_id b);
