// Turning a file as an editor saved it into UTF-8 whose lines all end with '\n'.
#pragma once

#include "base/error.h"

// Both return a string from malloc. `name` is for messages.
char *lm_text_decode(const char *bytes, size_t length, const char *name, limn_error *error);
char *lm_text_read(const char *path, limn_error *error);

// No shader starts with a bracket, as JSON does.
bool lm_text_is_json(const char *text);
