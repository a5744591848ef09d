// Names and literals that glslang refuses, misreads or crashes on.
#pragma once

#include "glsl_in/declarations.h"
#include "glsl_in/dialect.h"
#include "glsl_in/edits.h"

// glslang 12 and 16 crash on texture2D and the other old sampling functions in the core profile of
// GLSL 1.50 to 4.10. The compatibility profile has all that the core has.
lm_dialect lm_avoid_core_profile(lm_dialect dialect);

// glslang 12 and 16 reserve `filter` and five other words in versions where browsers take them as
// names. This writes a macro that renames each to one that the shader does not use.
void lm_rename_reserved_words(const lm_tokens *tokens, lm_listing *listing);

// glslang 12 aborts where a macro is used right before a line continuation. A space keeps them
// apart, unless the name goes on in the next line.
bool lm_needs_space_after(const lm_token *token);

// Three faults:
// - glslang 12 and 16 do not let a desktop shader define `noise1` to `noise4` with another result
//   than the old built-in has.
// - glslang 12 and 16 fold round(2.5) to 3, where limn and drivers give 2.
// - In ES, glslang 16 reads a literal from 2^127 on as infinity.
void lm_respell_tokens(const lm_declarations *all, lm_dialect dialect, lm_edits *edits);
