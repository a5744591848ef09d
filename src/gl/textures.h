// The driver's copies of textures and buffers. Their context must be current for each call but
// lm_gl_textures_free.
#pragma once

#include "base/array.h"
#include "render/texture.h"

#include <epoxy/gl.h>

typedef struct lm_gl_texture {
    limn_texture *owner; // of the texels; it holds a reference
    GLuint name;
    uint64_t version; // of a buffer
    bool is_drawn;    // the driver drew that version's largest level, and lacks its other levels
} lm_gl_texture;

// A zeroed one is empty. Its OpenGL objects go when the context does.
typedef struct lm_gl_textures {
    LM_ARRAY(lm_gl_texture) copies;
    GLuint black;
    GLuint samplers[LIMN_FILTER_MIPMAP + 1][LIMN_WRAP_MIRROR + 1];
    bool filters_floats;
} lm_gl_textures;

void lm_gl_textures_free(lm_gl_textures *textures);
// Deletes the copies of textures that nothing else holds.
void lm_gl_forget_abandoned_textures(lm_gl_textures *textures);

// Uploads what the driver lacks, and leaves the copy bound. Returns 0 on failure. `user` is for
// messages.
GLuint lm_gl_find_texture(lm_gl_textures *textures, const limn_texture *texture, const char *user,
                          limn_error *error);
// Notes that the driver drew the buffer's next version, so that it is not uploaded again.
void lm_gl_note_drawn(lm_gl_textures *textures, const limn_texture *buffer);

// With the texture's filter and wrap. NULL is opaque black.
bool lm_gl_bind_texture(lm_gl_textures *textures, GLint unit, const limn_texture *texture,
                        const char *sampler, limn_error *error);
// Binds one of the caller's own textures, which is read texel by texel.
void lm_gl_bind_table(lm_gl_textures *textures, GLint unit, GLuint table);
