// limn_pipeline_set_sampler: making a sampler read a picture, a pass or a shader file.
#include "base/sized.h"
#include "glsl_in/imports.h"
#include "passes/copies.h"

#include <limn/picture.h>

#include <stdlib.h>
#include <string.h>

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

// Makes a sampler read a buffer or else a texture, in a pass and in its buffer pass, if any.
static bool assign(limn_pipeline *pipeline, lm_pipeline_pass *pass, const char *sampler,
                   const lm_channel *channel, const limn_texture *texture, limn_error *error) {
    for (; pass; pass = lm_buffer_pass_of(pipeline, pass)) {
        const lm_uniform_info *info = lm_find_sampler(pass, sampler, error);
        if (!info ||
            (texture && !lm_imports_add_file(lm_pass_imports(pass), channel->text, error)) ||
            !limn_pipeline_connect(pipeline, pass->info.name, sampler,
                                   texture ? NULL : channel->text, &channel->options, error) ||
            !limn_values_set_texture(pass->info.values, sampler, texture, error))
            return false;
        remove_warning(pass, &pass->connections[info->texture]);
    }
    return true;
}

// Of a pass and its buffer pass, the one that runs first.
static const lm_pipeline_pass *first_reader(const limn_pipeline *pipeline,
                                            const lm_pipeline_pass *pass) {
    const lm_pipeline_pass *buffer = lm_buffer_pass_of(pipeline, pass);
    return buffer && buffer->index < pass->index ? buffer : pass;
}

static bool set_buffer(lm_manifest *manifest, lm_pipeline_pass *pass, const char *sampler,
                       lm_channel channel) {
    lm_pipeline_pass *source = lm_find_pass(manifest->pipeline, channel.text, NULL);
    lm_pipeline_pass *buffer = lm_buffer_pass_of(manifest->pipeline, source);
    bool is_last = pass->index + 1 == manifest->pipeline->count;
    if (source == pass && manifest->shader.field && limn_program_has_field(pass->info.program) &&
        (!buffer || is_last))
        return lm_fail(manifest->error, LIMN_ERROR_UNSUPPORTED,
                       "a pass that gives a field has no colour to read; for that, write "
                       "#%s \"self\" in the shader",
                       sampler);
    if (buffer) channel.text = buffer->info.name;
    if (channel.options.flags & LIMN_TEXTURE_NO_FLIP &&
        !lm_add_flip(manifest, first_reader(manifest->pipeline, pass), &channel))
        return false;
    channel.options.flags = 0;
    return assign(manifest->pipeline, pass, sampler, &channel, NULL, manifest->error) &&
           lm_add_screen(manifest);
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

static bool set_source(lm_manifest *manifest, lm_pipeline_pass *pass, const char *sampler,
                       uint32_t texture, const char *value) {
    limn_texture_options for_picture = lm_sampler_options(pass, texture);
    // A host makes mipmaps of a picture, and not of a buffer. Only a picture can be sRGB.
    lm_channel channel = {.options = for_picture};
    if (!pass->connections[texture].declared.struct_size)
        channel.options.filter = LIMN_FILTER_LINEAR;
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
        const lm_pipeline_pass *first = first_reader(manifest->pipeline, pass);
        if (!(channel.text = lm_list_file(manifest, name, NULL)) ||
            !lm_manifest_compile(manifest) || !lm_manifest_build(manifest, first->info.name))
            return false;
    }
    if (is_shader || is_pass) return set_buffer(manifest, pass, sampler, channel);
    channel.options = for_picture;
    lm_split_sampling(value, &channel.options);
    return set_picture(manifest, pass, sampler, &channel);
}

// With no name, it is the last pass that the shader's author wrote.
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
    bool is_set = info && set_source(&manifest, reader, sampler, info->texture, value);
    lm_manifest_free(&manifest);
    return is_set;
}
