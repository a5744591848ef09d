// Matching a shader's text to its preprocessed form, in which every token has kept its line.
#include "export/source.h"

#include "glsl_in/glslang.h"

#include <stdlib.h>
#include <string.h>

// The declaration in `other` that has the same name on the same line.
static const lm_declaration *find_counterpart(const lm_declarations *other,
                                              const lm_declaration *one) {
    size_t low = 0, high = other->tokens.count;
    while (one->name && low < high) {
        size_t middle = (low + high) / 2;
        if (other->tokens.items[middle].line < one->name->line)
            low = middle + 1;
        else
            high = middle;
    }
    for (const lm_token *token = other->tokens.items + low;
         one->name && token->kind != LM_TOKEN_END && token->line == one->name->line; token++) {
        const lm_declaration *found = lm_meaning_of(other, token);
        if (found && found->name == token && found->kind == one->kind &&
            found->storage == one->storage && lm_tokens_equal(token, one->name))
            return found;
    }
    return NULL;
}

// Before ES 3.00 and desktop 4.20, a backslash does not carry a comment on to the next line. In
// WebGL it always does, unless a space follows it.
static char *end_comments(const char *text, lm_dialect dialect) {
    if (dialect.version >= (dialect.is_es ? 300 : 420)) return strdup(text);
    lm_listing copy = {0};
    for (const char *end; *text; text = end) {
        bool is_comment = !strncmp(text, "//", 2);
        end = !strncmp(text, "/*", 2) ? strstr(text + 2, "*/") : NULL;
        end = end ? end + 2 : text + 1 + strcspn(text + 1, is_comment ? "\n" : "/");
        lm_listing_write(&copy, text, (size_t)(end - text));
        if (is_comment && end[-1] == '\\') lm_listing_write(&copy, " ", 1);
    }
    return lm_listing_take(&copy);
}

bool lm_frag_source_read(lm_frag_source *source, const char *assembled) {
    *source = (lm_frag_source){.dialect = lm_dialect_of_assembled(assembled)};
    char *log, *preprocessed = lm_glslang_preprocess(assembled, &log);
    if (log) preprocessed = strdup(""); // in which no `main` is found
    free(log);
    if (!lm_declarations_scan(&source->preprocessed, preprocessed) ||
        !lm_declarations_scan(&source->original, end_comments(assembled, source->dialect)))
        return false;
    for (size_t i = 0; i < source->original.list.count; i++) {
        lm_declaration *one = &source->original.list.items[i];
        if (one->kind == LM_DECLARES_GLOBAL && !find_counterpart(&source->preprocessed, one))
            one->kind = LM_DECLARES_LOCAL;
    }
    return true;
}

void lm_frag_source_free(lm_frag_source *source) {
    lm_declarations_free(&source->preprocessed);
    lm_declarations_free(&source->original);
}

const lm_declaration *lm_original_of(const lm_frag_source *source,
                                     const lm_declaration *preprocessed) {
    return preprocessed ? find_counterpart(&source->original, preprocessed) : NULL;
}

const lm_declaration *lm_find_original(const lm_frag_source *source, lm_declaration_kind kind,
                                       const char *name) {
    return lm_original_of(source, lm_find_declaration(&source->preprocessed, kind, name));
}
