// Warning of a shader that asks for the smaller levels of a picture that has none.
#pragma once

#include <limn/limn.h>

void lm_warn_of_missing_levels(const limn_program *program, const limn_values *values);
