// Keeping built-in functions in reach of a desktop shader that overloads them.
#pragma once

#include "glsl_in/dialect.h"
#include "glsl_in/edits.h"
#include "glsl_in/globals.h"

void lm_gl_keep_built_ins(const lm_globals *globals, lm_dialect dialect, lm_edits *edits);
