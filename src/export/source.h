// The tokens of an assembled shader as it was written, and the globals that count among them.
#pragma once

#include "glsl_in/dialect.h"
#include "glsl_in/globals.h"

typedef struct lm_written_source {
    lm_dialect dialect;
    lm_globals seen;    // by the compiler, after the preprocessor
    lm_globals written; // with comments and macros, but no global that a false #if holds
} lm_written_source;

// False when memory runs out. Free the source either way.
bool lm_written_source_read(lm_written_source *source, const char *assembled);
void lm_written_source_free(lm_written_source *source);

// The written form of a global that the compiler sees, or NULL if a macro declares it.
const lm_global *lm_as_written(const lm_written_source *source, const lm_global *seen);
