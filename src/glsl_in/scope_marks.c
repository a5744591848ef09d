// A variable with no initialiser starts at zero each time its declaration runs, as in WebGL.
// Short shaders rely on that: `for (float i; i++ < 9.;) for (float j; j++ < 5.;)`. Each call starts
// with zeros, so only the variables in loops need a mark.
#include "glsl_in/scope_marks.h"

#include "spirv/spirv.h"

#include <string.h>

void lm_mark_scopes(const lm_declarations *all, lm_edits *edits) {
    for (const lm_token *token = all->tokens.items; token->kind != LM_TOKEN_END; token++) {
        const lm_declaration *local = lm_meaning_of(all, token);
        if (!local || local->kind != LM_DECLARES_LOCAL) continue;
        // Two declarations in one scope get one mark, so that glslang still refuses the second.
        const lm_declaration *hidden = lm_declaration_at(all, local->hidden);
        if (hidden && hidden->kind == LM_DECLARES_LOCAL && hidden->depth == local->depth)
            local = hidden, hidden = lm_declaration_at(all, local->hidden);
        bool hides = local->depth > 1 && local->scope_end && hidden &&
                     (hidden->kind == LM_DECLARES_LOCAL || hidden->kind == LM_DECLARES_GLOBAL) &&
                     lm_token_is(hidden->type, "float");
        uint32_t loops = local->initialiser ? 0 : local->loops;
        if (loops || hides)
            lm_edit_prepend(edits, token, LM_SCOPE_FORMAT, loops,
                            hides ? local->scope_end->line : 0);
    }
}

void lm_remove_scope_marks(char *message) {
    while ((message = strstr(message, LM_SCOPE_PREFIX))) {
        const char *name = message + strlen(LM_SCOPE_PREFIX);
        for (int i = 0; i < 2; i++) {
            name += strspn(name, "0123456789");
            name += *name == '_';
        }
        memmove(message, name, strlen(name) + 1);
    }
}
