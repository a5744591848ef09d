// The text from which a .frag is made, both before and after the preprocessor.
#pragma once

#include "glsl_in/declarations.h"
#include "glsl_in/dialect.h"

typedef struct lm_frag_source {
    lm_dialect dialect;
    lm_declarations preprocessed; // what the compiler sees
    // With comments and macros. A global inside a false #if is marked as a local.
    lm_declarations original;
    bool has_unfolded_const; // for the caller to set
} lm_frag_source;

// False when memory runs out. Free the source either way.
bool lm_frag_source_read(lm_frag_source *source, const char *assembled);
void lm_frag_source_free(lm_frag_source *source);

// The original form of a global that the compiler sees, or NULL if a macro declares it.
const lm_declaration *lm_original_of(const lm_frag_source *source,
                                     const lm_declaration *preprocessed);
const lm_declaration *lm_find_original(const lm_frag_source *source, lm_declaration_kind kind,
                                       const char *name);
