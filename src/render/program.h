// What a limn_program holds.
#pragma once

#include "base/name_index.h"
#include "base/platform/compiler.h"
#include "render/quantity.h"
#include "spirv/spirv.h"

#include <stdatomic.h>

typedef struct lm_code lm_code;

// The paths that a shader's calls of sdText and sdFile made, with their files and warnings. It owns
// them all.
typedef struct lm_imports {
    LM_ARRAY(limn_path *) paths; // each has its tree, unless it is empty
    LM_ARRAY(char *) files, warnings;
} lm_imports;

LM_EXPORTED void lm_imports_free(lm_imports *imports);

// The text behind a program. All zero for a scene.
typedef struct lm_source {
    lm_source_map map;
    // As it was compiled, from malloc. NULL if it does not tell all that the program does, as when
    // a variable is its field.
    char *glsl;
    lm_imports imports;
    const char *host; // a constant string
} lm_source;

void lm_source_free(lm_source *source);

// The words of the view. The point for a pixel is centre + (gl_FragCoord - half size) * pixel.
enum {
    LM_VIEW_X, // of the centre
    LM_VIEW_Y,
    LM_VIEW_PIXEL,
    LM_VIEW_HALF_WIDTH, // in pixels
    LM_VIEW_HALF_HEIGHT,
    LM_VIEW_SPAN, // across the shorter side
    LM_VIEW_WORDS
};

typedef struct lm_program_param {
    lm_uniform_info info;
    // For LIMN_ROLE_TEXTURE_SIZE: the numbers of the textures that its elements measure, or -1.
    int measures[4];
    lm_quantity quantities[4]; // for one with a role: what the components of each element hold
    bool is_view;              // the view is the last parameter, and users do not see it
} lm_program_param;

LM_EXPORTED lm_default lm_default_of(const lm_program_param *param, uint32_t word);

// Adds some outputs of a program to a graph. Denormals are flushed meanwhile.
typedef bool lm_lowering(const limn_program *program, lm_graph *graph, lm_id *outputs,
                         limn_error *error);

struct limn_program {
    atomic_size_t references;
    lm_source source;
    lm_program_param *params; // from malloc
    size_t param_count;
    lm_name_index param_names; // of those that users see
    uint32_t word_count, texture_count;

    lm_lowering *lower_picture;    // red, green, blue and alpha at gl_FragCoord
    lm_lowering *lower_discarding; // the same, and then where it discards; NULL if it never does
    lm_lowering *lower_field;      // one value, at a point in the field's coordinates; may be NULL
    void *recipe;                  // the scene or the shader that those three lower
    void (*free_recipe)(void *recipe);

    bool is_in_pixels; // y runs down, and the default view is the picture's pixels
    // The same picture as paint layers, which the CPU draws in place of `code`; or NULL. The recipe
    // owns it.
    const struct lm_stack *stack;
    lm_code *code; // the picture's, for the parameters' defaults; NULL if there is a stack
};

// A zeroed program, for a front end to fill in and then finish.
limn_program *lm_program_create(limn_error *error);
// Compiles the picture, unless it is a stack. On failure it destroys the program and returns NULL.
limn_program *lm_program_finish(limn_program *program, limn_error *error);

// Keeps a program alive until a matching limn_program_destroy. Whoever caches by a program's
// address holds a reference, so that the address cannot come to mean another program.
LM_EXPORTED limn_program *lm_program_retain(const limn_program *program);

// Whether the caller's reference is the only one left.
static inline bool lm_program_is_abandoned(const limn_program *program) {
    return atomic_load(&program->references) == 1;
}

// NULL if the program has no coordinates of its own.
LM_EXPORTED const lm_program_param *lm_program_view(const limn_program *program);
