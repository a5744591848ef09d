// Tokens that change no result, which common drivers accept and glslang refuses: a ';' after a
// function, precision in desktop GLSL before 1.30, and a `const` whose value glslang cannot fold.
#pragma once

#include "glsl_in/dialect.h"

// Overwrites them with spaces in a preprocessed shader. False when memory runs out.
bool lm_blank_surplus(char *text, lm_dialect dialect);
