// Reading the directives of the Shader Toy extension for Visual Studio Code.
#include "glsl_in/directives.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The tokens of one directive that are still to be read.
typedef struct reader {
    const lm_token *at, *end;
    limn_error *error;
} reader;

static bool accept(reader *r, const char *words) {
    if (r->at == r->end || !lm_token_in(r->at, words)) return false;
    r->at++;
    return true;
}

static bool fail_expecting(const reader *r, const char *wanted) {
    if (r->at == r->end)
        return lm_fail(r->error, LIMN_ERROR_SOURCE, "this directive needs %s at its end", wanted);
    return lm_fail(r->error, LIMN_ERROR_SOURCE, "this directive needs %s in place of '%.*s'",
                   wanted, r->at->length < 100 ? (int)r->at->length : 100, r->at->text);
}

static bool is_channel(const lm_token *keyword) {
    size_t stem = strlen("iChannel");
    return keyword->length == stem + 1 && !memcmp(keyword->text, "iChannel", stem) &&
           keyword->text[stem] >= '0' && keyword->text[stem] <= '9';
}

bool lm_is_editor_directive(const lm_token *keyword) {
    return is_channel(keyword) ||
           lm_token_in(keyword, "iUniform iKeyboard iVertex iFirstPersonControls "
                                "StrictCompatibility");
}

// ---- Channels -----------------------------------------------------------------------------------

static bool read_setting(reader *r, lm_channel_directive *channel) {
    if (accept(r, "MagFilter")) {
        channel->magnifies_nearest = accept(r, "\"Nearest\"");
        return channel->magnifies_nearest || accept(r, "\"Linear\"") ||
               fail_expecting(r, "\"Nearest\" or \"Linear\"");
    }
    if (accept(r, "MinFilter")) {
        channel->has_mipmaps = accept(r, "\"NearestMipMapNearest\" \"NearestMipMapLinear\" "
                                         "\"LinearMipMapNearest\" \"LinearMipMapLinear\"");
        return channel->has_mipmaps || accept(r, "\"Nearest\" \"Linear\"") ||
               fail_expecting(r, "\"Nearest\", \"Linear\" or one such as \"LinearMipMapLinear\"");
    }
    if (accept(r, "WrapMode")) {
        channel->wrap = accept(r, "\"Clamp\"")    ? LIMN_WRAP_CLAMP
                        : accept(r, "\"Mirror\"") ? LIMN_WRAP_MIRROR
                                                  : LIMN_WRAP_REPEAT;
        return channel->wrap != LIMN_WRAP_REPEAT || accept(r, "\"Repeat\"") ||
               fail_expecting(r, "\"Clamp\", \"Repeat\" or \"Mirror\"");
    }
    if (!accept(r, "Type")) return fail_expecting(r, "MinFilter, MagFilter, WrapMode or Type");
    channel->is_cube_map = accept(r, "\"CubeMap\"");
    return channel->is_cube_map || accept(r, "\"Texture2D\"") ||
           fail_expecting(r, "\"Texture2D\" or \"CubeMap\"");
}

// The extension also takes single quotes, which GLSL's tokens know nothing of.
static bool read_quoted(reader *r, lm_string *string) {
    const char *start = r->at < r->end ? r->at->text : "";
    if (*start != '"' && *start != '\'') return false;
    size_t length = strcspn(start + 1, *start == '"' ? "\"\n" : "'\n");
    if (length == 0 || start[1 + length] != *start) return false;
    while (r->at < r->end && r->at->text <= start + 1 + length) r->at++;
    *string = (lm_string){start + 1, (uint32_t)length, string->file};
    return true;
}

static bool read_channel(reader *r, lm_directives *all, uint32_t file, bool is_conditional,
                         lm_listing *glsl) {
    const lm_token *keyword = r->at - 1;
    int number = keyword->text[keyword->length - 1] - '0';
    lm_channel_directive *channel = &all->channels[number];
    if (accept(r, ":")) return accept(r, ":") ? read_setting(r, channel) : fail_expecting(r, "::");
    lm_string source = {.file = file};
    if (!read_quoted(r, &source))
        return fail_expecting(r, "\"file://NAME\", \"self\" or a setting such as ::WrapMode");
    if (!channel->source.text) {
        all->named[all->named_count++] = number;
        // Every shader has the first four.
        if (number >= 4) lm_listing_print(glsl, "uniform sampler2D iChannel%d;", number);
    }
    channel->source = source;
    channel->line = keyword->line;
    channel->is_conditional = is_conditional;
    return true;
}

// ---- Uniforms -----------------------------------------------------------------------------------

#define TYPES "float vec2 vec3 vec4 color3 int ivec2 ivec3 ivec4"

