// Giving a linked program its uniforms and textures.
#include "gl/uniforms.h"

#include <stdlib.h>

// A location is negative where the driver has no use for the uniform.
struct lm_gl_uniforms {
    const limn_program *program;
    GLint *locations; // by parameter
    GLint levels_location, paths_location;
    GLint *levels; // by texture
    GLuint paths;  // or 0
};

static GLuint upload_paths(const lm_texels *paths) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, LM_PATH_TEXTURE_WIDTH,
                 (GLsizei)(paths->count / LM_PATH_TEXTURE_WIDTH), 0, GL_RGBA, GL_FLOAT,
                 paths->items);
    return texture;
}

lm_gl_uniforms *lm_gl_uniforms_create(const limn_program *program, const lm_written *written,
                                      GLuint linked, limn_error *error) {
    lm_gl_uniforms *uniforms = malloc(sizeof *uniforms);
    if (uniforms)
        *uniforms = (lm_gl_uniforms){program,
                                     calloc(program->param_count + 1, sizeof(GLint)),
                                     glGetUniformLocation(linked, LM_LEVELS_UNIFORM),
                                     glGetUniformLocation(linked, LM_PATHS_UNIFORM),
                                     calloc(program->texture_count + 1, sizeof(GLint)),
                                     0};
    if (!uniforms || !uniforms->locations || !uniforms->levels) {
        lm_gl_uniforms_destroy(uniforms);
        lm_fail_memory(error);
        return NULL;
    }
    for (size_t i = 0; i < program->param_count; i++)
        uniforms->locations[i] = glGetUniformLocation(linked, written->names[i]);
    if (written->paths.count) uniforms->paths = upload_paths(&written->paths);
    return uniforms;
}

void lm_gl_uniforms_destroy(lm_gl_uniforms *uniforms) {
    if (!uniforms) return;
    glDeleteTextures(1, &uniforms->paths);
    free(uniforms->locations);
    free(uniforms->levels);
    free(uniforms);
}

static void send_numbers(GLint location, const limn_parameter_info *param, const lm_word *words) {
    // By columns, then rows.
    const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                          glUniform4uiv};
    GLsizei count = param->length ? param->length : 1;
    if (param->columns > 1)
        matrices[param->columns - 2][param->rows - 2](location, count, GL_FALSE, &words->f);
    else if (param->type == LIMN_PARAMETER_FLOAT)
        floats[param->rows - 1](location, count, &words->f);
    else if (param->type == LIMN_PARAMETER_UINT)
        uints[param->rows - 1](location, count, &words->u);
    else
        ints[param->rows - 1](location, count, &words->i);
}

bool lm_gl_uniforms_send(lm_gl_uniforms *uniforms, lm_gl_textures *textures,
                         const lm_draw_request *request, limn_error *error) {
    GLint unit = 0;
    for (size_t i = 0; i < uniforms->program->param_count; i++) {
        const lm_uniform_info *info = &uniforms->program->params[i].info;
        GLint location = uniforms->locations[i];
        bool is_sampler = info->param.type == LIMN_PARAMETER_TEXTURE;
        if (is_sampler)
            uniforms->levels[info->texture] = request->words[info->slot + LM_SAMPLER_LEVELS].i;
        if (location < 0) continue;
        if (!is_sampler) {
            send_numbers(location, &info->param, request->words + info->slot);
            continue;
        }
        if (!lm_gl_bind_texture(textures, unit, request->textures[info->texture], info->param.name,
                                error))
            return false;
        glUniform1i(location, unit++);
    }
    glUniform1iv(uniforms->levels_location, (GLsizei)uniforms->program->texture_count,
                 uniforms->levels);
    if (uniforms->paths) {
        lm_gl_bind_table(textures, unit, uniforms->paths);
        glUniform1i(uniforms->paths_location, unit);
    }
    return true;
}
