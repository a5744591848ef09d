// Questions about the passes that limn_compile_pipeline makes.
#pragma once

#include "pipeline/pipeline.h"

#include <limn/glsl.h>

// The parameter whose name is these `length` bytes, or NULL.
const lm_program_param *lm_find_program_param(const limn_program *program, const char *name,
                                              size_t length);

// Whether it has this sampler, and reads it or its size.
bool lm_program_needs(const limn_program *program, const char *sampler);

// Whether its entry is mainImage, whose picture is opaque.
bool lm_runs_main_image(const limn_program *program);

// A pass whose field is wanted and whose buffer is read becomes two: a field pass and a buffer
// pass. Each of these leads from one to the other, or gives NULL.
lm_pipeline_pass *lm_buffer_pass_of(const limn_pipeline *pipeline, const lm_pipeline_pass *pass);
lm_pipeline_pass *lm_field_pass_of(const limn_pipeline *pipeline, const lm_pipeline_pass *pass);

// How a sampler takes a picture that comes with no options.
static inline limn_texture_options lm_sampler_options(const lm_pipeline_pass *pass,
                                                      uint32_t texture) {
    limn_texture_options declared = pass->connections[texture].declared;
    return declared.struct_size ? declared : limn_program_texture_options(pass->info.program);
}

// Whether it is the pass that limn adds to show a picture that is also read as a buffer.
bool lm_is_screen(const lm_pipeline_pass *pass);

// Whether a sampler's value names a file, and not a folder. A file wins over a pass of that name.
bool lm_is_file(const char *name);
