// Rewriting the inside of functions, where a driver promises less than limn does.
#pragma once

#include "glsl_in/edits.h"
#include "glsl_in/globals.h"

// Before GLSL 4.20, Mesa does not convert an int that a float function returns. glslang does.
void lm_gl_convert_returns(const lm_globals *globals, lm_edits *edits);

// Makes each loop that is not plainly finite call `bool limn_step(int line)`, and end on false.
// Returns whether there was one. Other loops may add to `int limn_steps`.
bool lm_gl_count_steps(const lm_tokens *tokens, lm_edits *edits);
