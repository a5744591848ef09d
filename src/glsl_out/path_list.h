// A path for WebGL 1, which has no arrays of constants: a function that holds its boxes and edges.
#pragma once

#include "base/listing.h"
#include "path/edge_tree.h"

// Defines `float limn_pathNUMBER(vec2 p)`, which calls path_list.glsl. The locale must be "C".
void lm_write_path_list(lm_listing *out, const lm_edge_tree *tree, uint32_t number);
