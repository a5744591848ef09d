// The programs that run shaders, how each is detected from a shader's text, and how they differ.
#include "glsl_in/host_table.h"

#include <stdio.h>
#include <string.h>

enum { P5, P5_FILTER, THREE, GLSL_CANVAS, GLSL_VIEWER, SHADERTOY, PLAIN, HOST_COUNT };

#define SAMPLING(FILTER, WRAP, flips) LIMN_FILTER_##FILTER, LIMN_WRAP_##WRAP, flips

// A shader's host is the first row that it matches. Shadertoy comes late, because a shader that was
// moved from there keeps its mainImage. glslCanvas and glsl-canvas agree only on a picture whose
// sides are not powers of two, such as a photo.
static const lm_shader_host hosts[HOST_COUNT] = {
    [P5] = {"p5", SAMPLING(LINEAR, CLAMP, false), LM_QUAD_PLAIN, "vTexCoord", NULL},
    [P5_FILTER] = {"p5filter", SAMPLING(LINEAR, CLAMP, false), LM_QUAD_FROM_TOP, NULL, NULL},
    [THREE] = {"three", SAMPLING(MIPMAP, CLAMP, true), LM_QUAD_PLAIN, "vUv", NULL},
    [GLSL_CANVAS] = {"glslcanvas", SAMPLING(LINEAR, CLAMP, true), LM_QUAD_WITH_POSITION, NULL,
                     "u_texture_0 u_texture_1 u_texture_2 u_texture_3"},
    [GLSL_VIEWER] = {"glslviewer", SAMPLING(LINEAR, REPEAT, true), LM_QUAD_WITH_POSITION,
                     "v_position v_texcoord", "u_tex0 u_buffer0 u_doubleBuffer0 u_scene"},
    [SHADERTOY] = {"shadertoy", SAMPLING(MIPMAP, REPEAT, true), LM_QUAD_PLAIN, NULL, NULL},
    [PLAIN] = {"plain", SAMPLING(LINEAR, REPEAT, true), LM_QUAD_PLAIN, NULL, NULL},
};

// Whether a global declaration with one of these qualifiers has one of the words, which may be
// NULL. The members of a block do not count.
static bool declares(const lm_tokens *tokens, const char *qualifiers, const char *words) {
    int depth = 0;
    bool is_inside = false;
    for (const lm_token *token = tokens->items; words && token->kind != LM_TOKEN_END; token++) {
        if (token->in_directive) continue;
        depth += lm_token_opens(token) - lm_token_closes(token);
        if (depth) continue;
        if (is_inside && lm_token_in(token, words)) return true;
        is_inside = is_inside ? !lm_token_is(token, ";") : lm_token_in(token, qualifiers);
    }
    return false;
}

// Whether it has `1.0 - uv.y` or `1.0 - uv` as a whole value: `uv = 1.0 - uv;`, `t.y = 1. - t.y;`
// or `vec2(uv.x, 1.0 - vTexCoord.y)`, but not a vignette's `uv * (1.0 - uv)`.
static bool flips_coordinate(const lm_tokens *tokens) {
    for (size_t i = 3; i + 3 < tokens->count; i++) {
        const lm_token *one = &tokens->items[i], *name = one + 2;
        if (!lm_token_in(one, "1 1. 1.0 1.00 1.f 1.0f") || !lm_token_is(one + 1, "-") ||
            !lm_token_in(one - 1, "= ,"))
            continue;
        bool is_y = lm_token_is(name + 1, ".") && lm_token_in(name + 2, "y t");
        if (!lm_token_in(name + (is_y ? 3 : 1), "; ) ,")) continue;
        if (is_y || lm_token_in(name, "vTexCoord uv st coord texCoord")) return true;
    }
    return false;
}

// p5.js leaves a picture's top row at 0. On the usual quad vTexCoord counts from the bottom, so a
// shader for that flips it. One that does not was run by filter(), or on a plane().
static bool is_p5_filter(const lm_tokens *tokens, bool is_named) {
    if (!declares(tokens, "varying in", hosts[P5].inputs)) return false;
    if (declares(tokens, "uniform", "tex0") && declares(tokens, "uniform", "canvasSize"))
        return true;
    return declares(tokens, "uniform", is_named ? "tex0 texelSize" : "sampler2D texelSize") &&
           !flips_coordinate(tokens);
}

// Most ways of running a filter flip gl_FragCoord too. So a filter that declares vTexCoord and
// reads only gl_FragCoord gives the same result as a plain shader.
static bool uses_only_frag_coord(const lm_tokens *tokens) {
    size_t mentions = 0;
    for (size_t i = 0; i < tokens->count; i++)
        mentions += lm_token_is(&tokens->items[i], hosts[P5].inputs);
    return mentions == 1 && lm_tokens_mention(tokens, "gl_FragCoord");
}

static const lm_shader_host *detect_host(const lm_tokens *tokens) {
    for (const lm_shader_host *host = hosts; host < hosts + HOST_COUNT; host++)
        if (declares(tokens, "varying in", host->inputs) ||
            declares(tokens, "uniform", host->uniforms))
            return host;
    return &hosts[lm_tokens_mention(tokens, "mainImage") ? SHADERTOY : PLAIN];
}

// The word that the shader last defines LM_HOST_MACRO as, or NULL.
static const char *read_macro(const lm_tokens *tokens, char *word, size_t size) {
    const char *found = NULL;
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (!lm_token_is(token, "define") || !lm_token_is(token + 1, LM_HOST_MACRO)) continue;
        const lm_token *first = token + 2, *last = lm_directive_end(token) - 1;
        int length = last < first ? 0 : (int)(last->text + last->length - first->text);
        (void)snprintf(word, size, "%.*s", length, length ? first->text : "");
        found = word;
    }
    return found;
}

const lm_shader_host *lm_host_named(const char *name) {
    char folded[32];
    size_t length = lm_fold_name(name, " .-_", folded, sizeof folded);
    if (length > 2 && !strcmp(folded + length - 2, "js")) folded[length - 2] = '\0';
    for (const lm_shader_host *host = hosts; host < hosts + HOST_COUNT; host++)
        if (!strcmp(folded, host->name)) return host;
    return NULL;
}

static void fail_unknown(const char *name, limn_error *error) {
    char known[128];
    int length = 0;
    for (size_t i = 0; i < HOST_COUNT; i++)
        length += snprintf(known + length, sizeof known - (size_t)length, "%s%s", i ? ", " : "",
                           hosts[i].name);
    lm_error_set(error, LIMN_ERROR_ARGUMENT, "there is no host '%.60s'; the hosts are %s", name,
                 known);
}

const lm_shader_host *lm_host_find(const char *name, const lm_tokens *tokens, limn_error *error) {
    char defined[64];
    if (!name) name = read_macro(tokens, defined, sizeof defined);
    const lm_shader_host *host = name ? lm_host_named(name) : detect_host(tokens);
    if (!host) fail_unknown(name, error);
    if (host != &hosts[P5] || !is_p5_filter(tokens, name != NULL)) return host;
    return &hosts[uses_only_frag_coord(tokens) ? PLAIN : P5_FILTER];
}

limn_texture_options lm_host_texture_options(const lm_shader_host *host) {
    limn_texture_options options = limn_default_texture_options();
    options.filter = host->filter;
    options.wrap = host->wrap;
    options.flags = host->flips ? 0 : LIMN_TEXTURE_NO_FLIP;
    return options;
}
