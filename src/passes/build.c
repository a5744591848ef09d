// From a manifest to a pipeline: compiling its passes, and giving them their inputs.
#include "glsl_in/compile.h"
#include "glsl_in/imports.h"
#include "passes/manifest.h"

#include <limn/picture.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EACH_CHANNEL(c, pass)                          \
    for (const lm_channel *c = (pass)->channels.items; \
         c < (pass)->channels.items + (pass)->channels.count; c++)

// A cube map's sampler is declared as a 2D one, so the compiler fails wherever it is used.
static void explain_3d_channels(const lm_listed_pass *pass, limn_error *error) {
    if (!error || (error->status != LIMN_ERROR_SOURCE && error->status != LIMN_ERROR_UNSUPPORTED))
        return;
    EACH_CHANNEL(c, pass) {
        if (c->kind != LM_CHANNEL_3D || !lm_tokens_mention(&pass->body.tokens, c->sampler))
            continue;
        size_t used = strlen(error->message);
        (void)snprintf(error->message + used, sizeof error->message - used, "\nnote: %s reads %s",
                       c->sampler, c->text);
        error->status = LIMN_ERROR_UNSUPPORTED;
    }
}

bool lm_manifest_compile(lm_manifest *manifest) {
    for (size_t i = 0; i < manifest->count; i++) {
        lm_listed_pass *pass = manifest->passes[i];
        if (pass->program) continue;
        limn_shader shader = lm_manifest_shader(manifest, pass);
        pass->body.is_buffer |= manifest->pipeline || i + 1 < manifest->count;
        if ((pass->program = lm_compile_body(&pass->body, &shader, manifest->error))) continue;
        explain_3d_channels(pass, manifest->error);
        return false;
    }
    return true;
}

lm_imports *lm_pass_imports(const lm_pipeline_pass *pass) {
    return &pass->info.values->program->source.imports;
}

// Passes that sample one picture in one way share its texels.
static const limn_texture *find_loaded(const lm_manifest *manifest, const lm_channel *wanted) {
    for (size_t i = 0; i < manifest->count; i++) {
        const lm_pipeline_pass *pass =
            lm_find_pass(manifest->pipeline, manifest->passes[i]->name, NULL);
        EACH_CHANNEL(c, manifest->passes[i]) {
            if (c == wanted) return NULL;
            if (c->kind == LM_CHANNEL_PICTURE && !strcmp(c->text, wanted->text) &&
                c->options.filter == wanted->options.filter &&
                c->options.wrap == wanted->options.wrap &&
                c->options.flags == wanted->options.flags &&
                lm_program_needs(pass->info.program, c->sampler))
                return pass->info.values
                    ->textures[lm_find_sampler(pass, c->sampler, NULL)->texture];
        }
    }
    return NULL;
}

// Opaque black. The keyboard and sound have the sizes that they have in Shadertoy.
static limn_texture *create_placeholder(const lm_channel *channel, limn_error *error) {
    enum { KEYS = 256, KEY_STATES = 3, SOUND_SAMPLES = 512, SOUND_ROWS = 2, MAX_TEXELS = 1024 };
    bool is_keyboard = channel->kind == LM_CHANNEL_KEYBOARD;
    bool is_sound = channel->kind == LM_CHANNEL_SOUND;
    int width = is_keyboard ? KEYS : is_sound ? SOUND_SAMPLES : 1;
    int height = is_keyboard ? KEY_STATES : is_sound ? SOUND_ROWS : 1;
    uint8_t texels[MAX_TEXELS][4] = {{0}};
    for (int i = 0; i < MAX_TEXELS; i++) texels[i][3] = 255;
    // The upper row of sound is the waveform, in which silence is half of the range.
    for (int i = 0; is_sound && i < SOUND_SAMPLES; i++) texels[i][0] = 128;
    limn_filter filter =
        channel->options.filter == LIMN_FILTER_NEAREST ? LIMN_FILTER_NEAREST : LIMN_FILTER_LINEAR;
    return limn_texture_create(texels[0], width, height, (ptrdiff_t)width * 4, filter,
                               channel->options.wrap, error);
}

static limn_texture *texture_for(const lm_manifest *manifest, const lm_channel *channel) {
    if (channel->kind != LM_CHANNEL_PICTURE) return create_placeholder(channel, manifest->error);
    const limn_texture *loaded = find_loaded(manifest, channel);
    return loaded ? lm_texture_retain(loaded)
                  : limn_texture_load(channel->text, &channel->options, manifest->error);
}

