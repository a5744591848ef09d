// The paths of a graph as one array of vec4, in the layout that path_distance.glsl describes.
#pragma once

#include "base/error.h"
#include "path/edge_tree.h"

// In a texture the array fills rows of this width, and WebGL 2 always allows 2,048 rows.
enum { LM_PATH_TEXTURE_WIDTH = 2048, LM_MAX_PATH_TEXELS = 2048 * 2048 };

// As constants, this many make about 2 MB of text, which limn itself can still read.
enum { LM_MAX_CONSTANT_TEXELS = 24000 };
// From about here, 500 edges, software drivers take seconds to compile the constants.
enum { LM_MANY_CONSTANT_TEXELS = 2000 };

#define LM_PATHS_UNIFORM "limn_paths" // sampler2D, of 32-bit floats

typedef struct lm_texel {
    float x, y, z, w;
} lm_texel;

// A zeroed one is empty. Free its `items`.
typedef LM_ARRAY(lm_texel) lm_texels;

// Adds a path at the end.
bool lm_pack_path(lm_texels *texels, const lm_edge_tree *tree, limn_error *error);
