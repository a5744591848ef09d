// A compiled shader as a program.
#pragma once

#include "base/platform/compiler.h"
#include "render/program.h"

// The uniform, a vec3[2] of LM_VIEW_ words, of a shader whose `main` limn wrote around a function.
#define LM_VIEW_UNIFORM "limn_view"

// Sets the `role`, `quantities` and `measures` of each parameter that a host would fill in.
typedef void lm_assign_roles(limn_program *program);

typedef struct lm_compiled_shader {
    const uint32_t *words;
    size_t word_count;
    lm_assign_roles *assign_roles;
    lm_quad quad;
    lm_watch field; // its `variable` is NULL for a picture
    limn_style style;
    const char *other_fields; // names that `field` could have been besides variables, for a message
} lm_compiled_shader;

// Takes over `source`, also when it fails.
LM_EXPORTED limn_program *lm_program_from_shader(const lm_compiled_shader *shader,
                                                 lm_source *source, limn_error *error);

// Whether a program came from lm_program_from_shader. The functions below take no other program.
LM_EXPORTED bool lm_is_shader(const limn_program *program);

// Its field, at a point in its own coordinates.
bool lm_lower_shader_field(const limn_program *program, lm_graph *graph, lm_placement placement,
                           lm_id *value, limn_error *error);

// Its picture, and its field at each pixel if it has one. `journal` may be NULL.
LM_EXPORTED bool lm_lower_shader(const limn_program *program, lm_graph *graph, lm_journal *journal,
                                 lm_outputs *outputs, limn_error *error);

LM_EXPORTED const lm_module *lm_shader_module(const limn_program *program);
limn_style lm_shader_style(const limn_program *program);
// The entry, or NULL if it does not run, and so no variable can be taken as a field.
LM_EXPORTED const char *lm_shader_entry(const limn_program *program);

// The names that could be taken as a field, listed for a message: the user's functions, and a
// picture's variables.
LM_EXPORTED const char *lm_shader_candidates(const limn_program *program);
