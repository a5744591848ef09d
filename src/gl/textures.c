// Keeping the driver's copies of textures up to date. All views of a texture share one copy, and
// sampler objects hold their filters and wraps.
#include "gl/textures.h"

#include "base/error.h"
#include "render/buffer.h"
#include "spirv/spirv.h"

#include <stdlib.h>

// Floats are interleaved for the driver in bands of about this many texels.
enum { BAND_TEXELS = 1 << 16 };
_Static_assert(BAND_TEXELS >= LIMN_MAX_TEXTURE_SIDE, "a band holds a row");

void lm_gl_textures_free(lm_gl_textures *textures) {
    for (size_t i = 0; i < textures->copies.count; i++)
        limn_texture_destroy(textures->copies.items[i].owner);
    free(textures->copies.items);
}

void lm_gl_forget_abandoned_textures(lm_gl_textures *textures) {
    for (size_t i = textures->copies.count; i--;) {
        lm_gl_texture *copy = &textures->copies.items[i];
        if (atomic_load(&copy->owner->references) > 1) continue;
        glDeleteTextures(1, &copy->name);
        limn_texture_destroy(copy->owner);
        *copy = textures->copies.items[--textures->copies.count];
    }
}

static bool upload_floats(const limn_texture *texture, int level, size_t first, limn_error *error) {
    size_t width = lm_level_side(texture->width, level),
           height = lm_level_side(texture->height, level);
    uint32_t *band = malloc(sizeof *band * LM_PLANES * BAND_TEXELS);
    if (!band) return lm_fail_memory(error);
    for (size_t row = 0, rows; row < height; row += rows) {
        rows = height - row < BAND_TEXELS / width ? height - row : BAND_TEXELS / width;
        for (uint32_t plane = 0; plane < LM_PLANES; plane++) {
            const uint32_t *from = lm_texture_plane(texture, plane) + first + row * width;
            for (size_t i = 0; i < rows * width; i++) band[LM_PLANES * i + plane] = from[i];
        }
        glTexSubImage2D(GL_TEXTURE_2D, level, 0, (GLint)row, (GLsizei)width, (GLsizei)rows, GL_RGBA,
                        GL_FLOAT, band);
    }
    free(band);
    return true;
}

static bool upload(const limn_texture *texture, int first_level, limn_error *error) {
    size_t first = 0;
    for (int level = 0; level < texture->levels; level++) {
        size_t width = lm_level_side(texture->width, level),
               height = lm_level_side(texture->height, level);
        if (!texture->is_float)
            glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA,
                            GL_UNSIGNED_BYTE, texture->texels + first);
        else if (level >= first_level && !upload_floats(texture, level, first, error))
            return false;
        first += width * height;
    }
    return true;
}

static lm_gl_texture *find_copy(const lm_gl_textures *textures, const limn_texture *owner) {
    for (size_t i = 0; i < textures->copies.count; i++)
        if (textures->copies.items[i].owner == owner) return &textures->copies.items[i];
    return NULL;
}

// No texture has this version.
#define EMPTY UINT64_MAX

static lm_gl_texture *add_copy(lm_gl_textures *textures, const limn_texture *owner,
                               const char *user, limn_error *error) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (owner->width > largest || owner->height > largest) {
        lm_error_set(error, LIMN_ERROR_LIMIT,
                     "the texture for %s is %dx%d, and this OpenGL driver takes %d on a side", user,
                     owner->width, owner->height, largest);
        return NULL;
    }
    if (!LM_PUSH(textures->copies, (lm_gl_texture){.version = EMPTY})) {
        lm_fail_memory(error);
        return NULL;
    }
    lm_gl_texture *copy = &textures->copies.items[textures->copies.count - 1];
    copy->owner = lm_texture_retain(owner);
    glGenTextures(1, &copy->name);
    glBindTexture(GL_TEXTURE_2D, copy->name);
    glTexStorage2D(GL_TEXTURE_2D, owner->levels, owner->is_float ? GL_RGBA32F : GL_RGBA8,
                   owner->width, owner->height);
    return copy;
}

GLuint lm_gl_find_texture(lm_gl_textures *textures, const limn_texture *texture, const char *user,
                          limn_error *error) {
    const limn_texture *owner = lm_texture_owner(texture);
    lm_gl_texture *copy = find_copy(textures, owner);
    if (!copy && !(copy = add_copy(textures, owner, user, error))) return 0;
    glBindTexture(GL_TEXTURE_2D, copy->name);
    uint64_t version = owner->buffer ? owner->buffer->version : 0;
    bool is_current = copy->version == version;
    if ((!is_current || copy->is_drawn) && !upload(owner, is_current ? 1 : 0, error)) return 0;
    copy->version = version;
    copy->is_drawn = false;
    return copy->name;
}

void lm_gl_note_drawn(lm_gl_textures *textures, const limn_texture *buffer) {
    lm_gl_texture *copy = find_copy(textures, buffer);
    copy->version = buffer->buffer->version + 1;
    copy->is_drawn = true;
}

static void set_sampling(lm_gl_textures *textures, GLint unit, limn_filter filter, limn_wrap wrap) {
    static const GLint wraps[] = {[LIMN_WRAP_REPEAT] = GL_REPEAT,
                                  [LIMN_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [LIMN_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *sampler = &textures->samplers[filter][wrap];
    if (!*sampler) {
        GLint within = filter == LIMN_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, within);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                            filter == LIMN_FILTER_MIPMAP ? GL_LINEAR_MIPMAP_LINEAR : within);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[wrap]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[wrap]);
    }
    glBindSampler((GLuint)unit, *sampler);
}

void lm_gl_bind_table(lm_gl_textures *textures, GLint unit, GLuint table) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, table);
    set_sampling(textures, unit, LIMN_FILTER_NEAREST, LIMN_WRAP_CLAMP);
}

static void bind_black(lm_gl_textures *textures, GLint unit) {
    static const uint8_t black[] = {0, 0, 0, 255};
    bool is_new = !textures->black;
    if (is_new) glGenTextures(1, &textures->black);
    lm_gl_bind_table(textures, unit, textures->black);
    if (is_new) glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, black);
}

bool lm_gl_bind_texture(lm_gl_textures *textures, GLint unit, const limn_texture *texture,
                        const char *sampler, limn_error *error) {
    if (!texture) {
        bind_black(textures, unit);
        return true;
    }
    if (texture->is_float && texture->filter != LIMN_FILTER_NEAREST && !textures->filters_floats)
        return lm_fail(error, LIMN_ERROR_DEVICE,
                       "this OpenGL driver cannot filter floats, as %s needs: it lacks "
                       "GL_OES_texture_float_linear; the CPU can filter them",
                       sampler);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    set_sampling(textures, unit, texture->filter, texture->wrap);
    return lm_gl_find_texture(textures, texture, sampler, error) != 0;
}
