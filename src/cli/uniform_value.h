// The value in --set NAME=VALUE, as numbers.
#pragma once

#include "base/array.h"

#include <limn/limn.h>

typedef LM_ARRAY(double) lm_numbers;

// Appends the numbers of a list of numbers, truth values, colours, brackets and GLSL constructors.
bool lm_parse_uniform_value(const char *text, const limn_parameter_info *param, lm_numbers *numbers,
                            limn_error *error);
