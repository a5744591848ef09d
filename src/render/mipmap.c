// A texture's smaller levels. Each samples the one before it linearly, as OpenGL drivers do. For
// even sides that averages 2x2 texels.
#include "base/platform/denormals.h"
#include "graph/graph.h"
#include "render/texture.h"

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

static float between(float first, float second, tap t) {
    return first + (second - first) * t.weight;
}

static float byte_between(const uint32_t *row, tap x, int shift) {
    return between((float)(row[x.first] >> shift & 255), (float)(row[x.second] >> shift & 255), x);
}

static uint32_t shrink_bytes(const uint32_t *below, const uint32_t *above, tap x, tap y) {
    uint32_t texel = 0;
    for (int shift = 0; shift < 32; shift += 8)
        texel |=
            (uint32_t)(between(byte_between(below, x, shift), byte_between(above, x, shift), y) +
                       0.5f)
            << shift;
    return texel;
}

static float float_between(const uint32_t *row, tap x) {
    return between((lm_word){.u = row[x.first]}.f, (lm_word){.u = row[x.second]}.f, x);
}

static uint32_t shrink_floats(const uint32_t *below, const uint32_t *above, tap x, tap y) {
    return (lm_word){.f = between(float_between(below, x), float_between(above, x), y)}.u;
}

// A buffer shrinks in every frame, so its usual case has a loop that the compiler can vectorise.
static void shrink_row(bool is_float, const uint32_t *below, const uint32_t *above, tap y,
                       size_t from_width, size_t width, uint32_t *restrict to) {
    if (is_float && from_width == 2 * width) {
        for (size_t i = 0; i < width; i++)
            to[i] = shrink_floats(below, above, (tap){2 * i, 2 * i + 1, 0.5f}, y);
        return;
    }
    for (size_t i = 0; i < width; i++)
        to[i] = (is_float ? shrink_floats : shrink_bytes)(below, above,
                                                          tap_at(i, width, from_width), y);
}

static void shrink_plane(const limn_texture *texture, uint32_t *from) {
    for (int level = 1; level < texture->levels; level++) {
        size_t width = lm_level_side(texture->width, level),
               from_width = lm_level_side(texture->width, level - 1);
        size_t height = lm_level_side(texture->height, level),
               from_height = lm_level_side(texture->height, level - 1);
        uint32_t *to = from + from_width * from_height;
        for (size_t row = 0; row < height; row++) {
            tap y = tap_at(row, height, from_height);
            shrink_row(texture->is_float, from + y.first * from_width, from + y.second * from_width,
                       y, from_width, width, to + row * width);
        }
        from = to;
    }
}

void lm_texture_build_mipmaps(limn_texture *texture) {
    lm_float_mode mode = lm_flush_denormals();
    for (uint32_t plane = 0; plane < (texture->is_float ? LM_PLANES : 1); plane++)
        shrink_plane(texture, lm_texture_plane(texture, plane));
    lm_float_mode_restore(mode);
}
