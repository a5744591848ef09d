// Searching the built-in files for the names on a line that failed to compile.
#include "glsl_in/library_hint.h"

#include "glsl_in/body.h"
#include "glsl_in/glslang.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A file comes before those that include it.
static const char *const libraries[] = {"limn/shapes.glsl", "limn/parts.glsl", "limn/paint.glsl",
                                        "limn/colors.glsl", "lib/shape.glsl",  "lib/util.glsl"};

static bool defines(const lm_body *library, const lm_declarations *declared, const lm_token *name) {
    for (size_t i = 1; i < library->tokens.count; i++)
        if (lm_tokens_equal(&library->tokens.items[i], name) &&
            lm_token_is(&library->tokens.items[i - 1], "define"))
            return true;
    LM_EACH_DECLARATION(one, declared) {
        if (!one->depth && one->kind != LM_DECLARES_MEMBER && one->name &&
            lm_tokens_equal(one->name, name))
            return true;
    }
    return false;
}

// The first name on the line that the shader lacks and the library has, or NULL.
static const lm_token *find_name(const lm_declarations *all, uint32_t line, const char *library) {
    char text[64], *log = NULL;
    (void)snprintf(text, sizeof text, "#include <%s>\n", library);
    limn_shader shader = {.text = text};
    lm_body body = {0};
    lm_listing whole = {0};
    lm_declarations declared = {0};
    bool is_read = lm_body_read(&body, &shader, NULL);
    lm_listing_print(&whole, "#version 300 es\n");
    lm_listing_append(&whole, &body.listing);
    is_read = is_read && !whole.failed &&
              lm_declarations_scan(&declared, lm_glslang_preprocess(whole.text.items, &log));
    const lm_token *found = NULL;
    for (size_t i = 0; is_read && !found && i < all->tokens.count; i++) {
        const lm_token *token = &all->tokens.items[i];
        if (token->line == line && lm_is_free_name(all, token) && defines(&body, &declared, token))
            found = token;
    }
    free(log);
    lm_declarations_free(&declared);
    lm_listing_free(&whole);
    lm_body_free(&body);
    return found;
}

static bool is_declared_anywhere(const lm_declarations *all, const lm_token *name) {
    LM_EACH_DECLARATION(one, all) {
        if (!one->depth && one->name && lm_tokens_equal(one->name, name)) return true;
    }
    return false;
}

void lm_suggest_include(lm_diagnostic *diagnostic, const lm_declarations *all, uint32_t line) {
    for (size_t i = 0; i < LM_COUNT(libraries); i++) {
        const lm_token *name = find_name(all, line, libraries[i]);
        if (!name || is_declared_anywhere(all, name)) continue;
        (void)snprintf(diagnostic->cause, sizeof diagnostic->cause,
                       "'%.*s' is not declared; add #include <%s>, which defines it",
                       LM_SPELLING(name), libraries[i]);
        return;
    }
}