static bool read_number(reader *r, bool is_whole, double *number) {
    double sign = accept(r, "-") ? -1 : 1;
    if (sign > 0) accept(r, "+");
    if (r->at == r->end || r->at->kind != LM_TOKEN_NUMBER) return fail_expecting(r, "a number");
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    if (!plain) return lm_fail_memory(r->error);
    char *end;
    *number = sign * strtod_l(r->at->text, &end, plain);
    freelocale(plain);
    if (end + (*end == 'f') != r->at->text + r->at->length || !isfinite((float)*number))
        return fail_expecting(r, "a number that fits a float");
    if (is_whole && (*number != trunc(*number) || fabs(*number) > INT32_MAX))
        return fail_expecting(r, "a whole number that fits an int");
    r->at++;
    return true;
}

// A number, or a constructor of numbers. One number stands for every component.
static bool read_value(reader *r, size_t count, bool is_whole, double value[4]) {
    bool is_constructor = accept(r, TYPES);
    if (is_constructor && !accept(r, "(")) return fail_expecting(r, "'('");
    size_t given = 0;
    do
        if (!read_number(r, is_whole, &value[given++])) return false;
    while (is_constructor && given < count && accept(r, ","));
    if (given > 1 && given < count) return fail_expecting(r, "another number");
    while (given < count) value[given++] = value[0];
    return !is_constructor || accept(r, ")") || fail_expecting(r, "')'");
}

static bool read_range(reader *r, lm_uniform_directive *u, bool is_whole) {
    return (accept(r, "{ [") || fail_expecting(r, "a range such as { 0.0, 1.0 }")) &&
           read_value(r, u->count, is_whole, u->low) &&
           (accept(r, ",") || fail_expecting(r, "','")) &&
           read_value(r, u->count, is_whole, u->high) &&
           (accept(r, "} ]") || fail_expecting(r, "'}'"));
}

// TYPE NAME [= VALUE] [in { LOW, HIGH }] [step VALUE]
static bool read_uniform(reader *r, lm_directives *all, lm_listing *glsl) {
    lm_token type = *r->at;
    if (!accept(r, TYPES)) return fail_expecting(r, "a type such as float, int, vec2 or color3");
    if (r->at == r->end || r->at->kind != LM_TOKEN_NAME) return fail_expecting(r, "a name");
    char last = type.text[type.length - 1];
    lm_uniform_directive u = {.name = *r->at++, .count = last == 't' ? 1 : (size_t)(last - '0')};
    bool is_whole = *type.text == 'i', has_value = accept(r, "=");
    if (has_value && !read_value(r, u.count, is_whole, u.value)) return false;
    u.has_range = accept(r, "in");
    if (u.has_range && !read_range(r, &u, is_whole)) return false;
    if (!has_value && !u.has_range) return fail_expecting(r, "'= VALUE' or 'in { LOW, HIGH }'");
    if (!has_value) memcpy(u.value, u.low, sizeof u.value);
    if (accept(r, "step") && !read_value(r, u.count, is_whole, u.step)) return false;

    if (lm_token_is(&type, "color3")) type = (lm_token){.text = "vec3", .length = 4};
    lm_listing_print(glsl, "uniform %.*s %.*s;", LM_SPELLING(&type), LM_SPELLING(&u.name));
    return LM_PUSH(all->uniforms, u) || lm_fail_memory(r->error);
}

// ---- The rest -----------------------------------------------------------------------------------

static bool read_other(reader *r, lm_directives *all, lm_listing *glsl) {
    const lm_token *keyword = r->at - 1;
    if (lm_token_is(keyword, "iKeyboard")) all->has_keyboard = true;
    if (lm_token_is(keyword, "iFirstPersonControls") && !all->has_view_matrix) {
        all->has_view_matrix = true;
        lm_listing_print(glsl, "const mat4 iViewMatrix = mat4(1.0);");
    }
    return !lm_token_is(keyword, "iVertex") || accept(r, "\"default\" \"file://default\"") ||
           lm_fail(r->error, LIMN_ERROR_UNSUPPORTED,
                   "#iVertex names a vertex shader, and limn draws only fragment shaders");
}

bool lm_read_editor_directive(lm_directives *all, const lm_token *keyword, uint32_t file,
                              bool is_conditional, lm_listing *glsl, limn_error *error) {
    reader r = {keyword + 1, lm_directive_end(keyword), error};
    bool is_read = is_channel(keyword) ? read_channel(&r, all, file, is_conditional, glsl)
                   : lm_token_is(keyword, "iUniform") ? read_uniform(&r, all, glsl)
                                                      : read_other(&r, all, glsl);
    accept(&r, ";");
    return is_read && (r.at == r.end || fail_expecting(&r, "the end of the line"));
}
