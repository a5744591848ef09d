// Which version of GLSL a shader is in. Most shaders do not say, because their host does. Each
// version tried costs glslang's start-up for it, so the first guess is read from the tokens.
#include "glsl_in/dialect.h"

#include "glsl_in/workarounds/names.h"

#include <stdlib.h>
#include <string.h>

static const lm_dialect es_100 = {100, true, false}, es_300 = {300, true, false};
// Desktop GLSL converts ints to floats, and lets a shader redefine built-in functions.
static const lm_dialect desktop_330 = {330, false, true}, desktop_450 = {450, false, true};

static const char es_300_words[] =
    "mainImage uint uvec2 uvec3 uvec4 switch mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 "
    "mat4x3 mat4x4 pc_fragColor % %= << <<= >> >>= & &= | |= ^ ^= ~";
static const char es_300_functions[] =
    "layout texture textureLod textureGrad textureProj textureOffset textureSize texelFetch "
    "texture2DLod round roundEven trunc modf sinh cosh tanh asinh acosh atanh isnan isinf "
    "transpose inverse determinant outerProduct floatBitsToInt intBitsToFloat";
// Browsers have these in ES 1.00 by an extension that Mesa lacks, so ES 3.00 stands in for it.
static const char lod_functions[] =
    "texture2DLodEXT texture2DGradEXT texture2DProjLodEXT texture2DProjGradEXT";
static const char desktop_450_functions[] =
    "fma frexp ldexp bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB "
    "packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8 uaddCarry usubBorrow umulExtended "
    "imulExtended textureGather textureQueryLevels dFdxFine dFdyFine fwidthFine dFdxCoarse "
    "dFdyCoarse fwidthCoarse";
// ES 3.00 has these, and desktop GLSL only from version 4.
static const char late_desktop_functions[] =
    "packHalf2x16 unpackHalf2x16 packUnorm2x16 unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16";

// Reads what follows "#version". False if GLSL has no such version.
static bool parse(const lm_token *number, const lm_token *profile, lm_dialect *dialect) {
    bool is_es = lm_token_in(number, "100 300 310 320");
    if (!is_es && !lm_token_in(number, "110 120 130 140 150 330 400 410 420 430 440 450 460"))
        return false;
    int version = (int)strtol(number->text, NULL, 10);
    *dialect = (lm_dialect){version, is_es,
                            !is_es && version >= 150 && lm_token_is(profile, "compatibility")};
    return !profile->length || lm_token_in(profile, is_es ? "es" : "core compatibility");
}

void lm_dialect_write(lm_dialect dialect, lm_listing *listing) {
    const char *profile = dialect.is_compatibility ? " compatibility" : "";
    if (dialect.is_es && dialect.version > 100) profile = " es";
    lm_listing_print(listing, "#version %d%s\n", dialect.version, profile);
}

lm_dialect lm_dialect_of_assembled(const char *text) {
    char *rest;
    int version = (int)strtol(text + strlen("#version"), &rest, 10);
    return (lm_dialect){version, version == 100 || !strncmp(rest, " es", 3),
                        !strncmp(rest, " compatibility", 14)};
}

static bool defines_function(const lm_token *first, const lm_token *name) {
    for (const lm_token *token = first + 1; token->kind != LM_TOKEN_END; token++)
        if (lm_tokens_equal(token, name) &&
            (lm_token_is_numeric_type(token - 1) || lm_token_is(token - 1, "define")))
            return true;
    return false;
}

// Whether the shader calls one of these built-in functions, and not its own of that name.
static bool calls(const lm_tokens *tokens, const char *functions) {
    enum { MAX_OWN = 64 };
    const lm_token *own[MAX_OWN];
    size_t own_count = 0;
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (!lm_token_is(token + 1, "(") || !lm_token_in(token, functions)) continue;
        bool is_own = false;
        for (size_t i = 0; i < own_count; i++) is_own |= lm_tokens_equal(own[i], token);
        if (is_own) continue;
        if (own_count == MAX_OWN || !defines_function(tokens->items, token)) return true;
        own[own_count++] = token;
    }
    return false;
}

static bool has_es_300_syntax(const lm_tokens *tokens) {
    int depth = 0;
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        depth += lm_token_opens(token) - lm_token_closes(token);
        if (token->kind == LM_TOKEN_NUMBER) continue;
        if (lm_token_in(token, es_300_words) ||
            (!depth && !token->in_directive && lm_token_in(token, "in out")) ||
            (lm_token_is(token + 1, "[") && lm_token_is_numeric_type(token)))
            return true;
    }
    return false;
}

static bool has_initialiser_list(const lm_tokens *tokens) {
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++)
        if (lm_token_is(token, "=") && lm_token_is(token + 1, "{")) return true;
    return false;
}

size_t lm_dialects_of(const lm_body *body, lm_dialect dialects[LM_MAX_DIALECTS],
                      limn_error *error) {
    const lm_version_line *line = &body->version;
    if (line->line && !parse(&line->number, &line->profile, dialects)) {
        lm_error_set_at(error, LIMN_ERROR_SOURCE,
                        lm_files_place(&body->files, line->file, line->line),
                        "GLSL has no such version; usual ones are 100, 300 es, 120 and 330");
        return 0;
    }
    const lm_tokens *tokens = &body->tokens;
    bool needs_lod = calls(tokens, lod_functions);
    // Some drivers turn an int into a uint in any desktop version, and glslang only from 4.00.
    bool has_uint = false;
    for (size_t i = 0; i < tokens->count; i++)
        has_uint |= lm_token_in(&tokens->items[i], "uint uvec2 uvec3 uvec4");
    if (line->line && !(dialects->version == 100 && needs_lod)) {
        dialects[0] = lm_avoid_core_profile(dialects[0]);
        dialects[1] = desktop_450;
        return has_uint && !dialects->is_es && dialects->version < 400 ? 2 : 1;
    }
    bool is_modern = needs_lod || has_es_300_syntax(tokens) || calls(tokens, es_300_functions);
    size_t count = 0;
    dialects[count++] = is_modern ? es_300 : es_100;
    dialects[count++] = is_modern ? es_100 : es_300;
    if (line->line) return count;
    dialects[count++] = desktop_330;
    if (calls(tokens, desktop_450_functions) || calls(tokens, late_desktop_functions) ||
        has_initialiser_list(tokens) || has_uint)
        dialects[count++] = desktop_450;
    return count;
}
