// Naming a file that is not a plain GLSL fragment shader, once it has failed to compile as one.
// Each mark is one that a GLSL shader with an ordinary mistake would not have.
#include "glsl_in/other_kinds.h"

#include "glsl_in/token.h"

#include <stdlib.h>
#include <string.h>

typedef struct kind {
    const char *first, *second; // words for two tokens in a row; the second may be NULL
    const char *cause;
} kind;

#define ONLY_GLSL ", and limn runs only GLSL"

static const kind isf = {
    NULL, NULL,
    "this is an ISF shader, and limn does not read its JSON header; if it has no PASSES, add the "
    "line '#include <hosts/isf.glsl>' at the top, declare each of its INPUTS as a uniform, and "
    "give their values with --set"};

static const kind transition = {
    "vec4", "transition",
    "this is a gl-transition, which has no main; add the line '#include <hosts/transition.glsl>' "
    "at the top, give --set from=A.png,clamp --set to=B.png,clamp, and it runs from "
    "--time 0 to 1"};

static const kind glslify = {
    "require", "(",
    "this shader needs glslify, and limn does not follow its 'require'; bundle it first, with "
    "'npx glslify FILE -o bundled.frag'"};

static const kind kinds[] = {
    {"<", "html HTML script", "this is a web page; save its fragment shader as a file of its own"},
    {"=", "`", "this is JavaScript; save the text of its fragment shader as a file of its own"},
    {"CGPROGRAM HLSLPROGRAM CGINCLUDE HLSLINCLUDE", NULL,
     "this is a Unity ShaderLab shader" ONLY_GLSL},
    {":", "SV_Target SV_TARGET SV_Target0 SV_TARGET0 SV_Position SV_POSITION",
     "this is HLSL" ONLY_GLSL},
    {"@", "fragment vertex compute group builtin location", "this is WGSL" ONLY_GLSL},
    {"<", "metal_stdlib", "this is a Metal shader" ONLY_GLSL},
    {"shader_type", "canvas_item spatial particles sky fog",
     "this is in Godot's shading language" ONLY_GLSL},
};

// ISF's header is a comment that holds a JSON object.
static bool has_isf_header(const char *text) {
    static const char *const keys[] = {"\"ISFVSN\"", "\"INPUTS\"", "\"CATEGORIES\"", "\"CREDIT\""};
    for (const char *end; (text = strstr(text, "/*")) && (end = strstr(text + 2, "*/"));
         text = end + 2) {
        if (text[2 + strspn(text + 2, " \t\n")] != '{') continue;
        for (size_t i = 0; i < LM_COUNT(keys); i++)
            if (memmem(text, (size_t)(end - text), keys[i], strlen(keys[i]))) return true;
    }
    return false;
}

// The line of the kind's mark, or 0.
static uint32_t find_mark(const lm_tokens *tokens, const kind *k) {
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++)
        if (lm_token_in(token, k->first) && (!k->second || lm_token_in(token + 1, k->second)))
            return token->line;
    return 0;
}

static const kind *find_kind(const char *text, const lm_tokens *tokens, uint32_t *line) {
    for (const kind *k = kinds; k < kinds + LM_COUNT(kinds); k++)
        if ((*line = find_mark(tokens, k))) return k;
    if (lm_tokens_mention(tokens, "glslify") && (*line = find_mark(tokens, &glslify)))
        return &glslify;
    if (has_isf_header(text)) return &isf;
    bool has_entry = find_mark(tokens, &(kind){"void", "main mainImage", NULL});
    return !has_entry && (*line = find_mark(tokens, &transition)) ? &transition : NULL;
}

// Whether the user may have included the adapter for this kind. Then the compiler's error stands.
static bool has_adapter(const lm_files *files, const kind *k) {
    bool has_include = false;
    for (size_t i = LM_MAIN_FILE + 1; i < files->identities.count; i++)
        has_include |= files->identities.items[i].built_in || files->map.files.items[i].on_disk;
    return has_include && (k == &isf || k == &transition);
}

void lm_name_other_kind(const lm_files *files, limn_error *error) {
    if (!error || !files->map.files.count || error->status == LIMN_ERROR_MEMORY ||
        error->status == LIMN_ERROR_LIMIT || error->status == LIMN_ERROR_ARGUMENT)
        return;
    lm_place place = lm_files_place(files, LM_MAIN_FILE, 0);
    lm_tokens tokens = {0};
    const kind *found = lm_tokenize(place.file->text, &tokens)
                            ? find_kind(place.file->text, &tokens, &place.line)
                            : NULL;
    if (found && !has_adapter(files, found))
        lm_error_set_at(error, LIMN_ERROR_UNSUPPORTED, place, "%s", found->cause);
    free(tokens.items);
}
