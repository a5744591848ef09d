// The GLSL library, as the SPIR-V that the build embeds.
#pragma once

#include "spirv/spirv.h"

lm_module *lm_library_parse(limn_error *error);
