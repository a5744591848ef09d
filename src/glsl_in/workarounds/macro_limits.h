// Refusing macros that glslang 12 and 16 would expand until memory or the stack ran out.
#pragma once

#include "glsl_in/body.h"

// Takes a bounded time, however far they would expand.
bool lm_check_macros(const lm_body *body, limn_error *error);
