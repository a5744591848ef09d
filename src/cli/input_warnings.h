// Warning of what an input lacks.
#pragma once

#include "cli/input.h"

// Covers the input's pass and those that feed it, and says each thing once: the programs' own
// warnings, and each uniform that is read and not set, if it has no value or its name overrides its
// initialiser.
void lm_warn_of_input(const lm_input *input);
