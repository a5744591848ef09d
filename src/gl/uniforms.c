// Giving a linked program its uniforms and textures.
#include "gl/uniforms.h"

#include <stdlib.h>

// Where the driver keeps one parameter.
typedef struct binding {
    GLint location;        // negative if it has no use for it
    GLint unit;            // of a sampler
    GLuint texture;        // or 0
    limn_texture *content; // of `texture`; NULL for black
} binding;

struct lm_gl_uniforms {
    const limn_program *program;
    binding *bindings; // by parameter
    GLint levels_location;
    GLint *levels; // by texture
    GLuint paths;  // or 0
};

static GLuint upload_paths(const lm_texels *paths, GLuint linked, GLint unit) {
    GLuint texture;
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, LM_PATH_TEXTURE_WIDTH,
                 (GLsizei)(paths->count / LM_PATH_TEXTURE_WIDTH), 0, GL_RGBA, GL_FLOAT,
                 paths->items);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glUniform1i(glGetUniformLocation(linked, LM_PATHS_UNIFORM), unit);
    return texture;
}

lm_gl_uniforms *lm_gl_uniforms_create(const limn_program *program, const lm_written *written,
                                      GLuint linked, limn_error *error) {
    lm_gl_uniforms *uniforms = malloc(sizeof *uniforms);
    if (uniforms)
        *uniforms = (lm_gl_uniforms){program, calloc(program->param_count + 1, sizeof(binding)),
                                     glGetUniformLocation(linked, LM_LEVELS_UNIFORM),
                                     calloc(program->texture_count + 1, sizeof(GLint)), 0};
    if (!uniforms || !uniforms->bindings || !uniforms->levels) {
        lm_gl_uniforms_destroy(uniforms);
        lm_fail_memory(error);
        return NULL;
    }
    GLint units = 0;
    for (size_t i = 0; i < program->param_count; i++) {
        binding *b = &uniforms->bindings[i];
        b->location = glGetUniformLocation(linked, written->names[i]);
        if (program->params[i].info.param.type == LIMN_PARAMETER_TEXTURE && b->location >= 0)
            b->unit = units++;
    }
    if (written->paths.count) uniforms->paths = upload_paths(&written->paths, linked, units);
    return uniforms;
}

void lm_gl_uniforms_destroy(lm_gl_uniforms *uniforms) {
    if (!uniforms) return;
    for (size_t i = 0; uniforms->bindings && i < uniforms->program->param_count; i++) {
        glDeleteTextures(1, &uniforms->bindings[i].texture);
        limn_texture_destroy(uniforms->bindings[i].content);
    }
    glDeleteTextures(1, &uniforms->paths);
    free(uniforms->bindings);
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

static int level_side(int side, int level) { return side >> level ? side >> level : 1; }

static void upload(const limn_texture *texture) {
    static const GLint wraps[] = {[LIMN_WRAP_REPEAT] = GL_REPEAT,
                                  [LIMN_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [LIMN_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    const uint32_t *texels = texture->texels;
    for (int level = 0; level < texture->levels; level++) {
        int width = level_side(texture->width, level), height = level_side(texture->height, level);
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texels);
        texels += (size_t)width * (size_t)height;
    }
    GLint filter = texture->filter == LIMN_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, texture->levels - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    texture->filter == LIMN_FILTER_MIPMAP ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[texture->wrap]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[texture->wrap]);
}

static bool send_texture(binding *b, const char *name, const limn_texture *texture,
                         limn_error *error) {
    if (b->texture && b->content == texture) return true;
    if (texture && texture->is_float)
        return lm_fail(error, LIMN_ERROR_UNSUPPORTED, "through OpenGL, %s takes 8 bits a channel",
                       name);
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (texture && (texture->width > largest || texture->height > largest))
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "the texture for %s is %dx%d, and this OpenGL driver takes %d on a side",
                       name, texture->width, texture->height, largest);
    limn_texture_destroy(b->content);
    b->content = texture ? lm_texture_retain(texture) : NULL;
    glActiveTexture(GL_TEXTURE0 + (GLenum)b->unit);
    glDeleteTextures(1, &b->texture);
    glGenTextures(1, &b->texture);
    glBindTexture(GL_TEXTURE_2D, b->texture);
    glUniform1i(b->location, b->unit);
    static const uint8_t black[] = {0, 0, 0, 255};
    if (texture)
        upload(texture);
    else
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, black);
    return true;
}

bool lm_gl_uniforms_send(lm_gl_uniforms *uniforms, const lm_pass *pass, limn_error *error) {
    for (size_t i = 0; i < uniforms->program->param_count; i++) {
        const lm_uniform_info *info = &uniforms->program->params[i].info;
        binding *b = &uniforms->bindings[i];
        if (info->param.type == LIMN_PARAMETER_TEXTURE)
            uniforms->levels[info->texture] = pass->words[info->slot + LM_SAMPLER_LEVELS].i;
        if (b->location < 0) continue;
        if (info->param.type != LIMN_PARAMETER_TEXTURE)
            send_numbers(b->location, &info->param, pass->words + info->slot);
        else if (!send_texture(b, info->param.name, pass->textures[info->texture], error))
            return false;
    }
    glUniform1iv(uniforms->levels_location, (GLsizei)uniforms->program->texture_count,
                 uniforms->levels);
    return true;
}
