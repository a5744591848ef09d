// Textures, and their chains of smaller levels.
#include "render/texture.h"

#include "base/array.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static size_t side_at(int side, int level) { return side >> level ? (size_t)(side >> level) : 1; }

static size_t texels_at(int width, int height, int level) {
    return side_at(width, level) * side_at(height, level);
}

// Where the centre of a smaller level's texel falls between two texels of the larger one.
typedef struct tap {
    size_t first, second;
    float weight; // of the second
} tap;

static tap tap_at(size_t index, size_t small, size_t large) {
    double position = ((double)index + 0.5) * (double)large / (double)small - 0.5;
    size_t first = (size_t)position;
    return (tap){first, first + 1 < large ? first + 1 : first, (float)(position - (double)first)};
}

static float between(const uint32_t *row, tap x, int shift) {
    float first = (float)(row[x.first] >> shift & 255),
          second = (float)(row[x.second] >> shift & 255);
    return first + (second - first) * x.weight;
}

// Samples the level before linearly, as OpenGL drivers do. For even sides that averages 2x2 texels.
static void shrink(const limn_texture *texture, int level, const uint32_t *from, uint32_t *to) {
    size_t width = side_at(texture->width, level), from_width = side_at(texture->width, level - 1);
    size_t height = side_at(texture->height, level),
           from_height = side_at(texture->height, level - 1);
    for (size_t row = 0; row < height; row++) {
        tap y = tap_at(row, height, from_height);
        for (size_t column = 0; column < width; column++) {
            tap x = tap_at(column, width, from_width);
            uint32_t texel = 0;
            for (int shift = 0; shift < 32; shift += 8) {
                float below = between(from + y.first * from_width, x, shift);
                float above = between(from + y.second * from_width, x, shift);
                texel |= (uint32_t)(below + (above - below) * y.weight + 0.5f) << shift;
            }
            *to++ = texel;
        }
    }
}

static bool check(const uint8_t *pixels, int width, int height, ptrdiff_t stride,
                  limn_filter filter, limn_wrap wrap, limn_error *error) {
    if (!pixels || width < 1 || height < 1)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "a texture needs at least one pixel");
    if (width > LIMN_MAX_TEXTURE_SIDE || height > LIMN_MAX_TEXTURE_SIDE)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "a texture of %dx%d is past the limit of %d on a side", width, height,
                       LIMN_MAX_TEXTURE_SIDE);
    ptrdiff_t row_bytes = 4 * (ptrdiff_t)width;
    if (stride < row_bytes && stride > -row_bytes)
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "a stride of %td bytes is less than a row of %td", stride, row_bytes);
    if ((unsigned)filter > LIMN_FILTER_MIPMAP || (unsigned)wrap > LIMN_WRAP_MIRROR)
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "a texture's filter or wrap is not one that limn knows");
    return true;
}

limn_texture *limn_texture_create(const uint8_t *pixels, int width, int height, ptrdiff_t stride,
                                  limn_filter filter, limn_wrap wrap, limn_error *error) {
    if (!check(pixels, width, height, stride, filter, wrap, error)) return NULL;
    int levels = 1;
    size_t count = texels_at(width, height, 0);
    while (filter == LIMN_FILTER_MIPMAP && (width | height) >> levels)
        count += texels_at(width, height, levels++);

    limn_texture *texture = malloc(sizeof *texture + count * sizeof(uint32_t));
    if (!texture) {
        lm_fail_memory(error);
        return NULL;
    }
    *texture = (limn_texture){1, width, height, levels, filter, wrap, count};
    uint32_t *texels = texture->texels;
    for (int row = 0; row < height; row++)
        memcpy(texels + (ptrdiff_t)row * width, pixels + (height - 1 - row) * stride,
               4 * (size_t)width);
    for (int level = 1; level < levels; level++) {
        uint32_t *next = texels + texels_at(width, height, level - 1);
        shrink(texture, level, texels, next);
        texels = next;
    }
    return texture;
}

static int find_word(const char *word, size_t length, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strlen(words[i]) == length && !strncasecmp(word, words[i], length)) return (int)i;
    return -1;
}

size_t lm_split_sampling(const char *text, limn_filter *filter, limn_wrap *wrap) {
    static const char *const filters[] = {[LIMN_FILTER_LINEAR] = "linear",
                                          [LIMN_FILTER_NEAREST] = "nearest",
                                          [LIMN_FILTER_MIPMAP] = "mipmap"};
    static const char *const wraps[] = {
        [LIMN_WRAP_REPEAT] = "repeat", [LIMN_WRAP_CLAMP] = "clamp", [LIMN_WRAP_MIRROR] = "mirror"};
    *filter = LIMN_FILTER_LINEAR;
    *wrap = LIMN_WRAP_REPEAT;
    const char *end = text + strlen(text);
    for (const char *comma; (comma = memrchr(text, ',', (size_t)(end - text))); end = comma) {
        const char *word = comma + 1 + strspn(comma + 1, " ");
        int as_filter = find_word(word, (size_t)(end - word), filters, LM_COUNT(filters));
        int as_wrap = find_word(word, (size_t)(end - word), wraps, LM_COUNT(wraps));
        if (as_filter < 0 && as_wrap < 0) break;
        if (as_filter >= 0) *filter = (limn_filter)as_filter;
        if (as_wrap >= 0) *wrap = (limn_wrap)as_wrap;
    }
    return (size_t)(end - text);
}

limn_texture *lm_texture_retain(const limn_texture *texture) {
    limn_texture *shared = (limn_texture *)texture;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void limn_texture_destroy(limn_texture *texture) {
    if (texture && atomic_fetch_sub(&texture->references, 1) == 1) free(texture);
}
