// Names and literals that glslang refuses, misreads or crashes on.
#include "glsl_in/workarounds/names.h"

#include "spirv/spirv.h"

#include <stdio.h>
#include <string.h>

lm_dialect lm_avoid_core_profile(lm_dialect dialect) {
    dialect.is_compatibility |= !dialect.is_es && dialect.version >= 150 && dialect.version < 420;
    return dialect;
}

// Outside `layout(...)`, none of these words has a use in a fragment shader.
static bool is_used_as_name(const lm_tokens *tokens, const char *word) {
    bool is_used = false;
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (lm_token_is(token, "define") && lm_token_is(token + 1, word)) return false;
        if (lm_token_is(token, "layout") && lm_token_is(token + 1, "("))
            while (token[1].kind != LM_TOKEN_END && !lm_token_is(token, ")")) token++;
        is_used |= lm_token_is(token, word) &&
                   (token == tokens->items || !lm_token_in(token - 1, "ifdef ifndef"));
    }
    return is_used;
}

void lm_rename_reserved_words(const lm_tokens *tokens, lm_listing *listing) {
    static const char *const words[] = {"active", "common",    "filter",
                                        "packed", "partition", "shared"};
    for (size_t i = 0; i < LM_COUNT(words); i++) {
        if (!is_used_as_name(tokens, words[i])) continue;
        char name[32];
        (void)snprintf(name, sizeof name, "%s_", words[i]);
        bool is_taken = lm_tokens_mention(tokens, name);
        lm_listing_print(listing, "#define %s %s%s\n", words[i], name, is_taken ? "limn" : "");
    }
}

bool lm_needs_space_after(const lm_token *token) {
    if (token->in_directive || !lm_is_word_character(*token->text)) return false;
    const char *end = token->text + token->length, *next = end;
    while (next[0] == '\\' && next[1] == '\n') next += 2;
    return next > end && !lm_is_word_character(*next);
}

// A literal with the exponent 38, as the largest float has, becomes a product that glslang folds.
static void split_large_literal(const lm_token *token, lm_edits *edits) {
    uint32_t digits = (uint32_t)strspn(token->text, "0123456789.");
    if (digits >= token->length) return;
    lm_token rest = *token;
    rest.text += digits + 1;
    rest.length -= digits + 1;
    if (strchr("eE", token->text[digits]) && lm_token_in(&rest, "38 +38 38f +38f 38F +38F"))
        lm_edit_replace(edits, token, "(%.*se37 * 10.0)", (int)digits, token->text);
}

void lm_respell_tokens(const lm_declarations *all, lm_dialect dialect, lm_edits *edits) {
    bool can_round_even =
        lm_dialect_is_modern(dialect) && lm_relies_on(all, "round") &&
        (lm_relies_on(all, "roundEven") || !lm_tokens_mention(&all->tokens, "roundEven"));
    for (const lm_token *token = all->tokens.items; token->kind != LM_TOKEN_END; token++) {
        const lm_declaration *meaning = lm_meaning_of(all, token);
        if (token->kind == LM_TOKEN_NUMBER && !token->in_directive)
            split_large_literal(token, edits);
        else if (can_round_even && lm_token_is(token, "round") && lm_is_free_name(all, token))
            lm_edit_replace(edits, token, "roundEven");
        else if (!dialect.is_es && meaning && !meaning->depth &&
                 meaning->kind != LM_DECLARES_MEMBER && !meaning->is_in_block &&
                 lm_token_in(token, "noise1 noise2 noise3 noise4"))
            lm_edit_prepend(edits, token, LM_SCOPE_FORMAT, 0, 0);
    }
}
