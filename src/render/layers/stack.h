// A picture as a stack of paint layers, which this folder calls layers. A layer's *structure* is
// its formula without its numbers. Most layers share a few structures, and each of those is
// compiled once.
#pragma once

#include "render/program.h"

// A coverage can reach this many pixels past its box: half of the thinnest line, and half a pixel.
#define LM_COVER_PIXELS 0.86

typedef enum lm_layer_kind { LM_LAYER_PAINT, LM_LAYER_PUSH, LM_LAYER_POP } lm_layer_kind;

typedef struct lm_layer {
    limn_bounds box; // in the view's coordinates, and perhaps infinite; a group's holds its members
    uint32_t structure; // of LM_LAYER_PAINT
    uint32_t first;     // of its numbers; that of LM_LAYER_POP is the opacity
    uint8_t kind, blend;
    bool may_be_opaque;
} lm_layer;

// A layer's numbers are floats, then the slots of its parameters, and then the indices of its
// paths. Its uniforms are the program's first `shared_words`, and then the values of the first two.
typedef struct lm_layer_structure {
    uint64_t hash;
    uint32_t first, length; // of its key: words that are equal for two structures of any programs
                            // only if one code serves both
    uint32_t shared_words, floats, parameters, paths;
    bool has_shader; // so its code points into the program
} lm_layer_structure;

// What a structure is compiled to.
typedef enum lm_layer_part {
    LM_LAYER_INK, // four outputs: alpha times coverage, then red, green and blue
    LM_LAYER_HIT, // one output: the distance from the layer
} lm_layer_part;

typedef struct lm_layer_request {
    const lm_layer_structure *structure;
    lm_layer_part part;
    const lm_word *numbers; // of one of its layers
    lm_module **library;    // which the caller keeps for the next request, and destroys
    uint32_t *path_tables;  // for each path: gets its table's number plus 1, or stays 0
} lm_layer_request;

typedef struct lm_stack {
    LM_ARRAY(lm_layer) layers;
    uint64_t *ids; // for each layer, or NULL if none has one
    LM_ARRAY(lm_word) numbers;
    LM_ARRAY(lm_layer_structure) structures;
    LM_ARRAY(uint32_t) keys;
    limn_path *const *paths;
    uint32_t view_slot;
    // Denormals are flushed meanwhile.
    bool (*lower)(const limn_program *program, lm_layer_request request, lm_graph *graph,
                  lm_id *outputs, limn_error *error);
} lm_stack;

static inline uint32_t lm_uniform_count(const lm_layer_structure *s) {
    return s->shared_words + s->floats + s->parameters;
}
