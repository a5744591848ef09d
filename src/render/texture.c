// Making textures from a caller's pixels.
#include "render/texture.h"

#include "base/platform/denormals.h"
#include "base/platform/memory.h"
#include "base/sized.h"
#include "graph/graph.h"
#include "render/format.h"

#include <stdlib.h>
#include <string.h>

// Planes lie an odd number of cache lines apart, so that they do not compete for the same sets.
enum { LINE_WORDS = 16, PLANE_GAP = 5 * LINE_WORDS };

static limn_texture *create(limn_texture model, limn_error *error) {
    limn_texture *texture = model.texels ? malloc(sizeof *texture) : NULL;
    if (!texture) {
        lm_fail_memory(error);
        return NULL;
    }
    *texture = model;
    atomic_init(&texture->references, 1);
    return texture;
}

limn_texture *lm_texture_allocate(int width, int height, bool is_float, limn_filter filter,
                                  limn_wrap wrap, limn_error *error) {
    int levels = 0;
    size_t count = 0;
    do count += lm_level_side(width, levels) * lm_level_side(height, levels);
    while ((width | height) >> ++levels && filter == LIMN_FILTER_MIPMAP);
    size_t plane_words = is_float ? (count / LINE_WORDS / 2 + 1) * 2 * LINE_WORDS + PLANE_GAP : 0;
    size_t words = is_float ? LM_PLANES * plane_words : count;
    // The largest textures do not fit in 32-bit addresses.
    bool fits = words < SIZE_MAX / 2 / sizeof(uint32_t);
    uint32_t *texels = fits ? lm_allocate_pixels(words * sizeof *texels) : NULL;
    limn_texture *texture = create((limn_texture){1, width, height, levels, filter, wrap, is_float,
                                                  count, plane_words, texels, .owner = NULL},
                                   error);
    if (!texture) lm_free_aligned(texels);
    return texture;
}

limn_texture *lm_texture_view(const limn_texture *owner, limn_filter filter, limn_wrap wrap,
                              limn_error *error) {
    limn_texture *view = create((limn_texture){1, owner->width, owner->height,
                                               filter == LIMN_FILTER_MIPMAP ? owner->levels : 1,
                                               filter, wrap, owner->is_float, owner->texel_count,
                                               owner->plane_words, owner->texels, .owner = NULL},
                                error);
    if (view) view->owner = lm_texture_retain(owner);
    return view;
}

limn_texture *lm_texture_copy(const limn_texture *texture, limn_filter filter, limn_wrap wrap,
                              limn_error *error) {
    limn_texture *copy = lm_texture_allocate(texture->width, texture->height, texture->is_float,
                                             filter, wrap, error);
    if (!copy) return NULL;
    for (uint32_t plane = 0; plane < (copy->is_float ? LM_PLANES : 1); plane++)
        memcpy(lm_texture_plane(copy, plane), lm_texture_plane(texture, plane),
               (size_t)copy->width * (size_t)copy->height * sizeof *copy->texels);
    lm_texture_build_mipmaps(copy);
    return copy;
}

bool lm_texture_options_read(limn_texture_options *ours, const limn_texture_options *theirs,
                             limn_error *error) {
    if (!lm_read_sized(ours, sizeof *ours, theirs, "limn_default_texture_options", error))
        return false;
    return ((unsigned)ours->filter <= LIMN_FILTER_MIPMAP &&
            (unsigned)ours->wrap <= LIMN_WRAP_MIRROR) ||
           lm_fail(error, LIMN_ERROR_ARGUMENT,
                   "a texture's filter or wrap is not one that limn knows");
}

