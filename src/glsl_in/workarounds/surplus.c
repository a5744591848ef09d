// Removing the tokens that common drivers ignore and glslang refuses.
#include "glsl_in/workarounds/surplus.h"

#include <stdlib.h>

static void remove_precision(const lm_tokens *tokens, lm_edits *edits) {
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (!lm_token_in(token, "lowp mediump highp")) continue;
        // The #version comes first, so there is a token before this one.
        bool is_statement = lm_token_is(token - 1, "precision") && token[1].kind == LM_TOKEN_NAME &&
                            lm_token_is(token + 2, ";");
        lm_edit_remove(edits, token - is_statement, token + (is_statement ? 3 : 1));
    }
}

void lm_remove_surplus(const lm_tokens *tokens, lm_dialect dialect, lm_edits *edits) {
    if (!dialect.is_es && !lm_dialect_is_modern(dialect)) remove_precision(tokens, edits);
    bool is_between_declarations = true;
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (token->in_directive) continue;
        bool is_semicolon = lm_token_is(token, ";");
        if (is_semicolon && is_between_declarations) lm_edit_remove(edits, token, token + 1);
        is_between_declarations =
            is_semicolon || (lm_token_is(token, "{") && lm_token_is(token - 1, ")"));
        if (lm_token_opens(token)) token = lm_closing_bracket(token);
        if (token->kind == LM_TOKEN_END) return;
    }
}

// GLSL lets a constant's initialiser call these, and glslang cannot fold them.
static const char unfolded_functions[] =
    "transpose inverse determinant matrixCompMult sinh cosh tanh asinh acosh atanh floatBitsToInt "
    "floatBitsToUint intBitsToFloat uintBitsToFloat packHalf2x16 unpackHalf2x16 packUnorm2x16 "
    "unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16";

// Such a constant becomes a variable. So do the others of its statement, and all made from them.
bool lm_remove_unfolded_const(lm_declarations *all, lm_edits *edits) {
    bool *is_variable = calloc(all->tokens.count + 1, sizeof *is_variable); // by first token
    edits->failed |= !is_variable;
    LM_EACH_DECLARATION(constant, all) {
        if (!is_variable || constant->storage != LM_STORAGE_CONST || !constant->initialiser)
            continue;
        bool *is_unfolded = &is_variable[constant->start - all->tokens.items];
        for (const lm_token *token = constant->initialiser; token < constant->end; token++) {
            const lm_declaration *meaning = lm_meaning_of(all, token);
            *is_unfolded |=
                meaning ? is_variable[meaning->start - all->tokens.items]
                        : lm_token_is(token + 1, "(") && lm_token_in(token, unfolded_functions);
        }
    }
    bool has_global = false;
    for (size_t i = 0; is_variable && i < all->list.count; i++) {
        lm_declaration *constant = &all->list.items[i];
        if (!is_variable[constant->start - all->tokens.items]) continue;
        lm_edit_remove_const(edits, constant);
        constant->storage = LM_STORAGE_NONE;
        has_global |= !constant->depth;
    }
    free(is_variable);
    return has_global;
}
