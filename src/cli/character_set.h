// The characters that an atlas is asked for, and a list of those that it lacks.
#pragma once

#include "import/text/characters.h"

#include <limn/atlas.h>

bool lm_add_text_characters(lm_characters *list, const char *text, limn_error *error);
// A list such as "0x20-0x7e, U+20AC, 65".
bool lm_add_character_ranges(lm_characters *list, const char *text, limn_error *error);
// A file of UTF-8, or "-" for standard input.
bool lm_add_file_characters(lm_characters *list, const char *path, limn_error *error);

// Warns of the characters that the baked atlas lacks, if there are any.
void lm_warn_of_missing_characters(const limn_atlas *atlas);
