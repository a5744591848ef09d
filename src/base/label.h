// A user's short text that limn writes into a file.
#pragma once

#include "base/platform/compiler.h"

#include <limn/program.h>

// Fails unless it is 1 to `most` bytes of UTF-8 that XML can hold, with no control character.
// `what` names it for the message.
LM_EXPORTED bool lm_check_label(const char *what, const char *text, size_t most, limn_error *error);
