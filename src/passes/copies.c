// The passes that limn adds to copy a buffer: to show it, to keep its last frame, or to flip it.
#include "passes/copies.h"

#include "glsl_in/compile.h"

#include <string.h>

#define COPY_SHADER(row, last_line)                  \
    "#version 300 es\n"                              \
    "uniform highp sampler2D " LM_COPY_SAMPLER ";\n" \
    "out vec4 color;\n"                              \
    "void main() {\n"                                \
    "    ivec2 at = ivec2(gl_FragCoord.xy);\n"       \
    "    color = texelFetch(" LM_COPY_SAMPLER ", ivec2(at.x, " row "), 0);\n" last_line "}\n"

static lm_listed_pass *add_built_in(lm_manifest *manifest, const char *name, const char *source,
                                    const char *shader, const lm_listed_pass *before) {
    lm_pass_source text = {.path = "<copy>", .text = shader, .is_built_in = true};
    lm_channel channel = {LM_COPY_SAMPLER, LM_CHANNEL_BUFFER, lm_nearest_clamped(), source};
    lm_listed_pass *pass = lm_manifest_add(manifest, name, text, before);
    return pass && lm_manifest_connect(manifest, pass, channel) ? pass : NULL;
}

lm_listed_pass *lm_manifest_add_copy(lm_manifest *manifest, const char *name, const char *source,
                                     bool is_opaque, const lm_listed_pass *before) {
    const char *shader =
        is_opaque ? COPY_SHADER("at.y", "    color.a = 1.0;\n") : COPY_SHADER("at.y", "");
    return add_built_in(manifest, name, source, shader, before);
}

// ---- In a pipeline that is already built ----

// Compiles a program's text again, so that it keeps its alpha. The manifest gives the defines and
// the common files, and the program's source map has any Common tab.
static limn_program *compile_as_buffer(const lm_manifest *manifest, const limn_program *program) {
    const lm_source_map *map = &program->source.map;
    lm_body body = {.takes_directives = true};
    for (size_t i = LM_MAIN_FILE + 1; i < map->files.count; i++) {
        const lm_source_file *file = &map->files.items[i];
        if (file->on_disk || !strstr(file->name, LM_COMMON_SUFFIX)) continue;
        body.common_name = file->name;
        body.common_text = file->text;
    }
    limn_shader shader = manifest->shader;
    shader.path = lm_main_file(map)->name;
    shader.text = lm_main_file(map)->text;
    shader.length = 0;
    shader.expression = shader.field = NULL;
    shader.host = limn_program_host(program);
    shader.flags |= LIMN_SHADER_BUFFER;
    bool is_read = lm_body_read(&body, &shader, manifest->error);
    body.is_host_given = manifest->shader.host != NULL;
    limn_program *buffer = is_read ? lm_compile_body(&body, &shader, manifest->error) : NULL;
    lm_body_free(&body);
    if (buffer) buffer->source.map.files.items[LM_MAIN_FILE].on_disk = lm_main_file(map)->on_disk;
    return buffer;
}

static bool have_same_parameters(const limn_program *a, const limn_program *b) {
    bool are_same = a->param_count == b->param_count && a->word_count == b->word_count &&
                    a->texture_count == b->texture_count;
    for (size_t i = 0; are_same && i < a->param_count; i++)
        are_same = a->params[i].info.slot == b->params[i].info.slot &&
                   !strcmp(a->params[i].info.param.name, b->params[i].info.param.name);
    return are_same;
}

// Gives the pass a program that keeps its alpha. Its values, connections, files and warnings stay.
static bool recompile_as_buffer(const lm_manifest *manifest, lm_pipeline_pass *pass) {
    limn_program *old = pass->info.values->program, *buffer = compile_as_buffer(manifest, old);
    if (!buffer) return false;
    if (!have_same_parameters(old, buffer)) {
        limn_program_destroy(buffer);
        return lm_fail(manifest->error, LIMN_ERROR_ARGUMENT,
                       "'%s' has to be compiled again to be a buffer, with the same defines and "
                       "common files",
                       pass->info.name);
    }
    lm_imports *from = &old->source.imports, *to = &buffer->source.imports, fresh = *to;
    to->files = from->files, to->warnings = from->warnings;
    from->files = fresh.files, from->warnings = fresh.warnings;
    pass->info.program = pass->info.values->program = buffer;
    limn_program_destroy(old);
    return true;
}

static bool is_read(const limn_pipeline *pipeline, const lm_pipeline_pass *pass) {
    for (size_t i = 0; i < pipeline->count; i++)
        for (size_t t = 0; t < pipeline->passes[i]->info.program->texture_count; t++)
            if (pipeline->passes[i]->connections[t].source == pass) return true;
    return false;
}

bool lm_add_screen(const lm_manifest *outer) {
    lm_pipeline_pass *last = lm_find_pass(outer->pipeline, NULL, NULL);
    if (!is_read(outer->pipeline, last)) return true;
    bool is_opaque = lm_runs_main_image(last->info.program);
    lm_manifest manifest = {outer->shader, outer->error, .pipeline = outer->pipeline};
    bool is_added =
        lm_manifest_add_copy(&manifest, LM_SCREEN_PASS, last->info.name, is_opaque, NULL) &&
        lm_manifest_compile(&manifest) && (!is_opaque || recompile_as_buffer(&manifest, last)) &&
        lm_manifest_build(&manifest, NULL);
    lm_manifest_free(&manifest);
    return is_added;
}

bool lm_add_flip(const lm_manifest *outer, const lm_pipeline_pass *reader, lm_channel *channel) {
    static const char shader[] =
        COPY_SHADER("textureSize(" LM_COPY_SAMPLER ", 0).y - 1 - at.y", "");
    lm_manifest manifest = {outer->shader, outer->error, .pipeline = outer->pipeline};
    const lm_listed_pass *flip = add_built_in(&manifest, "Flipped", channel->text, shader, NULL);
    bool is_added =
        flip && lm_manifest_compile(&manifest) && lm_manifest_build(&manifest, reader->info.name);
    if (is_added) channel->text = lm_find_pass(outer->pipeline, flip->name, NULL)->info.name;
    lm_manifest_free(&manifest);
    return is_added;
}
