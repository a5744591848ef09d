// The macros and declarations that hosts put before a shader.
#include "glsl_in/hosts.h"

#include <string.h>

typedef struct supplied {
    const char *name, *text;
} supplied;

static const supplied uniforms[] = {
    // Shadertoy
    {"iResolution", "uniform vec3 iResolution;"},
    {"iTime", "uniform float iTime;"},
    {"iGlobalTime", "uniform float iGlobalTime;"},
    {"iTimeDelta", "uniform float iTimeDelta;"},
    {"iFrame", "uniform int iFrame;"},
    {"iFrameRate", "uniform float iFrameRate;"},
    {"iMouse", "uniform vec4 iMouse;"},
    {"iDate", "uniform vec4 iDate;"},
    {"iSampleRate", "const float iSampleRate = 44100.0;"},
    {"iChannelTime", "uniform float iChannelTime[4];"},
    {"iChannelResolution", "uniform vec3 iChannelResolution[4];"},
    {"iChannel0", "uniform sampler2D iChannel0;"},
    {"iChannel1", "uniform sampler2D iChannel1;"},
    {"iChannel2", "uniform sampler2D iChannel2;"},
    {"iChannel3", "uniform sampler2D iChannel3;"},
    // The Book of Shaders, and lib/util.glsl
    {"u_resolution", "uniform vec2 u_resolution;"},
    {"u_time", "uniform float u_time;"},
    {"u_mouse", "uniform vec2 u_mouse;"},
    {"uResolution", "uniform vec2 uResolution;"},
    // three.js
    {"viewMatrix", "uniform mat4 viewMatrix;"},
    {"cameraPosition", "uniform vec3 cameraPosition;"},
    {"isOrthographic", "uniform bool isOrthographic;"},
};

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

static const supplied macros[] = {{"HW_PERFORMANCE", "1"}};

// Whether the body mentions a name, and neither #defines it nor declares a function or variable so.
static bool relies_on(const lm_tokens *tokens, const char *name) {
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

static void write_macros(const lm_body *body, const supplied *table, size_t count,
                         lm_listing *listing) {
    for (size_t i = 0; i < count; i++)
        if (relies_on(&body->tokens, table[i].name))
            lm_listing_print(listing, "#define %s %s\n", table[i].name, table[i].text);
}

// glslang reserves these words in versions where browsers take them as names.
static void rename_reserved(const lm_tokens *tokens, lm_listing *listing) {
    static const char *const words[] = {"active", "common",    "filter",
                                        "packed", "partition", "shared"};
    for (size_t i = 0; i < LM_COUNT(words); i++) {
        bool is_name = false, is_macro = false;
        for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
            if (!lm_token_is(token + 1, words[i])) continue;
            is_macro |= lm_token_is(token, "define");
            is_name |= lm_token_is_numeric_type(token) || lm_token_in(token, "void sampler2D") ||
                       lm_token_is(token + 2, "=");
        }
        if (is_name && !is_macro) lm_listing_print(listing, "#define %s %s_\n", words[i], words[i]);
    }
}

void lm_hosts_write_macros(const lm_body *body, lm_dialect dialect, lm_listing *listing) {
    rename_reserved(&body->tokens, listing);
    write_macros(body, macros, LM_COUNT(macros), listing);
    if (lm_dialect_is_modern(dialect))
        write_macros(body, extension_names, LM_COUNT(extension_names), listing);
}

static bool is_undeclared(const lm_globals *globals, const char *name) {
    return lm_tokens_mention(&globals->tokens, name) && !lm_globals_declare(globals, name);
}

static void write_legacy_names(const lm_globals *globals, bool needs_color, lm_listing *listing) {
    for (size_t i = 0; i < LM_COUNT(legacy_names); i++)
        if (is_undeclared(globals, legacy_names[i].name))
            lm_listing_print(listing, "#define %s %s\n", legacy_names[i].name,
                             legacy_names[i].text);
    if (is_undeclared(globals, "gl_FragData"))
        lm_listing_print(listing, "layout(location = 0) out vec4 limn_FragData[4];\n"
                                  "#define gl_FragData limn_FragData\n");
    else if (needs_color || is_undeclared(globals, "gl_FragColor") ||
             is_undeclared(globals, "pc_fragColor"))
        lm_listing_print(listing, "%s#define gl_FragColor pc_fragColor\n",
                         lm_globals_declare(globals, "pc_fragColor")
                             ? ""
                             : "layout(location = 0) out vec4 pc_fragColor;\n");
}

void lm_hosts_write_declarations(const lm_globals *globals, lm_dialect dialect, bool needs_color,
                                 lm_listing *listing) {
    for (size_t i = 0; i < LM_COUNT(uniforms); i++)
        if (is_undeclared(globals, uniforms[i].name))
            lm_listing_print(listing, "%s\n", uniforms[i].text);
    if (lm_dialect_lacks_legacy(dialect)) write_legacy_names(globals, needs_color, listing);
    // Desktop GLSL has useless built-ins of these names, which clash with a shader's own.
    for (char name[] = "noise1"; !dialect.is_es && name[5] <= '4'; name[5]++)
        if (lm_globals_find(globals, LM_GLOBAL_FUNCTION, name))
            lm_listing_print(listing, "#define %s limn_%s\n", name, name);
    // Older Shadertoy shaders are ES 1.00 in all but this name.
    if (!lm_dialect_is_modern(dialect) && relies_on(&globals->tokens, "texture") &&
        !lm_globals_declare(globals, "texture"))
        lm_listing_print(listing, "#define texture(sampler, at) texture2D(sampler, at)\n");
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
        if (!relies_on(tokens, passes[i].name) || !relies_on(tokens, passes[i].text)) continue;
        const lm_token *token = tokens->items;
        while (!lm_token_is(token, passes[i].name)) token++;
        return lm_fail_at(error, LIMN_ERROR_UNSUPPORTED,
                          lm_listing_place(&body->listing, &body->files.map, token->line),
                          "%s and %s make a shader of several passes, and limn draws one pass",
                          passes[i].name, passes[i].text);
    }
    return true;
}

bool lm_hosts_explain(const lm_tokens *tokens, uint32_t line, const char *cause, lm_place place,
                      limn_error *error) {
    if (lm_tokens_mention(tokens, "gl_Position"))
        return lm_fail_at(error, LIMN_ERROR_SOURCE, place,
                          "%s; with gl_Position this is a vertex shader, and limn draws fragment "
                          "shaders",
                          cause);
    if (strncmp(cause, "'texture", strlen("'texture")) != 0) return true;
    for (size_t i = 2; i < tokens->count; i++) {
        const lm_token *token = &tokens->items[i];
        if (token->line == line && lm_token_in(token, "iChannel0 iChannel1 iChannel2 iChannel3") &&
            !strncmp(token[-2].text, "texture", strlen("texture")))
            return lm_fail_at(error, LIMN_ERROR_UNSUPPORTED, place,
                              "%s; %.*s is a 2D texture, since a cube map or a 3D texture is not "
                              "supported",
                              cause, LM_SPELLING(token));
    }
    return true;
}
