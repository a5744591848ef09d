// Between planes of colours and the formats that have a byte for each channel.
#pragma once

#include "eval/kernel/lanes.h"

typedef uint8_t vector_bytes __attribute__((vector_size(WIDTH)));

// A vector of pixels, as words with alpha in the top byte. There may be fewer than WIDTH.
INLINE vf load_pixels(const char *from, int count, limn_format format) {
    uint32_t words[WIDTH];
    if (format != LIMN_FORMAT_A8 && count >= WIDTH) return load(from);
    for (ptrdiff_t i = 0; i < WIDTH; i++) {
        ptrdiff_t at = i < count ? i : 0;
        if (format == LIMN_FORMAT_A8)
            words[i] = (uint32_t)(uint8_t)from[at] << 24;
        else
            memcpy(&words[i], from + 4 * at, 4);
    }
    return load(words);
}

INLINE void store_pixels(char *to, vf words, int count, limn_format format) {
    vector_bytes alphas = __builtin_convertvector((vu)words >> 24, vector_bytes);
    if (format != LIMN_FORMAT_A8 && count >= WIDTH)
        store(to, words);
    else if (format != LIMN_FORMAT_A8)
        memcpy(to, &(vf[]){words}, 4 * (size_t)count);
    else
        memcpy(to, &alphas, count < WIDTH ? (size_t)count : WIDTH);
}

// The colours are in the order of their bytes.
INLINE void unpack_vector(vf words, bool is_premultiplied, vf color[4]) {
    UNROLLED for (int i = 0; i < 4; i++) color[i] = from_int((vf)((vu)words >> 8 * i & 255));
    vf scale = splat(1.0f / 255);
    if (is_premultiplied && any(~equal(color[3], splat(255.0f))))
        scale = pick(equal(color[3], splat(0.0f)), splat(0.0f), splat(1.0f) / color[3]);
    UNROLLED for (int i = 0; i < 4; i++) color[i] *= i < 3 ? scale : splat(1.0f / 255);
}

INLINE vf pack_vector(const vf color[4], bool is_premultiplied, bool is_opaque) {
    vu words = is_opaque ? (vu)splat_bits(0xff000000u) : (vu)point_to_byte(color[3]) << 24;
    UNROLLED for (int i = 0; i < 3; i++) words |=
        (vu)point_to_byte(is_premultiplied ? saturate(color[i]) * saturate(color[3]) : color[i])
        << 8 * i;
    return (vf)words;
}

INLINE void list_planes(const lm_colors *c, limn_format format, float *planes[4]) {
    UNROLLED for (int i = 0; i < 4; i++) planes[i] =
        c->first + c->plane * (lm_has_blue_first(format) && i < 3 ? 2 - i : i);
}

// The format is RGBA8 for all those that differ from it only in their order.
INLINE void pack_all(lm_colors c, float *const planes[4], lm_target pixels, limn_format format,
                     bool keeps, bool is_opaque) {
    bool is_premultiplied = lm_is_premultiplied(format);
    for (ptrdiff_t row = 0; row < c.rows; row++) {
        for (int x = 0; x < c.width; x += WIDTH) {
            char *to =
                (char *)pixels.words + row * pixels.stride + (format == LIMN_FORMAT_A8 ? x : 4 * x);
            vf color[4];
            UNROLLED for (int i = 0; i < 4; i++) color[i] = load(planes[i] + row * c.row + x);
            vf words = pack_vector(color, is_premultiplied, is_opaque);
            if (keeps && is_premultiplied) {
                vf before = load_pixels(to, c.width - x, format);
                unpack_vector(before, true, color);
                words = pick(int_equal(words, pack_vector(color, true, false)), before, words);
            }
            store_pixels(to, words, c.width - x, format);
        }
    }
}

static void pack(const lm_colors *c, lm_target pixels, limn_format format, bool keeps) {
    float *planes[4];
    list_planes(c, format, planes);
    if (c->is_opaque && format != LIMN_FORMAT_A8)
        pack_all(*c, planes, pixels, LIMN_FORMAT_RGBA8, false, true);
    else
        pack_all(*c, planes, pixels, format, keeps, false);
}

static bool unpack(const lm_colors *c, lm_target pixels, limn_format format) {
    float *planes[4];
    list_planes(c, format, planes);
    vf all = splat_int(-1);
    for (ptrdiff_t row = 0; row < c->rows; row++) {
        for (int x = 0; x < c->width; x += WIDTH) {
            const char *from =
                (char *)pixels.words + row * pixels.stride + (format == LIMN_FORMAT_A8 ? x : 4 * x);
            vf words = load_pixels(from, c->width - x, format), color[4];
            all = bit_and(all, words);
            unpack_vector(words, lm_is_premultiplied(format), color);
            UNROLLED for (int i = 0; i < 4; i++) store(planes[i] + row * c->row + x, color[i]);
        }
    }
    return !any(~int_equal((vf)((vu)all >> 24), splat_int(255)));
}
