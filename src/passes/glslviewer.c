// glslViewer and glsl-canvas compile one file again for each pass, with a macro to tell which. The
// order is glslViewer's: BUFFER_n, DOUBLE_BUFFER_n, the file with no macro, and POSTPROCESSING.
#include "passes/manifest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct kind {
    const char *macro, *sampler; // a number follows each of these
} kinds[] = {{"BUFFER_", "u_buffer"}, {"DOUBLE_BUFFER_", "u_doubleBuffer"}};

enum { NUMBERS = 1000 }; // a number has at most three digits

// What the text does with one pass's macro and sampler.
enum { TESTED = 1, SAMPLED = 2, DEFINED = 4, IS_PASS = TESTED | SAMPLED };

typedef struct survey {
    uint8_t buffers[LM_COUNT(kinds)][NUMBERS], scene;
    const lm_token *sized;       // the first sampler that a comment gives a size, or NULL
    const lm_token *unsupported; // the first macro of a pass that limn lacks, or NULL
} survey;

// The number after `stem` that ends the token, or -1.
static int number_after(const lm_token *token, const char *stem) {
    size_t length = strlen(stem), digits = token->length - length;
    if (token->length <= length || digits > 3 || memcmp(token->text, stem, length) != 0 ||
        strspn(token->text + length, "0123456789") != digits)
        return -1;
    return digits > 1 && token->text[length] == '0' ? -1
                                                    : (int)strtol(token->text + length, NULL, 10);
}

// As in `uniform sampler2D u_buffer0; // 512x512`.
static bool has_size_comment(const lm_token *sampler) {
    if (!lm_token_is(sampler + 1, ";")) return false;
    const char *at = sampler[1].text + 1 + strspn(sampler[1].text + 1, " \t");
    if (strncmp(at, "// ", 3) != 0) return false;
    size_t length = strspn(at + 3, "0123456789.x");
    return length && at[3] != 'x' && strchr(" \t\n", at[3 + length]) &&
           (length > 3 || strncmp(at + 3, "1.0", length) != 0);
}

static void survey_token(survey *s, const lm_token *token, const lm_token *keyword) {
    uint8_t use = !keyword                                                 ? 0
                  : lm_token_in(keyword, "if ifdef ifndef elif")           ? TESTED
                  : lm_token_is(keyword, "define") && token == keyword + 1 ? DEFINED
                                                                           : 0;
    for (size_t k = 0; k < LM_COUNT(kinds); k++) {
        int macro = number_after(token, kinds[k].macro);
        int sampler = number_after(token, kinds[k].sampler);
        if (macro >= 0) s->buffers[k][macro] |= use;
        if (sampler >= 0) s->buffers[k][sampler] |= SAMPLED;
        if (sampler >= 0 && !s->sized && has_size_comment(token)) s->sized = token;
    }
    if (lm_token_is(token, "POSTPROCESSING")) s->scene |= use;
    if (lm_token_is(token, "u_scene")) s->scene |= SAMPLED;
    if (use == TESTED && !s->unsupported &&
        (number_after(token, "PYRAMID_") >= 0 || number_after(token, "FLOOD_") >= 0))
        s->unsupported = token;
}

// Returns false if the text, or the caller, has already chosen one pass by defining its macro.
static bool survey_tokens(survey *s, const lm_tokens *tokens) {
    const lm_token *keyword = NULL;
    for (const lm_token *token = tokens->items; token->kind != LM_TOKEN_END; token++) {
        if (token->kind == LM_TOKEN_DIRECTIVE) keyword = token + 1;
        if (token->kind == LM_TOKEN_NAME)
            survey_token(s, token, token->in_directive ? keyword : NULL);
    }
    enum { CHOSEN = IS_PASS | DEFINED };
    return s->scene != CHOSEN && !memchr(s->buffers, CHOSEN, sizeof s->buffers);
}

static bool warn_of_omissions(lm_manifest *manifest, const survey *s, const char *path) {
    if (s->sized &&
        !lm_manifest_warn(manifest,
                          "%s: a comment gives %.*s a size of its own, and limn's buffers "
                          "have the picture's size",
                          path, LM_SPELLING(s->sized)))
        return false;
    return !s->unsupported ||
           lm_manifest_warn(manifest, "%s: limn does not run glslViewer's %.*s pass", path,
                            LM_SPELLING(s->unsupported));
}

