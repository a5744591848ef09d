// Opening a font whose file is found in the caller's own way.
#pragma once

#include "base/platform/compiler.h"

#include <limn/text.h>

// Turns a file's name into a path that exists, from malloc, or returns NULL.
typedef char *lm_font_locator(void *user, const char *file);

// As limn_font_open. `locate` is asked only when the name is a file's, and may be NULL.
LM_EXPORTED limn_font *lm_font_open_with(const char *name, lm_font_locator *locate, void *user,
                                         limn_error *error);
