// limn_pipeline_set_sampler: a picture, a pass or a shader file for a pipeline that is already
// built.
#include "base/sized.h"
#include "glsl_in/compile.h"
#include "passes/manifest.h"
#include "shape/shader.h"

#include <limn/picture.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static lm_pipeline_pass *buffer_pass_of(const limn_pipeline *pipeline,
                                        const lm_pipeline_pass *pass) {
    char name[2 * LM_PASS_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%s" LM_BUFFER_SUFFIX, pass->info.name);
    return limn_program_has_field(pass->info.program) ? lm_find_pass(pipeline, name, NULL) : NULL;
}

lm_pipeline_pass *lm_field_pass_of(const limn_pipeline *pipeline, const lm_pipeline_pass *pass) {
    for (size_t i = 0; i < pipeline->count; i++)
        if (buffer_pass_of(pipeline, pipeline->passes[i]) == pass) return pipeline->passes[i];
    return NULL;
}

static void remove_warning(lm_pipeline_pass *pass, lm_connection *connection) {
    lm_imports *imports = lm_pass_imports(pass);
    size_t kept = 0;
    for (size_t i = 0; i < imports->warnings.count; i++)
        if (imports->warnings.items[i] == connection->warning)
            free(imports->warnings.items[i]);
        else
            imports->warnings.items[kept++] = imports->warnings.items[i];
    imports->warnings.count = kept;
    connection->warning = NULL;
}

// Makes a sampler read a buffer or else a texture, in a pass and in the twin that draws its buffer.
static bool assign(limn_pipeline *pipeline, lm_pipeline_pass *pass, const char *sampler,
                   const lm_channel *channel, const limn_texture *texture, limn_error *error) {
    for (; pass; pass = buffer_pass_of(pipeline, pass)) {
        const lm_uniform_info *info = lm_find_sampler(pass, sampler, error);
        if (!info || (texture && !lm_pass_add_file(pass, channel->text, error)) ||
            !limn_pipeline_connect(pipeline, pass->info.name, sampler,
                                   texture ? NULL : channel->text, &channel->options, error) ||
            !limn_values_set_texture(pass->info.values, sampler, texture, error))
            return false;
        remove_warning(pass, &pass->connections[info->texture]);
    }
    return true;
}

// The same text again, with its alpha kept. The caller's defines and common files went into it,
// and so did any other text that was in no file, which is a Common tab.
static limn_program *compile_as_buffer(const lm_manifest *manifest, const limn_program *program) {
    const lm_source_map *map = &program->source.map;
    lm_body body = {.takes_directives = true};
    for (size_t i = LM_MAIN_FILE + 1; i < map->files.count; i++) {
        const lm_source_file *file = &map->files.items[i];
        if (file->on_disk || !strstr(file->name, " (Common)")) continue;
        body.common_name = file->name;
        body.common_text = file->text;
    }
    limn_shader shader = manifest->shader;
    shader.path = map->files.items[LM_MAIN_FILE].name;
    shader.text = map->files.items[LM_MAIN_FILE].text;
    shader.length = 0;
    shader.expression = shader.field = NULL;
    shader.host = limn_program_host(program);
    shader.flags |= LIMN_SHADER_BUFFER;
    bool is_read = lm_body_read(&body, &shader, manifest->error);
    body.is_host_given = manifest->shader.host != NULL;
    limn_program *buffer = is_read ? lm_compile_body(&body, &shader, manifest->error) : NULL;
    lm_body_free(&body);
    if (buffer)
        buffer->source.map.files.items[LM_MAIN_FILE].on_disk =
            map->files.items[LM_MAIN_FILE].on_disk;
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

// The pass keeps its values and connections, and its program's files and warnings.
static bool keep_alpha(const lm_manifest *manifest, lm_pipeline_pass *pass) {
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

bool lm_runs_main_image(const limn_program *program) {
    const char *entry = lm_is_shader(program) ? lm_shader_entry(program) : NULL;
    return entry && !strcmp(entry, "mainImage");
}

static bool is_read(const limn_pipeline *pipeline, const lm_pipeline_pass *pass) {
    for (size_t i = 0; i < pipeline->count; i++)
        for (size_t t = 0; t < pipeline->passes[i]->info.program->texture_count; t++)
            if (pipeline->passes[i]->connections[t].source == pass) return true;
    return false;
}

// If the picture has become a buffer, one more pass shows it.
static bool add_screen(const lm_manifest *outer) {
    lm_pipeline_pass *last = lm_find_pass(outer->pipeline, NULL, NULL);
    if (!is_read(outer->pipeline, last)) return true;
    bool is_opaque = lm_runs_main_image(last->info.program);
    lm_manifest manifest = {outer->shader, outer->error, .pipeline = outer->pipeline};
    bool is_added =
        lm_manifest_add_copy(&manifest, LM_SCREEN_PASS, last->info.name, is_opaque, NULL) &&
        lm_manifest_compile(&manifest) && (!is_opaque || keep_alpha(&manifest, last)) &&
        lm_manifest_build(&manifest, NULL);
    lm_manifest_free(&manifest);
    return is_added;
}

// For a sampler that wants the top row at 0, a pass just before its own turns the buffer over.
static bool add_flip(const lm_manifest *outer, const lm_pipeline_pass *reader,
                     lm_channel *channel) {
    const lm_pipeline_pass *twin = buffer_pass_of(outer->pipeline, reader);
    if (twin && twin->index < reader->index) reader = twin;
    lm_manifest manifest = {outer->shader, outer->error, .pipeline = outer->pipeline};
    const lm_listed_pass *flip = lm_manifest_add_flip(&manifest, channel->text);
    bool is_added =
        flip && lm_manifest_compile(&manifest) && lm_manifest_build(&manifest, reader->info.name);
    if (is_added) channel->text = lm_find_pass(outer->pipeline, flip->name, NULL)->info.name;
    lm_manifest_free(&manifest);
    return is_added;
}

static bool set_buffer(lm_manifest *manifest, lm_pipeline_pass *pass, const char *sampler,
                       lm_channel channel) {
    lm_pipeline_pass *source = lm_find_pass(manifest->pipeline, channel.text, NULL);
    lm_pipeline_pass *buffer = buffer_pass_of(manifest->pipeline, source);
    bool is_last = pass->index + 1 == manifest->pipeline->count;
    if (source == pass && manifest->shader.field && limn_program_has_field(pass->info.program) &&
        (!buffer || is_last))
        return lm_fail(manifest->error, LIMN_ERROR_UNSUPPORTED,
                       "a pass that gives a field has no colour to read; for that, write "
                       "#%s \"self\" in the shader",
                       sampler);
    if (buffer) channel.text = buffer->info.name;
    if (channel.options.flags & LIMN_TEXTURE_NO_FLIP && !add_flip(manifest, pass, &channel))
        return false;
    channel.options.flags = 0;
    return assign(manifest->pipeline, pass, sampler, &channel, NULL, manifest->error) &&
           add_screen(manifest);
}

static bool set_picture(lm_manifest *manifest, lm_pipeline_pass *pass, const char *sampler,
                        const lm_channel *channel) {
    limn_texture *texture = limn_texture_load(channel->text, &channel->options, manifest->error);
    bool is_set =
        texture && assign(manifest->pipeline, pass, sampler, channel, texture, manifest->error);
    limn_texture_destroy(texture);
    const char *comma = strrchr(channel->text, ',');
    if (texture || !comma || strpbrk(comma, "./")) return is_set;
    return lm_fail(manifest->error, LIMN_ERROR_ARGUMENT,
                   "'%s' is not a filter (linear, nearest, mipmap), a wrap (repeat, clamp, "
                   "mirror), flip, noflip or srgb",
                   comma + 1);
}

bool lm_is_file(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool set_source(lm_manifest *manifest, lm_pipeline_pass *pass, const char *sampler,
                       const char *value, const limn_texture_options *declared) {
    limn_texture_options for_picture =
        declared->struct_size ? *declared : limn_program_texture_options(pass->info.program);
    // A host makes mipmaps of a picture, and not of a buffer. Only a picture can be sRGB.
    lm_channel channel = {.options = for_picture};
    if (!declared->struct_size) channel.options.filter = LIMN_FILTER_LINEAR;
    channel.options.flags &= ~(uint32_t)LIMN_TEXTURE_SRGB;
    const char *name =
        lm_manifest_keep(manifest, strndup(value, lm_split_sampling(value, &channel.options)));
    if (!name) return false;
    bool is_file = lm_is_file(name), is_shader = lm_has_extension(name, LM_SHADER_EXTENSIONS);
    channel.text = is_file || strcmp(name, "self") != 0 ? name : pass->info.name;
    bool is_pass = !is_file && lm_find_pass(manifest->pipeline, channel.text, NULL);
    if ((is_shader || is_pass) && channel.options.flags & LIMN_TEXTURE_SRGB)
        return lm_fail(manifest->error, LIMN_ERROR_ARGUMENT,
                       "srgb is for a picture, and a buffer's floats are read as they are");
    if (is_shader && !is_pass) {
        const lm_pipeline_pass *buffer = buffer_pass_of(manifest->pipeline, pass);
        const lm_pipeline_pass *first = buffer && buffer->index < pass->index ? buffer : pass;
        if (!(channel.text = lm_list_file(manifest, name, NULL)) ||
            !lm_manifest_compile(manifest) || !lm_manifest_build(manifest, first->info.name))
            return false;
    }
    if (is_shader || is_pass) return set_buffer(manifest, pass, sampler, channel);
    channel.options = for_picture;
    lm_split_sampling(value, &channel.options);
    return set_picture(manifest, pass, sampler, &channel);
}

bool lm_is_screen(const lm_pipeline_pass *pass) {
    return pass->index && lm_find_sampler(pass, LM_COPY_SAMPLER, NULL);
}

// The picture is the last pass that the shader's author wrote.
static lm_pipeline_pass *find_reader(const limn_pipeline *pipeline, const char *name,
                                     limn_error *error) {
    lm_pipeline_pass *pass = lm_find_pass(pipeline, name, error);
    return pass && !name && lm_is_screen(pass) ? pipeline->passes[pass->index - 1] : pass;
}

bool limn_pipeline_set_sampler(limn_pipeline *pipeline, const char *pass, const char *sampler,
                               const char *value, const limn_shader *like, limn_error *error) {
    if (!sampler || !value)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the sampler or the value is NULL");
    lm_manifest manifest = {.error = error, .pipeline = pipeline};
    if (!lm_read_sized(&manifest.shader, sizeof manifest.shader, like, "limn_default_shader",
                       error))
        return false;
    manifest.shader.struct_size = sizeof manifest.shader;
    lm_pipeline_pass *reader = find_reader(pipeline, pass, error);
    const lm_uniform_info *info = reader ? lm_find_sampler(reader, sampler, error) : NULL;
    bool is_set = info && set_source(&manifest, reader, sampler, value,
                                     &reader->connections[info->texture].declared);
    lm_manifest_free(&manifest);
    return is_set;
}
