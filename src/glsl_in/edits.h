// Changes to the tokens of a preprocessed shader, none of which moves a token to another line.
#pragma once

#include "base/listing.h"
#include "glsl_in/declarations.h"

typedef struct lm_edits {
    const lm_tokens *tokens;
    char **texts; // for each token: what stands for it, or NULL
    bool failed;  // memory ran out
} lm_edits;

bool lm_edits_init(lm_edits *edits, const lm_tokens *tokens);
void lm_edits_free(lm_edits *edits);

// The last two build on what earlier edits made of the token.
LM_PRINTF(3) void lm_edit_replace(lm_edits *edits, const lm_token *token, const char *format, ...);
LM_PRINTF(3) void lm_edit_prepend(lm_edits *edits, const lm_token *token, const char *format, ...);
LM_PRINTF(3) void lm_edit_append(lm_edits *edits, const lm_token *token, const char *format, ...);
// From `first` up to, and not including, `end`.
void lm_edit_remove(lm_edits *edits, const lm_token *first, const lm_token *end);
// The `const` among a declaration's qualifiers, if it has one.
void lm_edit_remove_const(lm_edits *edits, const lm_declaration *declaration);

// `text` is what the tokens were cut from.
void lm_edits_write(const lm_edits *edits, const char *text, lm_listing *listing);
