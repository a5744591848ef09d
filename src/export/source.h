// The tokens of an assembled shader as it was written, and the globals that count among them.
#pragma once

#include "glsl_in/declarations.h"
#include "glsl_in/dialect.h"

typedef struct lm_written_source {
    lm_dialect dialect;
    lm_declarations seen; // by the compiler, after the preprocessor
    // With comments and macros. A global that a false #if holds counts as a local.
    lm_declarations written;
    bool has_unfolded_const; // for the caller to set
} lm_written_source;

// False when memory runs out. Free the source either way.
bool lm_written_source_read(lm_written_source *source, const char *assembled);
void lm_written_source_free(lm_written_source *source);

// The written form of a global that the compiler sees, or NULL if a macro declares it.
const lm_declaration *lm_as_written(const lm_written_source *source, const lm_declaration *seen);
const lm_declaration *lm_find_written(const lm_written_source *source, lm_declaration_kind kind,
                                      const char *name);