static bool check(const void *pixels, limn_format format, int width, int height, ptrdiff_t stride,
                  limn_error *error) {
    if (!pixels || width < 1 || height < 1)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "a texture needs at least one pixel");
    if (width > LIMN_MAX_TEXTURE_SIDE || height > LIMN_MAX_TEXTURE_SIDE)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "a texture of %dx%d is past the limit of %d on a side", width, height,
                       LIMN_MAX_TEXTURE_SIDE);
    if (!lm_check_format(format, error)) return false;
    ptrdiff_t row_bytes = (ptrdiff_t)lm_pixel_bytes(format) * width;
    return stride >= row_bytes || stride <= -row_bytes ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "a stride of %td bytes is less than a row of %td",
                   stride, row_bytes);
}

// IEC 61966-2-1. The power is limn's own, so that it is the same on every system.
static float decode_srgb(float value) {
    if (value <= 0.04045f) return value / 12.92f;
    lm_word none = {0}, base = {.f = (value + 0.055f) / 1.055f};
    lm_word exponent = {.f = 2.4f * lm_op_apply(LM_OP_LOG2, base, none, none).f};
    return lm_op_apply(LM_OP_EXP2, exponent, none, none).f;
}

static void copy_as_floats(limn_texture *texture, size_t first, const uint8_t *row,
                           limn_format format, const float *decoded_bytes) {
    for (size_t i = 0; i < (size_t)texture->width; i++, row += lm_pixel_bytes(format)) {
        float color[LM_PLANES];
        lm_read_pixel(row, format, color);
        for (int plane = 0; decoded_bytes && plane < 3; plane++)
            color[plane] =
                format == LIMN_FORMAT_RGBA8 ? decoded_bytes[row[plane]] : decode_srgb(color[plane]);
        for (uint32_t plane = 0; plane < LM_PLANES; plane++)
            lm_texture_plane(texture, plane)[first + i] = lm_float_word(color[plane]).u;
    }
}

limn_texture *limn_texture_create_from(const void *pixels, limn_format format, int width,
                                       int height, ptrdiff_t stride,
                                       const limn_texture_options *options, limn_error *error) {
    limn_texture_options o;
    if (!check(pixels, format, width, height, stride, error) ||
        !lm_texture_options_read(&o, options, error))
        return NULL;
    bool is_srgb = o.flags & LIMN_TEXTURE_SRGB;
    limn_texture *texture = lm_texture_allocate(
        width, height, is_srgb || format != LIMN_FORMAT_RGBA8, o.filter, o.wrap, error);
    if (!texture) return NULL;

    lm_float_mode mode = lm_flush_denormals();
    float decoded[UINT8_MAX + 1];
    for (int i = 0; is_srgb && i <= UINT8_MAX; i++) decoded[i] = decode_srgb((float)i / UINT8_MAX);
    for (int row = 0; row < height; row++) {
        const uint8_t *from = (const uint8_t *)pixels +
                              (o.flags & LIMN_TEXTURE_NO_FLIP ? row : height - 1 - row) * stride;
        size_t first = (size_t)row * (size_t)width;
        if (texture->is_float)
            copy_as_floats(texture, first, from, format, is_srgb ? decoded : NULL);
        else
            memcpy(texture->texels + first, from, 4 * (size_t)width);
    }
    lm_float_mode_restore(mode);
    lm_texture_build_mipmaps(texture);
    return texture;
}

limn_texture *limn_texture_create(const uint8_t *pixels, int width, int height, ptrdiff_t stride,
                                  limn_filter filter, limn_wrap wrap, limn_error *error) {
    limn_texture_options options = {sizeof options, filter, wrap, 0};
    return limn_texture_create_from(pixels, LIMN_FORMAT_RGBA8, width, height, stride, &options,
                                    error);
}

limn_texture *lm_texture_retain(const limn_texture *texture) {
    limn_texture *shared = (limn_texture *)texture;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void limn_texture_destroy(limn_texture *texture) {
    if (!texture || atomic_fetch_sub(&texture->references, 1) > 1) return;
    if (texture->owner)
        limn_texture_destroy(texture->owner);
    else
        lm_free_aligned(texture->texels);
    free(texture->buffer);
    free(texture->file);
    free(texture);
}
