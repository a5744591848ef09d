// Whether a shader keeps to the rules of WebGL, which are stricter than limn's.
#pragma once

#include "spirv/spirv.h"

// `text` starts with its #version, which is 100 or 300 es, and `module` was compiled from it. Where
// a rule is hard to decide, and when memory runs out, the answer is false.
bool lm_webgl_accepts(const char *text, const lm_module *module);
