// Reading UTF-8.
#pragma once

#include "base/platform/compiler.h"

#include <stddef.h>
#include <stdint.h>

// The length of the character at `text`, or 0 if it is not well formed. Reads no further than a
// NUL.
LM_EXPORTED size_t lm_utf8_decode(const char *text, uint32_t *code);
