// Compiling a generated shader with thousands of numbers quickly. glslang 12 takes time that grows
// with the square of their count.
#pragma once

#include "glsl_in/declarations.h"
#include "glsl_in/edits.h"

// Whether the function below would save time.
bool lm_has_many_numbers(const lm_tokens *tokens);

// Turns the numbers of functions and tables into arithmetic with the same value, and returns
// whether there were any. The text then fails to compile if it needed one of them as a
// constant.
bool lm_spell_out_numbers(const lm_declarations *declarations, lm_edits *edits);
