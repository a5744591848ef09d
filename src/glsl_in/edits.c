// Changes to the tokens of a preprocessed shader.
#include "glsl_in/edits.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum position { INSTEAD, BEFORE, AFTER } position;

bool lm_edits_init(lm_edits *edits, const lm_tokens *tokens) {
    *edits = (lm_edits){tokens, calloc(tokens->count + 1, sizeof(char *)), false};
    return edits->texts != NULL;
}

void lm_edits_free(lm_edits *edits) {
    for (size_t i = 0; edits->texts && i <= edits->tokens->count; i++) free(edits->texts[i]);
    free(edits->texts);
}

__attribute__((format(printf, 4, 0))) static void
edit(lm_edits *edits, const lm_token *token, position where, const char *format, va_list values) {
    char **slot = &edits->texts[token - edits->tokens->items], *text, *joined;
    if (vasprintf(&text, format, values) < 0) {
        edits->failed = true;
        return;
    }
    int kept = *slot ? (int)strlen(*slot) : (int)token->length;
    if (asprintf(&joined, "%s%.*s%s", where == AFTER ? "" : text, where == INSTEAD ? 0 : kept,
                 *slot ? *slot : token->text, where == AFTER ? text : "") < 0) {
        edits->failed = true;
    } else {
        free(*slot);
        *slot = joined;
    }
    free(text);
}

void lm_edit_replace(lm_edits *edits, const lm_token *token, const char *format, ...) {
    va_list values;
    va_start(values, format);
    edit(edits, token, INSTEAD, format, values);
    va_end(values);
}

void lm_edit_prepend(lm_edits *edits, const lm_token *token, const char *format, ...) {
    va_list values;
    va_start(values, format);
    edit(edits, token, BEFORE, format, values);
    va_end(values);
}

void lm_edit_append(lm_edits *edits, const lm_token *token, const char *format, ...) {
    va_list values;
    va_start(values, format);
    edit(edits, token, AFTER, format, values);
    va_end(values);
}

void lm_edit_remove(lm_edits *edits, const lm_token *first, const lm_token *end) {
    for (; first < end; first++) lm_edit_replace(edits, first, " ");
}

void lm_edit_remove_const(lm_edits *edits, const lm_declaration *declaration) {
    for (const lm_token *word = declaration->start; word < declaration->type; word++)
        if (lm_token_is(word, "const")) lm_edit_remove(edits, word, word + 1);
}

void lm_edits_write(const lm_edits *edits, const char *text, lm_listing *listing) {
    for (size_t i = 0; i <= edits->tokens->count; i++) {
        const lm_token *token = &edits->tokens->items[i];
        if (!edits->texts[i]) continue;
        lm_listing_write(listing, text, (size_t)(token->text - text));
        lm_listing_write(listing, edits->texts[i], strlen(edits->texts[i]));
        text = token->text + token->length;
    }
    lm_listing_write(listing, text, strlen(text));
}
