// The macros that hosts put before a shader, and the names that they accept from other versions.
#include "glsl_in/hosts.h"

#include <string.h>

typedef struct supplied {
    const char *name, *text;
} supplied;

// three.js runs ES 1.00 shaders as ES 3.00 by renaming, so its users mix the two.
static const supplied legacy_names[] = {
    {"varying", "in"},
    {"texture2D", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DProjLod", "textureProjLod"},
    {"textureCube", "texture"},
};

static const supplied extension_names[] = {
    {"texture2DLodEXT", "textureLod"},   {"texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGradEXT", "textureGrad"}, {"texture2DProjGradEXT", "textureProjGrad"},
    {"gl_FragDepthEXT", "gl_FragDepth"},
};

// Whether text that is not yet preprocessed mentions a name, and neither defines nor declares it.
static bool seems_to_rely_on(const lm_tokens *tokens, const char *name) {
    bool mentioned = false;
    size_t length = strlen(name);
    for (size_t i = 0; i < tokens->count; i++) {
        const lm_token *token = &tokens->items[i];
        if (token->length != length || !lm_token_is(token, name)) continue;
        if (i && (lm_token_is(token - 1, "define") || lm_token_is_numeric_type(token - 1)))
            return false;
        mentioned = true;
    }
    return mentioned;
}

// A shader that tests these runs in several hosts, so only a named host defines them.
static const struct {
    const char *host;
    supplied macro;
} own_macros[] = {
    {"glslviewer", {"GLSLVIEWER", "352"}},
    {"glslviewer", {"MODEL_VERTEX_TEXCOORD", "v_texcoord"}},
    {"glslcanvas", {"PLATFORM_WEBGL", ""}},
};

void lm_hosts_write_macros(const lm_body *body, lm_listing *listing) {
    for (size_t i = 0; body->is_host_given && i < LM_COUNT(own_macros); i++) {
        supplied macro = own_macros[i].macro;
        if (!strcmp(body->host->name, own_macros[i].host) &&
            seems_to_rely_on(&body->tokens, macro.name))
            lm_listing_print(listing, "#define %s %s\n", macro.name, macro.text);
    }
    if (seems_to_rely_on(&body->tokens, "HW_PERFORMANCE"))
        lm_listing_print(listing, "#define HW_PERFORMANCE 1\n");
}

static void write_aliases(const lm_declarations *all, const supplied *table, size_t count,
                          lm_listing *listing) {
    for (size_t i = 0; i < count; i++)
        if (lm_relies_on(all, table[i].name))
            lm_listing_print(listing, "#define %s %s\n", table[i].name, table[i].text);
}

static void write_legacy_output(const lm_declarations *all, bool needs_color, lm_listing *listing) {
    if (lm_relies_on(all, "gl_FragData"))
        lm_listing_print(listing, "layout(location = 0) out vec4 limn_FragData[4];\n"
                                  "#define gl_FragData limn_FragData\n");
    else if (needs_color || lm_relies_on(all, "gl_FragColor") || lm_relies_on(all, "pc_fragColor"))
        lm_listing_print(listing, "%s#define gl_FragColor pc_fragColor\n",
                         lm_find_declaration(all, LM_DECLARES_GLOBAL, "pc_fragColor")
                             ? ""
                             : "layout(location = 0) out vec4 pc_fragColor;\n");
}

void lm_hosts_write_aliases(const lm_declarations *all, lm_dialect dialect, bool needs_color,
                            lm_listing *listing) {
    if (lm_dialect_is_modern(dialect))
        write_aliases(all, extension_names, LM_COUNT(extension_names), listing);
    else if (lm_relies_on(all, "texture")) // older Shadertoy shaders are ES 1.00 but for this name
        lm_listing_print(listing, "#define texture(sampler, at) texture2D(sampler, at)\n");
    if (!lm_dialect_lacks_legacy(dialect)) return;
    write_aliases(all, legacy_names, LM_COUNT(legacy_names), listing);
    write_legacy_output(all, needs_color, listing);
}

// Whether mainImage is only a macro, as in the shortest Shadertoy shaders.
static bool has_image_macro(const lm_tokens *tokens) {
    bool found = false;
    for (size_t i = 1; i < tokens->count; i++) {
        const lm_token *token = &tokens->items[i];
        if (!lm_token_is(token, "mainImage")) continue;
        if (!lm_token_is(token - 1, "define") || token->text[token->length] != '(') return false;
        found = true;
    }
    return found;
}

void lm_hosts_write_tail(const lm_body *body, lm_listing *listing) {
    if (lm_tokens_mention(&body->tokens, "LIMN_AFTER_SHADER"))
        lm_listing_print(listing, "#ifdef LIMN_AFTER_SHADER\nLIMN_AFTER_SHADER\n#endif\n");
    // A word between a macro's name and its bracket keeps it from being expanded.
    if (has_image_macro(&body->tokens))
        lm_listing_print(listing, "#ifdef mainImage\n#define LIMN_GAP\n"
                                  "void mainImage LIMN_GAP(out vec4 limn_color, vec2 limn_at) {\n"
                                  "    mainImage(limn_color, limn_at);\n}\n#endif\n");
}

// glslViewer and glsl-canvas compile the one file again for each pass, with a macro to tell which.
bool lm_hosts_check_passes(const lm_body *body, limn_error *error) {
    static const supplied passes[] = {{"BUFFER_0", "u_buffer0"},
                                      {"DOUBLE_BUFFER_0", "u_doubleBuffer0"},
                                      {"POSTPROCESSING", "u_scene"}};
    const lm_tokens *tokens = &body->tokens;
    for (size_t i = 0; i < LM_COUNT(passes); i++) {
        if (!seems_to_rely_on(tokens, passes[i].name) || !seems_to_rely_on(tokens, passes[i].text))
            continue;
        const lm_token *token = tokens->items;
        while (!lm_token_is(token, passes[i].name)) token++;
        return lm_fail_at(error, LIMN_ERROR_UNSUPPORTED, lm_body_place(body, token->line),
                          "%s and %s make a shader of several passes; call limn_compile_pipeline",
                          passes[i].name, passes[i].text);
    }
    return true;
}
