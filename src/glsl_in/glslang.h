// The calls into glslang. Any thread may make them.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef LM_ARRAY(uint32_t) lm_spirv_words;

// `text` starts with its #version. On failure `*log` is glslang's, or NULL if memory ran out.
// The results and the log are from malloc.

// Gives the text without comments, conditions or macros, and with each token on its original line.
char *lm_glslang_preprocess(const char *text, char **log);
bool lm_glslang_compile(const char *text, lm_spirv_words *spirv, char **log);

// Whether the text keeps to its version with no rule relaxed.
bool lm_glslang_accepts_strictly(const char *text, bool is_es_100);
