// Telling a user which built-in file has a name that the shader lacks.
#pragma once

#include "glsl_in/diagnostic.h"

// If this line uses such a name, that becomes the diagnostic's cause.
void lm_suggest_include(lm_diagnostic *diagnostic, const lm_declarations *all, uint32_t line);
