// Encoding a texture again, in the smallest form that a browser turns back into the same texels.
#include "export/picture_data.h"

#include "export/base64.h"
#include "export/jpeg_copy.h"
#include "format/png_writer.h"
#include "graph/graph.h"
#include "render/texture.h"
#include "spirv/spirv.h"

#include <zlib.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static size_t area_of(const limn_texture *texture) {
    return (size_t)texture->width * (size_t)texture->height;
}

static json_t *describe(const limn_texture *texture, const char *format, uint64_t flags,
                        const void *bytes, size_t count) {
    return json_pack("{ss si si sb sb so}", "format", format, "width", texture->width, "height",
                     texture->height, "isSrgb", (flags & LIMN_TEXTURE_SRGB) != 0, "flips",
                     !(flags & LIMN_TEXTURE_NO_FLIP), "data", lm_base64_json(bytes, count));
}

// ---- Bytes ----

static bool write_png(const limn_texture *texture, const uint32_t *texels, lm_output_file *file) {
    limn_error error;
    lm_png_writer *writer =
        lm_png_writer_create(file, texture->width, texture->height, LM_PNG_RGBA8, NULL, &error);
    bool ok = writer != NULL;
    for (size_t row = (size_t)texture->height; ok && row--;)
        ok = lm_png_write_rows(writer, (const uint8_t *)(texels + row * (size_t)texture->width), 1,
                               &error);
    lm_png_writer_destroy(writer);
    return ok;
}

static json_t *describe_png(const limn_texture *texture, const uint32_t *texels, uint64_t flags) {
    lm_output_file file = {.path = "a texture", .descriptor = memfd_create("png", MFD_CLOEXEC)};
    if (file.descriptor < 0) return NULL;
    json_t *described = NULL;
    if (write_png(texture, texels, &file)) {
        size_t count = (size_t)lseek(file.descriptor, 0, SEEK_END);
        void *bytes = mmap(NULL, count, PROT_READ, MAP_PRIVATE, file.descriptor, 0);
        if (bytes != MAP_FAILED) {
            described = describe(texture, "png", flags, bytes, count);
            (void)munmap(bytes, count);
        }
    }
    (void)close(file.descriptor);
    return described;
}

static int compare_words(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

// The bytes that decode from sRGB to a texture's floats, from malloc, or NULL if there are none.
static uint32_t *find_srgb_bytes(const limn_texture *texture) {
    uint8_t ramp[UINT8_MAX + 1][LM_PLANES];
    for (int i = 0; i <= UINT8_MAX; i++) memset(ramp[i], i, LM_PLANES);
    limn_texture_options options = {sizeof options, .flags = LIMN_TEXTURE_SRGB};
    limn_texture *decoded = limn_texture_create_from(ramp, LIMN_FORMAT_RGBA8, LM_COUNT(ramp), 1,
                                                     sizeof ramp, &options, NULL);
    uint32_t *bytes = decoded ? calloc(area_of(texture), sizeof *bytes) : NULL;
    for (uint32_t plane = 0; bytes && plane < LM_PLANES; plane++) {
        const uint32_t *known = lm_texture_plane(decoded, plane);
        for (size_t i = 0; bytes && i < area_of(texture); i++) {
            const uint32_t *found = bsearch(lm_texture_plane(texture, plane) + i, known,
                                            LM_COUNT(ramp), sizeof *known, compare_words);
            if (found)
                bytes[i] |= (uint32_t)(found - known) << 8 * plane;
            else
                free(bytes), bytes = NULL;
        }
    }
    limn_texture_destroy(decoded);
    return bytes;
}

// ---- Deep colour ----

static uint32_t to_short(uint32_t word) {
    return (uint32_t)(fminf(fmaxf((lm_word){.u = word}.f, 0), 1) * UINT16_MAX + 0.5f);
}

static bool holds_shorts(const limn_texture *texture) {
    for (uint32_t plane = 0; plane < LM_PLANES; plane++)
        for (size_t i = 0; i < area_of(texture); i++) {
            uint32_t word = lm_texture_plane(texture, plane)[i];
            if (lm_float_word((float)to_short(word) / UINT16_MAX).u != word) return false;
        }
    return true;
}

// Each number becomes its difference from the one before, and their bytes are sorted by place, as
// in OpenEXR's ZIP compression. Green and blue count from red, so that grey is small.
static void shuffle(const limn_texture *texture, size_t depth, uint8_t *bytes) {
    size_t area = area_of(texture);
    for (uint32_t plane = 0; plane < LM_PLANES; plane++, bytes += depth * area) {
        uint32_t before = 0;
        for (size_t i = 0; i < area; i++) {
            uint32_t own = lm_texture_plane(texture, plane)[i];
            uint32_t red = plane == 1 || plane == 2 ? texture->texels[i] : 0;
            uint32_t number = depth == 2 ? to_short(own) - to_short(red) : own - red;
            for (size_t place = 0; place < depth; place++)
                bytes[place * area + i] = (uint8_t)((number - before) >> 8 * place);
            before = number;
        }
    }
}

static json_t *describe_deep(const limn_texture *texture) {
    size_t depth = holds_shorts(texture) ? 2 : 4, size = LM_PLANES * depth * area_of(texture);
    uLongf count = compressBound(size);
    uint8_t *plain = malloc(size), *packed = malloc(count);
    json_t *described = NULL;
    if (plain && packed) {
        shuffle(texture, depth, plain);
        if (compress2(packed, &count, plain, size, Z_BEST_SPEED) == Z_OK)
            described = describe(texture, depth == 2 ? "shorts" : "floats", 0, packed, count);
    }
    free(plain);
    free(packed);
    return described;
}

json_t *lm_describe_picture(const limn_texture *texture) {
    texture = lm_texture_owner(texture);
    size_t count = 0;
    uint8_t *jpeg = texture->file ? lm_copy_jpeg(texture->file, &count) : NULL;
    uint32_t *bytes = !jpeg && texture->is_float ? find_srgb_bytes(texture) : NULL;
    json_t *described = jpeg                ? describe(texture, "jpeg", texture->flags, jpeg, count)
                        : bytes             ? describe_png(texture, bytes, LIMN_TEXTURE_SRGB)
                        : texture->is_float ? describe_deep(texture)
                                            : describe_png(texture, texture->texels, 0);
    free(jpeg);
    free(bytes);
    return described;
}
