// Sparing glslang the thousands of numbers in a generated shader.
#pragma once

#include "glsl_in/edits.h"
#include "glsl_in/globals.h"

// In a shader with very many, turns the numbers of functions and tables into arithmetic with the
// same value, and returns true. The text then fails to compile if it needed one of them as a
// constant.
bool lm_spell_out_numbers(const lm_globals *globals, lm_edits *edits);
