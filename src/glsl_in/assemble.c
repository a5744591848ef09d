// Putting together the whole text of a shader.
#include "glsl_in/assemble.h"

#include "glsl_in/hosts.h"
#include "glsl_in/path_calls.h"
#include "glsl_in/workarounds/names.h"

static bool takes_derivatives(const lm_body *body) {
    return lm_tokens_mention(&body->tokens, "fwidth") || lm_tokens_mention(&body->tokens, "dFdx") ||
           lm_tokens_mention(&body->tokens, "dFdy");
}

// Shadertoy shows no alpha, and a buffer shows no assertions.
static const char *shown_color(const lm_body *body, const lm_declarations *declarations) {
    if (body->is_buffer) return LM_IMAGE_VARIABLE;
    return lm_hosts_has_assertions(declarations) ? "vec4(" LM_ASSERTED_FUNCTION
                                                   "(vec3(" LM_IMAGE_VARIABLE ")), 1.0)"
                                                 : "vec4(vec3(" LM_IMAGE_VARIABLE "), 1.0)";
}

uint32_t lm_assemble(const lm_body *body, lm_dialect dialect, const lm_declarations *declarations,
                     const lm_entry *entry, lm_listing *listing) {
    lm_listing_mark(listing, body->version.file, body->version.line);
    lm_dialect_write(dialect, listing);
    lm_listing_append(listing, &body->extensions);
    lm_listing_mark(listing, LM_MAIN_FILE, 0);
    if (dialect.version == 100 && takes_derivatives(body))
        lm_listing_print(listing, "#extension GL_OES_standard_derivatives : enable\n");
    if (dialect.is_es) lm_listing_print(listing, "precision highp float;\nprecision highp int;\n");
    lm_rename_reserved_words(&body->tokens, listing);
    lm_hosts_write_macros(body, listing);
    if (declarations) {
        lm_hosts_declare_uniforms(declarations, listing);
        lm_hosts_define_functions(declarations, listing);
        lm_declare_path_functions(body, declarations, listing);
        lm_hosts_write_aliases(declarations, dialect, lm_entry_needs_color(entry), listing);
    }
    if (entry) lm_entry_write_head(entry, listing);

    uint32_t first_line = listing->lines + 1;
    lm_listing_append(listing, &body->listing);
    lm_listing_mark(listing, LM_MAIN_FILE, 0);
    lm_hosts_write_tail(body, listing);
    if (entry) lm_entry_write(entry, shown_color(body, declarations), listing);
    return first_line;
}
