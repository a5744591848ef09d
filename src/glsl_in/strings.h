// Strings, which GLSL lacks. Each literal becomes a name before the preprocessor sees it, so that
// it can pass through macros and hold any character.
#pragma once

#include "base/listing.h"
#include "glsl_in/token.h"

// The name is this and the string's number.
#define LM_STRING_PREFIX "limn_string_"

typedef struct lm_string {
    const char *text; // between the quotes, as it was written; it points into the file's text
    uint32_t length, file;
} lm_string;

typedef LM_ARRAY(lm_string) lm_string_literals;

// The string that a preprocessed token stands for, or NULL.
const lm_string *lm_string_of(const lm_string_literals *strings, const lm_token *token);

// Adds a string's characters, with \n, \t, \", \\ and \u1234 read as in C. Any other backslash is
// an error.
bool lm_read_string(const lm_string *string, lm_listing *out, limn_error *error);
// Adds a string that names a file, in which a backslash separates folders, as in an #include.
void lm_read_file_name(const lm_string *string, lm_listing *out);