static const char *describe_placeholder(lm_manifest *manifest, const lm_pipeline_pass *pass,
                                        const lm_channel *channel) {
    const char *file = lm_main_file(&pass->info.program->source.map)->name;
    bool is_alone = manifest->pipeline->count == 1;
    const char *quote = !is_alone && strchr(pass->info.name, ' ') ? "'" : "";
    return lm_manifest_print(
        manifest, "%s: %s reads %s, so it is %s; supply a picture with --set %s%s%s%s=FILE%s", file,
        channel->sampler, channel->text, channel->kind == LM_CHANNEL_SOUND ? "silent" : "black",
        quote, is_alone ? "" : pass->info.name, is_alone ? "" : ":", channel->sampler, quote);
}

// A sampler that the pass never uses reads nothing, so no buffer runs for it.
static bool connect_channel(lm_manifest *manifest, lm_pipeline_pass *pass,
                            const lm_channel *channel) {
    const lm_uniform_info *sampler = lm_find_sampler(pass, channel->sampler, NULL);
    if (!sampler) return true;
    lm_connection *connection = &pass->connections[sampler->texture];
    connection->declared = channel->options;
    if (!lm_program_needs(pass->info.program, channel->sampler)) return true;
    if (channel->kind == LM_CHANNEL_BUFFER)
        return limn_pipeline_connect(manifest->pipeline, pass->info.name, channel->sampler,
                                     channel->text, &channel->options, manifest->error);
    limn_texture *texture = texture_for(manifest, channel);
    bool is_set = texture && limn_values_set_texture(pass->info.values, channel->sampler, texture,
                                                     manifest->error);
    limn_texture_destroy(texture);
    connection->is_keyboard = channel->kind == LM_CHANNEL_KEYBOARD;
    if (!is_set || connection->is_keyboard) return is_set;
    if (channel->kind == LM_CHANNEL_PICTURE)
        return lm_imports_add_file(lm_pass_imports(pass), channel->text, manifest->error);
    // A buffer pass leaves the warning to its field pass, which has the name that the user knows.
    if (lm_field_pass_of(manifest->pipeline, pass)) return true;
    const char *warning = describe_placeholder(manifest, pass, channel);
    if (!warning) return false;
    connection->warning = lm_imports_add_warning(lm_pass_imports(pass), warning, manifest->error);
    return connection->warning != NULL;
}

// An #if may have left the uniform out, or another in its place.
static bool set_default(lm_pipeline_pass *pass, const lm_uniform_directive *u, limn_error *error) {
    const limn_program *program = pass->info.program;
    const lm_program_param *param = lm_find_program_param(program, u->name.text, u->name.length);
    if (!param ||
        !limn_values_set(pass->info.values, param->info.param.name, u->value, u->count, NULL) ||
        !u->has_range)
        return true;
    if (!pass->ranges && !(pass->ranges = calloc(program->param_count, sizeof *pass->ranges)))
        return lm_fail_memory(error);
    lm_parameter_range *range = &pass->ranges[param - program->params];
    range->is_given = true;
    memcpy(range->low, u->low, sizeof range->low);
    memcpy(range->high, u->high, sizeof range->high);
    memcpy(range->step, u->step, sizeof range->step);
    return true;
}

static bool set_inputs(lm_manifest *manifest, const lm_listed_pass *listed,
                       lm_pipeline_pass *pass) {
    const lm_directives *directives = &listed->body.directives;
    pass->is_whole_file = listed->is_whole_file;
    EACH_CHANNEL(c, listed) {
        if (!connect_channel(manifest, pass, c)) return false;
    }
    for (size_t i = 0; i < directives->uniforms.count; i++)
        if (!set_default(pass, &directives->uniforms.items[i], manifest->error)) return false;
    return !manifest->container ||
           lm_imports_add_file(lm_pass_imports(pass), manifest->container, manifest->error);
}

bool lm_manifest_build(lm_manifest *manifest, const char *before) {
    for (size_t i = 0; i < manifest->count; i++)
        if (!limn_pipeline_add(manifest->pipeline, manifest->passes[i]->name,
                               manifest->passes[i]->program, before, manifest->error))
            return false;
    lm_pipeline_pass *pass = NULL;
    for (size_t i = 0; i < manifest->count; i++) {
        pass = lm_find_pass(manifest->pipeline, manifest->passes[i]->name, NULL);
        if (!set_inputs(manifest, manifest->passes[i], pass)) return false;
    }
    for (size_t i = 0; pass && i < manifest->warnings.count; i++)
        if (!lm_imports_add_warning(lm_pass_imports(pass), manifest->warnings.items[i],
                                    manifest->error))
            return false;
    return true;
}
