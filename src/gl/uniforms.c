// Giving a linked program its uniforms and textures.
#include "gl/uniforms.h"

#include "glsl_out/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Where the driver keeps one parameter. With neither a location nor a block, it has no use for it.
typedef struct binding {
    GLint location;
    GLint block, offset, array_stride, matrix_stride, is_row_major;
    GLint unit;            // of a sampler
    GLuint texture;        // or 0
    limn_texture *content; // of `texture`; NULL for black
} binding;

typedef struct block {
    GLuint buffer;
    GLint size;
    lm_word *words;
} block;

struct lm_gl_uniforms {
    const limn_program *program;
    binding *bindings; // by parameter
    block *blocks;
    GLint block_count;
    GLint words_location; // of a written shader's words
    lm_word *words;       // a whole number of ivec4s; NULL for a program's own GLSL
};

static binding find_binding(GLuint linked, const char *name) {
    binding found = {.location = glGetUniformLocation(linked, name), .block = -1};
    GLuint index = GL_INVALID_INDEX;
    if (found.location < 0) glGetUniformIndices(linked, 1, &name, &index);
    if (index == GL_INVALID_INDEX) return found;
    glGetActiveUniformsiv(linked, 1, &index, GL_UNIFORM_BLOCK_INDEX, &found.block);
    glGetActiveUniformsiv(linked, 1, &index, GL_UNIFORM_OFFSET, &found.offset);
    glGetActiveUniformsiv(linked, 1, &index, GL_UNIFORM_ARRAY_STRIDE, &found.array_stride);
    glGetActiveUniformsiv(linked, 1, &index, GL_UNIFORM_MATRIX_STRIDE, &found.matrix_stride);
    glGetActiveUniformsiv(linked, 1, &index, GL_UNIFORM_IS_ROW_MAJOR, &found.is_row_major);
    return found;
}

// A written shader takes all numbers as one array, so only its samplers have bindings.
static binding find_written_binding(GLuint linked, const lm_uniform_info *info) {
    if (info->param.type != LIMN_PARAMETER_TEXTURE) return (binding){.location = -1, .block = -1};
    char name[32];
    (void)snprintf(name, sizeof name, LM_WRITTEN_TEXTURE, info->texture);
    return find_binding(linked, name);
}

static bool create_words(lm_gl_uniforms *uniforms, GLuint linked) {
    if (uniforms->program->source.glsl) return true;
    uniforms->words_location = glGetUniformLocation(linked, LM_WRITTEN_WORDS);
    return (uniforms->words = calloc(uniforms->program->word_count + 3, sizeof(lm_word)));
}

static bool create_blocks(lm_gl_uniforms *uniforms, GLuint linked) {
    GLint count = 0;
    glGetProgramiv(linked, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    uniforms->blocks = calloc((size_t)count + 1, sizeof *uniforms->blocks);
    if (!uniforms->blocks) return false;
    uniforms->block_count = count;
    for (GLuint i = 0; i < (GLuint)count; i++) {
        block *b = &uniforms->blocks[i];
        glGetActiveUniformBlockiv(linked, i, GL_UNIFORM_BLOCK_DATA_SIZE, &b->size);
        glUniformBlockBinding(linked, i, i);
        glGenBuffers(1, &b->buffer);
        if (!(b->words = calloc((size_t)b->size, 1))) return false;
    }
    return true;
}

lm_gl_uniforms *lm_gl_uniforms_create(const limn_program *program, GLuint linked,
                                      limn_error *error) {
    lm_gl_uniforms *uniforms = calloc(1, sizeof *uniforms);
    if (uniforms) {
        uniforms->program = program;
        uniforms->bindings = calloc(program->param_count + 1, sizeof *uniforms->bindings);
    }
    if (!uniforms || !uniforms->bindings || !create_blocks(uniforms, linked) ||
        !create_words(uniforms, linked)) {
        lm_gl_uniforms_destroy(uniforms);
        lm_fail_memory(error);
        return NULL;
    }
    GLint units = 0;
    for (size_t i = 0; i < program->param_count; i++) {
        const limn_parameter_info *param = &program->params[i].info.param;
        binding *b = &uniforms->bindings[i];
        *b = uniforms->words ? find_written_binding(linked, &program->params[i].info)
                             : find_binding(linked, param->name);
        if (param->type == LIMN_PARAMETER_TEXTURE && b->location >= 0) b->unit = units++;
    }
    return uniforms;
}

void lm_gl_uniforms_destroy(lm_gl_uniforms *uniforms) {
    if (!uniforms) return;
    for (size_t i = 0; uniforms->bindings && i < uniforms->program->param_count; i++) {
        glDeleteTextures(1, &uniforms->bindings[i].texture);
        limn_texture_destroy(uniforms->bindings[i].content);
    }
    for (GLint i = 0; i < uniforms->block_count; i++) {
        glDeleteBuffers(1, &uniforms->blocks[i].buffer);
        free(uniforms->blocks[i].words);
    }
    free(uniforms->bindings);
    free(uniforms->blocks);
    free(uniforms->words);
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

static void store_in_block(block *into, const binding *b, const limn_parameter_info *param,
                           const lm_word *words) {
    int size = (int)sizeof(lm_word);
    int column_stride = b->is_row_major ? size : b->matrix_stride;
    int row_stride = b->is_row_major ? b->matrix_stride : size;
    for (int element = 0; element < (param->length ? param->length : 1); element++)
        for (int column = 0; column < param->columns; column++)
            for (int row = 0; row < param->rows; row++, words++) {
                int at = b->offset + element * b->array_stride + column * column_stride +
                         row * row_stride;
                if (at + size <= into->size) into->words[at / size] = *words;
            }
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
    if (uniforms->words) {
        size_t count = uniforms->program->word_count;
        memcpy(uniforms->words, pass->words, count * sizeof(lm_word));
        glUniform4iv(uniforms->words_location, (GLsizei)((count + 3) / 4), &uniforms->words->i);
    }
    for (size_t i = 0; i < uniforms->program->param_count; i++) {
        const lm_uniform_info *info = &uniforms->program->params[i].info;
        binding *b = &uniforms->bindings[i];
        if (b->block >= 0)
            store_in_block(&uniforms->blocks[b->block], b, &info->param, pass->words + info->slot);
        if (b->location < 0) continue;
        if (info->param.type != LIMN_PARAMETER_TEXTURE)
            send_numbers(b->location, &info->param, pass->words + info->slot);
        else if (!send_texture(b, info->param.name, pass->textures[info->texture], error))
            return false;
    }
    for (GLint i = 0; i < uniforms->block_count; i++) {
        const block *b = &uniforms->blocks[i];
        glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)i, b->buffer);
        glBufferData(GL_UNIFORM_BUFFER, b->size, b->words, GL_STREAM_DRAW);
    }
    return true;
}
