// Standard input as a file that can be read more than once.
#pragma once

#include <limn/limn.h>

// Replaces standard input with a temporary copy, which starts with the `count` bytes that were
// already read.
bool lm_keep_standard_input(const char *bytes, size_t count, limn_error *error);

// Goes back to its start. Call it before the first read too, since a pipe must be copied then.
bool lm_rewind_standard_input(limn_error *error);
