// Starting a variable at zero each time its declaration is passed, as WebGL does. Short shaders
// rely on it: `for (float i; i++ < 9.;) for (float j; j++ < 5.;)`.
#pragma once

#include "glsl_in/edits.h"
#include "glsl_in/globals.h"

// For the CPU, where each call starts with zeros: covers locals in loops, and `out` parameters.
void lm_zero_reused_variables(const lm_globals *globals, lm_edits *edits);

// For a driver: covers every variable. `start` gets statements that must run before the shader.
void lm_zero_all_variables(const lm_globals *globals, lm_edits *edits, lm_listing *start);
