// Adding passes and channels to a manifest.
#include "passes/manifest.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void free_pass(lm_listed_pass *pass) {
    lm_body_free(&pass->body);
    free(pass->channels.items);
    limn_program_destroy(pass->program);
    free(pass);
}

void lm_manifest_free(lm_manifest *manifest) {
    for (size_t i = 0; i < manifest->count; i++) free_pass(manifest->passes[i]);
    for (size_t i = 0; i < manifest->strings.count; i++) free(manifest->strings.items[i]);
    free(manifest->strings.items);
    free((void *)manifest->warnings.items);
}

const char *lm_manifest_keep(lm_manifest *manifest, char *string) {
    if (string && LM_PUSH(manifest->strings, string)) return string;
    free(string);
    lm_fail_memory(manifest->error);
    return NULL;
}

__attribute__((format(printf, 2, 0))) static const char *
print(lm_manifest *manifest, const char *format, va_list arguments) {
    char *text;
    int length = vasprintf(&text, format, arguments);
    return lm_manifest_keep(manifest, length < 0 ? NULL : text);
}

const char *lm_manifest_print(lm_manifest *manifest, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = print(manifest, format, arguments);
    va_end(arguments);
    return text;
}

bool lm_manifest_warn(lm_manifest *manifest, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *warning = print(manifest, format, arguments);
    va_end(arguments);
    return warning && (LM_PUSH(manifest->warnings, warning) || lm_fail_memory(manifest->error));
}

lm_listed_pass *lm_manifest_find(const lm_manifest *manifest, const char *name) {
    for (size_t i = 0; i < manifest->count; i++)
        if (!strcmp(manifest->passes[i]->name, name)) return manifest->passes[i];
    return NULL;
}

limn_shader lm_manifest_shader(const lm_manifest *manifest, const lm_listed_pass *pass) {
    limn_shader shader = pass->source.is_built_in ? limn_default_shader(NULL) : manifest->shader;
    shader.path = pass->source.path;
    shader.text = pass->source.text;
    shader.length = 0;
    if (pass->source.text) shader.expression = NULL;
    if (!pass->gives_field) shader.field = NULL;
    if (!shader.host) shader.host = pass->source.host;
    return shader;
}

static bool read_body(lm_manifest *manifest, lm_listed_pass *pass) {
    limn_shader shader = lm_manifest_shader(manifest, pass);
    LM_ARRAY(const char *) defines = {0};
    bool has_room = !pass->source.define || LM_PUSH(defines, pass->source.define);
    for (const char *const *define = shader.defines; has_room && define && *define; define++)
        has_room = LM_PUSH(defines, *define);
    has_room = has_room && LM_PUSH(defines, NULL);
    shader.defines = defines.items;
    pass->body.takes_directives = true;
    pass->body.common_name = pass->source.common_name;
    pass->body.common_text = pass->source.common_text;
    bool is_read = has_room ? lm_body_read(&pass->body, &shader, manifest->error)
                            : lm_fail_memory(manifest->error);
    free((void *)defines.items);
    if (is_read) pass->body.files.map.files.items[LM_MAIN_FILE].on_disk = pass->source.is_on_disk;
    return is_read;
}

enum { STEM_BYTES = LM_PASS_NAME_BYTES - 32 }; // which leaves room for a number and the suffix

// A pass is named in pages, in --set and in the commands that messages suggest. So its name is
// UTF-8, and a space is the only character in it that a shell needs quoted.
static void sanitise_name(const char *wanted, char stem[STEM_BYTES]) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 +-.@_";
    char *end = stem;
    for (size_t length; *wanted; wanted += length ? length : 1) {
        uint32_t code;
        length = lm_utf8_decode(wanted, &code);
        bool is_kept = length > 1 || strchr(plain, *wanted);
        size_t bytes = is_kept ? length : 1;
        if ((size_t)(end - stem) + bytes >= STEM_BYTES) break;
        end = mempcpy(end, is_kept ? wanted : "_", bytes);
    }
    *end = 0;
}

static void choose_name(const lm_manifest *manifest, const char *wanted,
                        char name[LM_PASS_NAME_BYTES]) {
    char stem[STEM_BYTES];
    sanitise_name(wanted, stem);
    (void)snprintf(name, LM_PASS_NAME_BYTES, "%s", stem);
    for (int n = 2;
         lm_manifest_find(manifest, name) || lm_find_pass(manifest->pipeline, name, NULL); n++)
        (void)snprintf(name, LM_PASS_NAME_BYTES, "%s %d", stem, n);
}

lm_listed_pass *lm_manifest_add(lm_manifest *manifest, const char *name, lm_pass_source source,
                                const lm_listed_pass *before) {
    if (manifest->count + (manifest->pipeline ? manifest->pipeline->count : 0) == LIMN_MAX_PASSES) {
        lm_fail(manifest->error, LIMN_ERROR_LIMIT,
                "%s: the pass '%s' is past the limit of %d passes", source.path, name,
                LIMN_MAX_PASSES);
        return NULL;
    }
    lm_listed_pass *pass = calloc(1, sizeof *pass);
    if (!pass) {
        lm_fail_memory(manifest->error);
        return NULL;
    }
    choose_name(manifest, name, pass->name);
    pass->source = source;
    size_t index = 0;
    while (index < manifest->count && manifest->passes[index] != before) index++;
    for (size_t i = manifest->count++; i > index; i--)
        manifest->passes[i] = manifest->passes[i - 1];
    manifest->passes[index] = pass;
    return read_body(manifest, pass) ? pass : NULL;
}

bool lm_manifest_connect(lm_manifest *manifest, lm_listed_pass *pass, lm_channel channel) {
    if (channel.kind != LM_CHANNEL_KEYBOARD && !channel.text) return false;
    for (size_t i = 0; i < pass->channels.count; i++) {
        if (strcmp(pass->channels.items[i].sampler, channel.sampler) != 0) continue;
        pass->channels.items[i] = channel;
        return true;
    }
    return LM_PUSH(pass->channels, channel) || lm_fail_memory(manifest->error);
}
