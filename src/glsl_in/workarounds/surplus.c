// Blanking the tokens that common drivers pass over and glslang refuses.
#include "glsl_in/workarounds/surplus.h"

#include <stdlib.h>
#include <string.h>

static void blank(char *text, const lm_token *token) {
    memset(text + (token->text - text), ' ', token->length);
}

static void blank_precision(char *text, const lm_tokens *tokens) {
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (!lm_token_in(token, "lowp mediump highp")) continue;
        // The #version comes first, so there is a token before this one.
        if (lm_token_is(token - 1, "precision") && token[1].kind == LM_TOKEN_NAME &&
            lm_token_is(token + 2, ";")) {
            blank(text, token - 1);
            blank(text, token + 1);
            blank(text, token + 2);
        }
        blank(text, token);
    }
}

static void blank_semicolons(char *text, const lm_tokens *tokens) {
    bool is_between_declarations = true;
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (token->in_directive || *token->text == ' ') continue;
        bool is_semicolon = lm_token_is(token, ";");
        if (is_semicolon && is_between_declarations) blank(text, token);
        is_between_declarations =
            is_semicolon || (lm_token_is(token, "{") && lm_token_is(token - 1, ")"));
        if (lm_token_opens(token)) token = lm_closing_bracket(token);
        if (token->kind == LM_TOKEN_END) return;
    }
}

// GLSL lets a constant call these, and glslang cannot work them out.
static const char unfolded_functions[] =
    "transpose inverse determinant matrixCompMult sinh cosh tanh asinh acosh atanh floatBitsToInt "
    "floatBitsToUint intBitsToFloat uintBitsToFloat packHalf2x16 unpackHalf2x16 packUnorm2x16 "
    "unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16";

static bool is_unfolded(const lm_token *token, const lm_token *end, const lm_tokens *variables) {
    for (; token < end; token++) {
        if (token->kind != LM_TOKEN_NAME || lm_token_is(token - 1, ".")) continue;
        if (lm_token_is(token + 1, "(") && lm_token_in(token, unfolded_functions)) return true;
        for (size_t i = 0; i < variables->count && !lm_token_is(token + 1, "="); i++)
            if (lm_tokens_equal(token, &variables->items[i])) return true;
    }
    return false;
}

// Adds the name before each '=' of a declaration.
static bool add_names(const lm_token *token, const lm_token *end, lm_tokens *names) {
    const lm_token *name = token;
    for (; token < end; token++) {
        if (token->kind == LM_TOKEN_NAME) name = token;
        if (lm_token_opens(token)) token = lm_closing_bracket(token);
        if (lm_token_is(token, "=") && !LM_PUSH(*names, *name)) return false;
    }
    return true;
}

// Such a constant becomes a variable, and so does each that is made from it.
static bool blank_const(char *text, const lm_tokens *tokens) {
    lm_tokens variables = {0};
    bool has_memory = true;
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (!lm_token_is(token, "const")) continue;
        const lm_token *end = lm_expression_end(token);
        while (lm_token_is(end, ",")) end = lm_expression_end(end + 1);
        if (lm_token_is(end, ";") && is_unfolded(token, end, &variables)) {
            blank(text, token);
            has_memory &= add_names(token, end, &variables);
        }
        token = end - 1;
    }
    free(variables.items);
    return has_memory;
}

bool lm_blank_surplus(char *text, lm_dialect dialect) {
    lm_tokens tokens = {0};
    bool has_memory = lm_tokenize(text, &tokens);
    if (has_memory) {
        if (!dialect.is_es && !lm_dialect_is_modern(dialect)) blank_precision(text, &tokens);
        blank_semicolons(text, &tokens);
        has_memory = blank_const(text, &tokens);
    }
    free(tokens.items);
    return has_memory;
}
