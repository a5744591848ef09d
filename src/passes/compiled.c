// Questions about the passes that limn_compile_pipeline makes.
#include "passes/compiled.h"

#include "passes/manifest.h"
#include "shape/shader.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

const lm_program_param *lm_find_program_param(const limn_program *program, const char *name,
                                              size_t length) {
    for (size_t i = 0; i < program->param_count; i++) {
        const char *own = program->params[i].info.param.name;
        if (!strncmp(own, name, length) && !own[length]) return &program->params[i];
    }
    return NULL;
}

bool lm_program_needs(const limn_program *program, const char *sampler) {
    const lm_program_param *own = lm_find_program_param(program, sampler, strlen(sampler));
    if (!own || own->info.param.type != LIMN_PARAMETER_TEXTURE) return false;
    bool is_needed = own->info.param.is_read;
    for (size_t i = 0; i < program->param_count; i++) {
        const lm_program_param *other = &program->params[i];
        if (other->info.param.role != LIMN_ROLE_TEXTURE_SIZE || !other->info.param.is_read)
            continue;
        int length = other->info.param.length ? other->info.param.length : 1;
        for (int n = 0; n < length; n++) is_needed |= other->measures[n] == (int)own->info.texture;
    }
    return is_needed;
}

bool lm_runs_main_image(const limn_program *program) {
    const char *entry = lm_is_shader(program) ? lm_shader_entry(program) : NULL;
    return entry && !strcmp(entry, "mainImage");
}

lm_pipeline_pass *lm_buffer_pass_of(const limn_pipeline *pipeline, const lm_pipeline_pass *pass) {
    char name[2 * LM_PASS_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%s" LM_BUFFER_SUFFIX, pass->info.name);
    return limn_program_has_field(pass->info.program) ? lm_find_pass(pipeline, name, NULL) : NULL;
}

lm_pipeline_pass *lm_field_pass_of(const limn_pipeline *pipeline, const lm_pipeline_pass *pass) {
    for (size_t i = 0; i < pipeline->count; i++)
        if (lm_buffer_pass_of(pipeline, pipeline->passes[i]) == pass) return pipeline->passes[i];
    return NULL;
}

bool lm_is_screen(const lm_pipeline_pass *pass) {
    return pass->index && lm_find_sampler(pass, LM_COPY_SAMPLER, NULL);
}

bool lm_is_file(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && !S_ISDIR(status.st_mode);
}
