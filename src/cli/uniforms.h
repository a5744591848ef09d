// Setting the uniforms of a pipeline's passes, from --set and from the viewer's requests.
//
// "PASS:NAME" is one pass's uniform, and a bare name is that of every pass. But a bare sampler's
// name never takes the place of a buffer or the keyboard, and where some passes lack a picture for
// it, it means only those.
#pragma once

#include "cli/shared_options.h"

#include <limn/glsl.h>

// Applies the options' assignments, and then their request's. A shader file that a sampler is set
// to is compiled like `shader`.
bool lm_set_uniforms(limn_pipeline *pipeline, const lm_shared_options *options,
                     const limn_shader *shader, limn_error *error);
