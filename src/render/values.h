// What a frame gives a program to compute with.
#pragma once

#include "base/platform/compiler.h"
#include "render/program.h"
#include "render/texture.h"

struct limn_values {
    limn_program *program;
    lm_word *words;
    bool *is_set; // for each word
    limn_texture **textures;
};

// Lets a program's parameters be found by name. Call it once, when they are all listed.
bool lm_index_params(limn_program *program, limn_error *error);

// Whether the parameter at this index was set, wholly or in part. `values` may be NULL.
LM_EXPORTED bool lm_values_is_set(const limn_values *values, size_t index);

// A zeroed one is empty, and its memory serves one frame after another.
typedef struct lm_inputs {
    LM_ARRAY(lm_word) words;
    LM_ARRAY(const limn_texture *) textures; // borrowed from the frame's values; NULL if not set
} lm_inputs;

// Each parameter gets what was set, else what its role gives, else its initialiser, else zero.
LM_EXPORTED bool lm_inputs_resolve(lm_inputs *inputs, const limn_program *program,
                                   const limn_frame *frame, limn_error *error);
LM_EXPORTED void lm_inputs_free(lm_inputs *inputs);

// A number as a parameter of this type holds it. Ints are rounded toward zero and saturate.
lm_word lm_param_word(limn_parameter_type type, double number);