// The pass is named for its macro, and `channel` reads it.
static bool add_buffer(lm_manifest *manifest, const lm_listed_pass *scene, const struct kind *kind,
                       int number, lm_channel *channel) {
    lm_pass_source source = scene->source;
    source.define = lm_manifest_print(manifest, "%s%d", kind->macro, number);
    lm_listed_pass *pass =
        source.define ? lm_manifest_add(manifest, source.define, source, scene) : NULL;
    if (!pass) return false;
    *channel = (lm_channel){"", LM_CHANNEL_BUFFER, limn_default_texture_options(), pass->name};
    (void)snprintf(channel->sampler, sizeof channel->sampler, "%s%d", kind->sampler, number);
    return true;
}

static bool add_postprocessing(lm_manifest *manifest, lm_listed_pass *scene, lm_channel *channel) {
    lm_pass_source source = scene->source;
    source.define = "POSTPROCESSING";
    memcpy(scene->name, "Scene", sizeof "Scene");
    if (!lm_manifest_add(manifest, LM_PICTURE_PASS, source, NULL)) return false;
    *channel =
        (lm_channel){"u_scene", LM_CHANNEL_BUFFER, limn_default_texture_options(), scene->name};
    return true;
}

// Each pass reads the whole text again, so they are counted first.
static bool check_count(const survey *s, const char *path, limn_error *error) {
    int count = 1 + (s->scene == IS_PASS);
    for (size_t k = 0; k < LM_COUNT(kinds); k++)
        for (int n = 0; n < NUMBERS; n++) count += s->buffers[k][n] == IS_PASS;
    return count <= LIMN_MAX_PASSES ||
           lm_fail(error, LIMN_ERROR_LIMIT,
                   "%s has %d passes, which is past the limit of %d passes", path, count,
                   LIMN_MAX_PASSES);
}

bool lm_list_macro_passes(lm_manifest *manifest) {
    lm_listed_pass *scene = manifest->passes[0];
    survey s = {0};
    if (!survey_tokens(&s, &scene->body.tokens)) return true;
    const char *path = lm_main_file(&scene->body.files.map)->name;
    if (!check_count(&s, path, manifest->error)) return false;
    lm_channel channels[LIMN_MAX_PASSES];
    size_t count = 0;
    for (size_t k = 0; k < LM_COUNT(kinds); k++)
        for (int n = 0; n < NUMBERS; n++)
            if (s.buffers[k][n] == IS_PASS &&
                !add_buffer(manifest, scene, &kinds[k], n, &channels[count++]))
                return false;
    if (s.scene == IS_PASS && !add_postprocessing(manifest, scene, &channels[count++]))
        return false;
    for (size_t i = 0; i < manifest->count; i++)
        for (size_t c = 0; c < count; c++)
            if (!lm_manifest_connect(manifest, manifest->passes[i], channels[c])) return false;
    if (count) scene->is_whole_file = false;
    if (!count) s.sized = NULL;
    return warn_of_omissions(manifest, &s, path);
}

// glslViewer gives a BUFFER_n every buffer but its own, and glsl-canvas has no other kind of pass.
static bool is_for_canvas(const lm_manifest *manifest) {
    if (manifest->shader.host)
        return lm_host_named(manifest->shader.host) == lm_host_named("glslcanvas");
    bool reads_itself = false;
    for (size_t i = 0; i < manifest->count; i++) {
        const lm_listed_pass *pass = manifest->passes[i];
        const char *define = pass->source.define;
        if (!define) continue;
        if (strncmp(define, kinds[0].macro, strlen(kinds[0].macro)) != 0) return false;
        char own[LM_SAMPLER_NAME_BYTES];
        (void)snprintf(own, sizeof own, "%s%s", kinds[0].sampler, define + strlen(kinds[0].macro));
        reads_itself |= lm_program_needs(pass->program, own);
    }
    return reads_itself;
}

void lm_manifest_detect_canvas(lm_manifest *manifest) {
    if (!is_for_canvas(manifest)) return;
    for (size_t i = 0; i < manifest->count; i++)
        for (size_t c = 0; c < manifest->passes[i]->channels.count; c++) {
            lm_channel *channel = &manifest->passes[i]->channels.items[c];
            if (!strncmp(channel->sampler, "u_", 2)) channel->options = lm_nearest_clamped();
        }
}
