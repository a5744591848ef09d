// Refusing macros that glslang would expand without end.
#pragma once

#include "glsl_in/body.h"

// Takes a bounded time, however far they would expand.
bool lm_check_macros(const lm_body *body, limn_error *error);
