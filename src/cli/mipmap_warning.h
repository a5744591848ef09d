// Warning of a shader that asks for a mipmap level of a texture that has no mipmaps.
#pragma once

#include "pipeline/pipeline.h"

// `is_alone` says that the pipeline has no other pass.
void lm_warn_of_missing_mipmaps(const lm_pipeline_pass *pass, bool is_alone);
