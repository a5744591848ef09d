// Warning of a shader that asks for the smaller levels of a texture that has none.
#pragma once

#include "pipeline/pipeline.h"

// `is_alone` says that the pipeline has no other pass.
void lm_warn_of_missing_levels(const lm_pipeline_pass *pass, bool is_alone);
