// Putting together the whole text of a shader.
#include "glsl_in/assemble.h"

#include "glsl_in/hosts.h"

static bool takes_derivatives(const lm_body *body) {
    return lm_tokens_mention(&body->tokens, "fwidth") || lm_tokens_mention(&body->tokens, "dFdx") ||
           lm_tokens_mention(&body->tokens, "dFdy");
}

uint32_t lm_assemble(const lm_body *body, lm_dialect dialect, const lm_globals *globals,
                     const lm_entry *entry, lm_listing *listing) {
    lm_listing_mark(listing, body->version.file, body->version.line);
    lm_dialect_write(dialect, listing);
    lm_listing_append(listing, &body->extensions);
    lm_listing_mark(listing, LM_MAIN_FILE, 0);
    if (dialect.version == 100 &&
        (takes_derivatives(body) || (entry && entry->kind == LM_ENTRY_FIELD)))
        lm_listing_print(listing, "#extension GL_OES_standard_derivatives : enable\n");
    if (dialect.is_es) lm_listing_print(listing, "precision highp float;\nprecision highp int;\n");
    lm_hosts_write_macros(body, dialect, listing);
    if (globals)
        lm_hosts_write_declarations(globals, dialect, lm_entry_needs_color(entry), listing);
    if (entry) lm_entry_write_head(entry, listing);

    uint32_t first_line = listing->lines + 1;
    lm_listing_append(listing, &body->listing);
    lm_listing_mark(listing, LM_MAIN_FILE, 0);
    lm_hosts_write_tail(body, listing);
    if (entry) lm_entry_write(entry, listing);
    return first_line;
}
