// Lowering a scene's term into a graph.
#pragma once

#include "shape/scene.h"

typedef struct lm_scene_request {
    uint32_t term;
    lm_id x, y;
    bool has_style; // the term is a shape, and the result is its colour in `style`
    limn_style style;
    // Both may be NULL, and are otherwise as in lm_layer_request. The second is for each of the
    // scene's paths.
    lm_module **library;
    uint32_t *path_tables;
} lm_scene_request;

// Gives one node for a shape, and four for a colour. Denormals must be flushed.
bool lm_lower_scene(const limn_scene *scene, lm_scene_request request, lm_graph *graph,
                    lm_id outputs[4], limn_error *error);
