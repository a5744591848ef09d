// A program's code, bound to one frame's uniforms, and lowered again when they break its guards.
#pragma once

#include "base/platform/compiler.h"
#include "eval/code.h"
#include "render/program.h"
#include "render/texture.h"

enum { LM_MAX_OUTPUTS = LM_PLANES + 1 };

// What code computes for a program: packed pixels, colours, distances or gradients.
typedef struct lm_output_kind {
    lm_lowering *build;
    uint32_t output_count;
    lm_layout layout;
} lm_output_kind;

// The code holds for uniforms that give loops the same lengths as `words` does.
lm_code *lm_compile_output(const lm_output_kind *kind, const limn_program *program,
                           const lm_word *words, limn_error *error);

// What READ finds in a program's textures: LM_PLANES entries for each.
typedef LM_ARRAY(lm_table_data) lm_texture_planes;

// False when memory runs out.
bool lm_list_texture_planes(lm_texture_planes *planes, const limn_texture *const *textures,
                            uint32_t count);

// A zeroed one is empty. It serves one kind of output, for one program after another.
typedef struct lm_instance {
    limn_program *program;
    lm_code *own_code;
    lm_binding binding;
    lm_texture_planes textures;
} lm_instance;

// `ready` is code that the program keeps for this kind of output, or NULL.
bool lm_instance_bind(lm_instance *instance, const lm_output_kind *kind,
                      const limn_program *program, const lm_code *ready, const lm_word *words,
                      const limn_texture *const *textures, limn_error *error);
void lm_instance_free(lm_instance *instance);

// What READ finds in a texture, which may be NULL.
LM_EXPORTED lm_table_data lm_texture_data(const limn_texture *texture, uint32_t plane);

// The limit that limn_engine_options.max_steps stands for.
LM_EXPORTED uint32_t lm_step_limit(uint64_t max_steps);
// The error for a run of a program's code that went past the limit on steps.
LM_EXPORTED bool lm_fail_steps(const limn_program *program, uint32_t line, uint32_t max_steps,
                               limn_error *error);
