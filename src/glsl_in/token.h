// Cutting GLSL into tokens. Spaces and comments are the gaps between them.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef enum lm_token_kind {
    LM_TOKEN_END,
    LM_TOKEN_NAME,
    LM_TOKEN_NUMBER,
    LM_TOKEN_STRING,
    LM_TOKEN_SYMBOL,
    LM_TOKEN_DIRECTIVE,    // a '#' that starts its line
    LM_TOKEN_FOREIGN,      // one character that GLSL does not have
    LM_TOKEN_OPEN_COMMENT, // a comment that never ends
} lm_token_kind;

typedef struct lm_token {
    const char *text;
    uint32_t length, line;
    lm_token_kind kind;
    bool in_directive;
} lm_token;

// An LM_TOKEN_END follows the last of `count` tokens, so code may look one ahead of any other.
typedef LM_ARRAY(lm_token) lm_tokens;

// Whether it can be part of a name.
bool lm_is_word_character(char c);

// Copies a name in lower case and without the `dropped` characters, as far as it fits `size` bytes.
// Returns the copy's length.
size_t lm_fold_name(const char *name, const char *dropped, char *folded, size_t size);

// The length of the string literal that starts here, with its quotes, or 0.
size_t lm_string_length(const char *text);

// The tokens point into `text`. False when memory runs out. Free `items` either way.
bool lm_tokenize(const char *text, lm_tokens *tokens);

bool lm_token_is(const lm_token *token, const char *text);
// `words` are separated by single spaces.
bool lm_token_in(const lm_token *token, const char *words);
bool lm_word_in(const char *word, const char *words);
bool lm_tokens_equal(const lm_token *a, const lm_token *b);
bool lm_tokens_mention(const lm_tokens *tokens, const char *text);

// Whether the token names a scalar, vector or matrix type.
bool lm_token_is_numeric_type(const lm_token *token);
bool lm_token_opens(const lm_token *token);
bool lm_token_closes(const lm_token *token);

// Each of these stops at the end, if it finds nothing sooner.
// The bracket that closes this one.
const lm_token *lm_closing_bracket(const lm_token *open);
// The next ',' or ';' outside brackets, or the bracket that closes around `token`.
const lm_token *lm_expression_end(const lm_token *token);
// The first token after the directive that holds this one.
const lm_token *lm_directive_end(const lm_token *token);

// The arguments for "%.*s".
#define LM_SPELLING(token) (int)(token)->length, (token)->text
