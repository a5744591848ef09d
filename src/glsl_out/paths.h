// Giving a generated shader its paths: their tables, and the function that searches them.
#pragma once

#include "base/listing.h"
#include "glsl_out/path_tables.h"
#include "graph/graph.h"

// A zeroed one is empty. Free `starts` and `texels.items`.
typedef struct lm_written_paths {
    lm_texels texels;
    uint32_t *starts; // for each of the graph's tables: the first texel of its path, or 0
} lm_written_paths;

// Adds the path of one of a graph's tables, unless it is there.
bool lm_add_written_path(lm_written_paths *paths, const lm_graph *graph, uint32_t table,
                         limn_error *error);

// Declares `float limn_path(int start, vec2 p)`. It reads LM_PATHS_UNIFORM, or else constants.
// `step` is a condition that each iteration of its loops checks. The locale must be "C".
void lm_declare_paths(lm_listing *out, const lm_written_paths *paths, bool reads_texture,
                      const char *step);
// For WebGL 1: declares `float limn_pathSTART(vec2 p)` for each path.
void lm_declare_path_lists(lm_listing *out, const lm_written_paths *paths, const lm_graph *graph);
