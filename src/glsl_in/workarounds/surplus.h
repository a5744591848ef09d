// Tokens that change no result, which common drivers accept and glslang 12 and 16 refuse.
#pragma once

#include "glsl_in/declarations.h"
#include "glsl_in/dialect.h"
#include "glsl_in/edits.h"

// Removes a ';' after a function, and precision in desktop GLSL before 1.30.
void lm_remove_surplus(const lm_tokens *tokens, lm_dialect dialect, lm_edits *edits);

// Removes `const` where glslang cannot fold the value, as for inverse() or sinh(), from the text
// and from the declarations. Returns whether any global lost it.
bool lm_remove_unfolded_const(lm_declarations *all, lm_edits *edits);
