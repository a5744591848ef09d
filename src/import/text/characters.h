// The characters that a text needs.
#pragma once

#include "base/array.h"

#include <limn/program.h>

typedef LM_ARRAY(uint32_t) lm_characters;

// Adds those of some UTF-8, with each letter and its accents composed where they can be.
bool lm_add_characters_of(lm_characters *list, const char *text, size_t length, limn_error *error);
