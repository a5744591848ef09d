// The GLSL library as SPIR-V, which scripts/generate-spirv.py compiled from library.frag.
#pragma once

#include "spirv/spirv.h"

lm_module *lm_library_parse(limn_error *error);
