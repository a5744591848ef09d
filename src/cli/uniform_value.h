// The value in --set NAME=VALUE, as numbers.
#pragma once

#include "cli/length.h"

typedef LM_ARRAY(double) lm_numbers;

// Appends the numbers of a list of numbers, truth values, colours, brackets and GLSL constructors.
// A length becomes a number of `unit`s, and is refused if that is all zero.
bool lm_parse_uniform_value(const char *text, const limn_parameter_info *param, lm_length unit,
                            lm_numbers *numbers, limn_error *error);
