// Passing what is known of a declaration through glslang, as a prefix of its name.
#pragma once

#include "glsl_in/declarations.h"
#include "glsl_in/edits.h"

// Gives LM_SCOPE_FORMAT to each variable that a loop must zero, or that hides another.
void lm_mark_scopes(const lm_declarations *all, lm_edits *edits);

// Takes those prefixes out of a message.
void lm_remove_scope_marks(char *message);
