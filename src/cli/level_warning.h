// Warning of a shader that asks for the smaller levels of a texture that has none.
#pragma once

#include "pipeline/pipeline.h"

void lm_warn_of_missing_levels(const lm_pipeline_pass *pass);
