// Text as a list of Unicode characters.
#pragma once

#include "base/array.h"

#include <limn/program.h>

typedef LM_ARRAY(uint32_t) lm_characters;

// Adds the characters of some UTF-8 to the list. A NUL among them is an error.
bool lm_decode_text(lm_characters *list, const char *text, size_t length, limn_error *error);
// The same, with each letter and its accents composed where they can be.
bool lm_add_characters_of(lm_characters *list, const char *text, size_t length, limn_error *error);

// Whether it is meant to have no ink, as a space or a joiner is.
bool lm_is_blank_character(uint32_t character);
