// limn_compile_pipeline: telling a shader's format, and listing the passes that limn adds itself.
#include "base/sized.h"
#include "glsl_in/text.h"
#include "passes/copies.h"

#include <stdio.h>
#include <string.h>

// The file is read once, since it may be a pipe. lm_body_read reports a mistake in the arguments.
static bool read_main_source(lm_manifest *manifest, lm_pass_source *source) {
    const limn_shader *shader = &manifest->shader;
    if (shader->expression || (!shader->text && !shader->path)) {
        *source = (lm_pass_source){.path = shader->path, .text = shader->text};
        return true;
    }
    *source = (lm_pass_source){.path = shader->path ? shader->path : "<shader>",
                               .is_on_disk = !shader->text};
    char *text =
        shader->text
            ? lm_text_decode(shader->text, shader->length ? shader->length : strlen(shader->text),
                             source->path, manifest->error)
            : lm_text_read(shader->path, manifest->error);
    return text && (source->text = lm_manifest_keep(manifest, text));
}

bool lm_list_own_passes(lm_manifest *manifest) {
    lm_pass_source source;
    if (!read_main_source(manifest, &source)) return false;
    if (source.text && !manifest->shader.expression && lm_text_is_json(source.text)) {
        manifest->container = source.is_on_disk ? source.path : NULL;
        if (!lm_list_shadertoy(manifest, source.path, source.text)) return false;
    } else {
        lm_listed_pass *pass = lm_manifest_add(manifest, LM_PICTURE_PASS, source, NULL);
        if (!pass) return false;
        pass->is_whole_file = true;
        if (!lm_list_macro_passes(manifest)) return false;
    }
    // The loop adds files to the manifest, and follows their directives as it does so.
    lm_listed_pass *own[LIMN_MAX_PASSES];
    size_t count = manifest->count;
    memcpy((void *)own, (void *)manifest->passes, sizeof own);
    for (size_t i = 0; i < count; i++)
        if (!lm_list_directives(manifest, own[i])) return false;
    return true;
}

static bool is_read(const lm_manifest *manifest, const lm_listed_pass *pass) {
    for (size_t i = 0; i < manifest->count; i++)
        for (size_t c = 0; c < manifest->passes[i]->channels.count; c++)
            if (manifest->passes[i]->channels.items[c].text == pass->name) return true;
    return false;
}

// Makes `pass` the buffer pass, and adds a field pass with the same inputs just before it. The
// field pass of the last one must come last, so a copy keeps the previous frame's buffer for it.
static bool add_field_pass(lm_manifest *manifest, lm_listed_pass *pass) {
    bool is_last = pass == manifest->passes[manifest->count - 1];
    char name[LM_PASS_NAME_BYTES];
    memcpy(name, pass->name, sizeof name);
    memcpy(pass->name + strlen(name), LM_BUFFER_SUFFIX, sizeof LM_BUFFER_SUFFIX);
    lm_listed_pass *field = lm_manifest_add(manifest, name, pass->source, is_last ? NULL : pass);
    if (!field) return false;
    field->gives_field = true;
    const lm_listed_pass *copy = NULL;
    for (size_t i = 0; i < pass->channels.count; i++) {
        lm_channel channel = pass->channels.items[i];
        if (is_last && channel.text == pass->name) {
            if (!copy &&
                !(copy = lm_manifest_add_copy(manifest, "Last frame", pass->name, false, pass)))
                return false;
            channel.text = copy->name;
        }
        if (!lm_manifest_connect(manifest, field, channel)) return false;
    }
    return true;
}

static bool fail_no_pass(const lm_manifest *manifest) {
    char known[1024] = "";
    for (size_t i = 0; i < manifest->count; i++) {
        size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, "%s'%s'", i ? ", " : "",
                       manifest->passes[i]->name);
    }
    return lm_fail(manifest->error, LIMN_ERROR_ARGUMENT,
                   "there is no pass named '%s'; the passes are %s", manifest->shader.pass, known);
}

static bool list_field(lm_manifest *manifest) {
    if (!manifest->shader.field) return true;
    lm_listed_pass *pass = manifest->shader.pass ? lm_manifest_find(manifest, manifest->shader.pass)
                                                 : manifest->passes[manifest->count - 1];
    if (!pass) return fail_no_pass(manifest);
    if (is_read(manifest, pass)) return add_field_pass(manifest, pass);
    pass->gives_field = true;
    return true;
}

// If a pass reads the last one, that is compiled as a buffer, and the Screen pass shows it.
static bool compile_passes(lm_manifest *manifest) {
    lm_listed_pass *last = manifest->passes[manifest->count - 1];
    if (!is_read(manifest, last)) return lm_manifest_compile(manifest);
    bool keeps_alpha = last->body.is_buffer;
    last->body.is_buffer = true;
    if (!lm_manifest_compile(manifest)) return false;
    bool is_opaque = !keeps_alpha && lm_runs_main_image(last->program);
    return lm_manifest_add_copy(manifest, LM_SCREEN_PASS, last->name, is_opaque, NULL) &&
           lm_manifest_compile(manifest);
}

limn_pipeline *limn_compile_pipeline(const limn_shader *shader, limn_error *error) {
    lm_manifest manifest = {.error = error};
    if (!lm_read_sized(&manifest.shader, sizeof manifest.shader, shader, "limn_default_shader",
                       error))
        return NULL;
    if (lm_list_own_passes(&manifest) && list_field(&manifest) && compile_passes(&manifest)) {
        lm_manifest_detect_canvas(&manifest);
        manifest.pipeline = limn_pipeline_create(error);
    }
    if (manifest.pipeline && !lm_manifest_build(&manifest, NULL)) {
        limn_pipeline_destroy(manifest.pipeline);
        manifest.pipeline = NULL;
    }
    lm_manifest_free(&manifest);
    return manifest.pipeline;
}
