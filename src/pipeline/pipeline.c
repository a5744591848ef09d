// Putting a pipeline together.
#include "pipeline/pipeline.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

limn_pipeline *limn_pipeline_create(limn_error *error) {
    limn_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) lm_fail_memory(error);
    return pipeline;
}

static void destroy_pass(lm_pipeline_pass *pass) {
    if (!pass) return;
    free((char *)pass->info.name);
    limn_values_destroy(pass->info.values); // which holds the program
    free(pass->connections);
    free(pass->ranges);
    free(pass);
}

void limn_pipeline_destroy(limn_pipeline *pipeline) {
    limn_pipeline_restart(pipeline);
    for (size_t i = 0; pipeline && i < pipeline->count; i++) destroy_pass(pipeline->passes[i]);
    free(pipeline);
}

lm_pipeline_pass *lm_find_pass(const limn_pipeline *pipeline, const char *name, limn_error *error) {
    if (!pipeline || pipeline->count == 0) {
        lm_fail(error, LIMN_ERROR_ARGUMENT, "the pipeline is NULL, or has no passes");
        return NULL;
    }
    if (!name) return pipeline->passes[pipeline->count - 1];
    char known[1024] = "";
    for (size_t i = 0; i < pipeline->count; i++) {
        if (strcmp(pipeline->passes[i]->info.name, name) == 0) return pipeline->passes[i];
        size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, "%s'%s'", i ? ", " : "",
                       pipeline->passes[i]->info.name);
    }
    lm_fail(error, LIMN_ERROR_ARGUMENT, "there is no pass named '%s'; the passes are %s", name,
            known);
    return NULL;
}

static lm_pipeline_pass *create_pass(const char *name, const limn_program *program,
                                     limn_error *error) {
    lm_pipeline_pass *pass = calloc(1, sizeof *pass);
    if (pass) {
        pass->info = (limn_pass_info){strdup(name), program, limn_values_create(program, NULL)};
        pass->connections = calloc(program->texture_count + 1, sizeof *pass->connections);
        if (pass->info.name && pass->info.values && pass->connections) return pass;
    }
    destroy_pass(pass);
    lm_fail_memory(error);
    return NULL;
}

bool limn_pipeline_add(limn_pipeline *pipeline, const char *name, const limn_program *program,
                       const char *before, limn_error *error) {
    if (!pipeline || !name || !program)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the pipeline, the name or the program is NULL");
    if (pipeline->count == LIMN_MAX_PASSES)
        return lm_fail(error, LIMN_ERROR_LIMIT, "the pass '%s' is past the limit of %d passes",
                       name, LIMN_MAX_PASSES);
    if (lm_find_pass(pipeline, name, NULL))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "there is already a pass named '%s'", name);
    const lm_pipeline_pass *later = before ? lm_find_pass(pipeline, before, error) : NULL;
    lm_pipeline_pass *pass = later || !before ? create_pass(name, program, error) : NULL;
    if (!pass) return false;

    limn_pipeline_restart(pipeline);
    pass->index = later ? later->index : pipeline->count;
    for (size_t i = pipeline->count++; i > pass->index; i--)
        (pipeline->passes[i] = pipeline->passes[i - 1])->index = i;
    pipeline->passes[pass->index] = pass;
    return true;
}

const lm_uniform_info *lm_find_sampler(const lm_pipeline_pass *pass, const char *name,
                                       limn_error *error) {
    const limn_program *program = pass->info.program;
    for (size_t i = 0; i < program->param_count; i++) {
        const lm_uniform_info *info = &program->params[i].info;
        if (info->param.type == LIMN_PARAMETER_TEXTURE && strcmp(info->param.name, name) == 0)
            return info;
    }
    lm_fail(error, LIMN_ERROR_ARGUMENT, "the pass '%s' has no sampler named '%s'", pass->info.name,
            name);
    return NULL;
}

bool limn_pipeline_connect(limn_pipeline *pipeline, const char *pass, const char *sampler,
                           const char *source, const limn_texture_options *options,
                           limn_error *error) {
    if (!pass || !sampler)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the pass or the sampler is NULL");
    limn_texture_options o;
    if (!lm_texture_options_read(&o, options, error)) return false;
    const lm_pipeline_pass *reader = lm_find_pass(pipeline, pass, error), *from = NULL;
    const lm_uniform_info *info = reader ? lm_find_sampler(reader, sampler, error) : NULL;
    if (!info || (source && !(from = lm_find_pass(pipeline, source, error)))) return false;

    limn_pipeline_restart(pipeline);
    lm_connection *connection = &reader->connections[info->texture];
    connection->source = from;
    connection->filter = o.filter;
    connection->wrap = options ? o.wrap : LIMN_WRAP_CLAMP;
    connection->is_keyboard = false;
    return true;
}

const limn_pass_info *limn_pipeline_pass(const limn_pipeline *pipeline, size_t index) {
    return pipeline && index < pipeline->count ? &pipeline->passes[index]->info : NULL;
}
