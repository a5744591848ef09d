// Questions about the passes that limn_compile_pipeline makes.
#pragma once

#include "pipeline/pipeline.h"

// Whether it has this sampler, and reads it or its size.
bool lm_program_needs(const limn_program *program, const char *sampler);

// The pass that gives the field of one that draws a buffer, or NULL.
lm_pipeline_pass *lm_field_pass_of(const limn_pipeline *pipeline, const lm_pipeline_pass *pass);
