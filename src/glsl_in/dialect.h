// Which version of GLSL a shader is in.
#pragma once

#include "glsl_in/body.h"

typedef struct lm_dialect {
    int version;
    bool is_es, is_compatibility;
} lm_dialect;

enum { LM_MAX_DIALECTS = 4 };

// The dialect that a #version line names, or else those that the body could be in, likeliest first.
// Returns their number, or 0 for an error.
size_t lm_dialects_of(const lm_body *body, lm_dialect dialects[LM_MAX_DIALECTS], limn_error *error);

// The #version line, and the dialect of a text that starts with one written so.
void lm_dialect_write(lm_dialect dialect, lm_listing *listing);
lm_dialect lm_dialect_of_assembled(const char *text);

// Whether it has `in`, `out` and `texture`, which came with GLSL 1.30 and ES 3.00.
static inline bool lm_dialect_is_modern(lm_dialect dialect) { return dialect.version >= 130; }

// Whether it has lost `varying`, gl_FragColor and `texture2D`.
static inline bool lm_dialect_lacks_legacy(lm_dialect dialect) {
    return dialect.version >= (dialect.is_es ? 300 : 420) && !dialect.is_compatibility;
}
