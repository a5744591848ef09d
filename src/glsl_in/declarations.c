// Questions about a shader's declarations. scopes.c finds them.
#include "glsl_in/declarations.h"

#include <stdlib.h>

void lm_declarations_free(lm_declarations *declarations) {
    free(declarations->text);
    free(declarations->tokens.items);
    free(declarations->list.items);
    free(declarations->meanings);
    *declarations = (lm_declarations){0};
}

bool lm_is_free_name(const lm_declarations *all, const lm_token *token) {
    return token->kind == LM_TOKEN_NAME && !token->in_directive && !lm_meaning_of(all, token) &&
           (token == all->tokens.items || !lm_token_is(token - 1, "."));
}

bool lm_relies_on(const lm_declarations *all, const char *name) {
    bool is_used = false;
    for (const lm_token *token = all->tokens.items; token->kind != LM_TOKEN_END; token++) {
        if (!lm_token_is(token, name)) continue;
        const lm_declaration *meaning = lm_meaning_of(all, token);
        if (meaning && !meaning->depth && meaning->kind != LM_DECLARES_MEMBER && !meaning->instance)
            return false;
        is_used |= lm_is_free_name(all, token);
    }
    return is_used;
}

const lm_declaration *lm_find_declaration(const lm_declarations *all, lm_declaration_kind kind,
                                          const char *name) {
    LM_EACH_DECLARATION(one, all) {
        if (one->kind == kind && one->name && !one->instance && lm_token_is(one->name, name))
            return one;
    }
    return NULL;
}

static long location_of(const lm_declaration *output) {
    for (const lm_token *token = output->start; token + 2 < output->type; token++)
        if (lm_token_is(token, "location")) return strtol(token[2].text, NULL, 0);
    return 0;
}

const lm_declaration *lm_find_output(const lm_declarations *all) {
    const lm_declaration *output = NULL;
    LM_EACH_DECLARATION(one, all) {
        if (one->kind == LM_DECLARES_GLOBAL && one->storage == LM_STORAGE_OUT &&
            (!output || location_of(one) < location_of(output)))
            output = one;
    }
    return output;
}
