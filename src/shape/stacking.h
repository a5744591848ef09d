// Converting a scene's paint layers into a stack, and back.
//
// A structure's key is a word for its `shared_words` and the direction of y, and then its terms,
// each after those that it uses: an lm_key_term, and a word for each argument. A shader's term is
// followed by its renumbering.
#pragma once

#include "shape/scene.h"

typedef struct lm_key_term {
    // kind | width << 4 | number << 8. A parameter's or a path's number is left out, since it is
    // one of the layer's numbers.
    uint32_t head;
    uint32_t count; // of the words that follow
    union {
        const char *function;
        const limn_program *shader;
    };
} lm_key_term;

// An argument's word is its kind, plus this times one more than the place of its term, if it has
// one.
enum { LM_KEY_TERM_WORDS = sizeof(lm_key_term) / sizeof(uint32_t), LM_KEY_PLACE = 16 };

// Fills in a zeroed stack, except for its `paths` and `lower`. It fails with LIMN_ERROR_LIMIT once
// the layers, each written out, have more than `most_terms`. Whatever the result, free it after.
bool lm_stack_layers(lm_stack *stack, const limn_scene *scene, size_t most_terms,
                     limn_error *error);
void lm_stack_free(lm_stack *stack);

// The rest add terms to a scene that has the shaders and paths of the stack's own, and return the
// last. A failure sticks to the scene.

// One layer's terms. With `as_uniforms` its numbers are uniforms, and `numbers` gives only its
// paths.
uint32_t lm_add_structure(limn_scene *scene, const lm_stack *stack,
                          const lm_layer_structure *structure, const lm_word *numbers,
                          bool as_uniforms);
// Adds all its layers.
void lm_add_stack(limn_scene *scene, const lm_stack *stack);
// The distance from a layer whose terms are the scene's only ones.
uint32_t lm_add_hit(limn_scene *scene, uint32_t layer_term);
// The scene's layers as one colour. It is 0 if that is clear.
uint32_t lm_add_picture(limn_scene *scene);
