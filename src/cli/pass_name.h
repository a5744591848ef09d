// Finding a pass by a name as people type it.
#pragma once

#include "pipeline/pipeline.h"

// "Buffer A" is also "buffer-a" and "A", and "lib/trail.glsl" is also "trail.glsl" and "trail".
// NULL names the last pass. Fails if the name suits no pass, or several alike.
const lm_pipeline_pass *lm_pass_named(const limn_pipeline *pipeline, const char *name,
                                      limn_error *error);
