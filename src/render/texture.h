// What a limn_texture holds.
#pragma once

#include "base/platform/compiler.h"

#include <limn/limn.h>

#include <stdatomic.h>

struct limn_texture {
    atomic_size_t references;
    int width, height, levels;
    limn_filter filter;
    limn_wrap wrap;
    bool is_float;
    size_t texel_count;             // of all levels, in one plane
    size_t plane_words;             // from one plane to the next; 0 for bytes
    uint32_t *texels;               // laid out as spirv.h says
    limn_texture *owner;            // of the texels, or NULL if they are its own
    struct lm_buffer_state *buffer; // from malloc; NULL unless it owns a pipeline's buffer
    char *file;                     // that it was read from, from malloc; or NULL
    uint64_t flags;                 // the LIMN_TEXTURE_ bits that it was read with
};

static inline const limn_texture *lm_texture_owner(const limn_texture *texture) {
    return texture->owner ? texture->owner : texture;
}

static inline uint32_t *lm_texture_plane(const limn_texture *texture, uint32_t plane) {
    return texture->texels + plane * texture->plane_words;
}

static inline size_t lm_level_side(int side, int level) {
    return side >> level ? (size_t)(side >> level) : 1;
}

// A texture whose texels are not yet set, with all its levels for LIMN_FILTER_MIPMAP.
limn_texture *lm_texture_allocate(int width, int height, bool is_float, limn_filter filter,
                                  limn_wrap wrap, limn_error *error);
// Another way to sample the same texels. Only an owner with levels can be mipmapped.
limn_texture *lm_texture_view(const limn_texture *owner, limn_filter filter, limn_wrap wrap,
                              limn_error *error);
// The same picture in texels of its own, with any filter.
limn_texture *lm_texture_copy(const limn_texture *texture, limn_filter filter, limn_wrap wrap,
                              limn_error *error);
// Fills in the smaller levels from the largest.
void lm_texture_build_mipmaps(limn_texture *texture);

// Checks a caller's options, which may be NULL.
bool lm_texture_options_read(limn_texture_options *ours, const limn_texture_options *theirs,
                             limn_error *error);

// Keeps a texture alive until a matching limn_texture_destroy.
LM_EXPORTED limn_texture *lm_texture_retain(const limn_texture *texture);

// Reads the words at the end of text such as "wood.png,mipmap,clamp,noflip,srgb" into `options`,
// which hold the defaults. Returns the length of the text before them, which may hold other commas.
LM_EXPORTED size_t lm_split_sampling(const char *text, limn_texture_options *options);
// The words that it takes for these.
const char *lm_filter_name(limn_filter filter);
const char *lm_wrap_name(limn_wrap wrap);
