// The calls into glslang. Any thread may make them.
#pragma once

#include "base/array.h"
#include "glsl_in/edits.h"

#include <stdint.h>

typedef LM_ARRAY(uint32_t) lm_spirv_words;

// `text` starts with its #version. On failure `*log` is glslang's, or NULL if memory ran out.
// The results and the log are from malloc.

// Gives the text without comments, conditions or macros, and with each token on its own line still.
char *lm_glslang_preprocess(const char *text, char **log);
bool lm_glslang_compile(const char *text, lm_spirv_words *spirv, char **log);

// In ES, glslang 16 reads a literal from 2^127 on as infinity, the usual spelling of the largest
// float among them. This writes each literal with the exponent 38 as a product, which it folds.
void lm_glslang_keep_large_literals(lm_edits *edits);
