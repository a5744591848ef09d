// Baking a true distance into a PNG or a PFM, band by band.
#include "atlas/bake_pixels.h"
#include "base/error.h"
#include "format/outline_files.h"
#include "format/png_writer.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct bake {
    lm_baker baker;
    lm_output_file *file;
    int width, height;
    float *band;
    lm_patch patch;     // for a format of four channels
    lm_png_writer *png; // NULL for a PFM
} bake;

static bool write_header(bake *b, limn_error *error) {
    if (b->baker.options.format != LIMN_BAKE_PFM) {
        limn_bake_format format = b->baker.options.format;
        lm_png_layout layout = format == LIMN_BAKE_PNG8    ? LM_PNG_GREY8
                               : format == LIMN_BAKE_PNG16 ? LM_PNG_GREY16
                                                           : LM_PNG_RGBA8;
        b->png = lm_png_writer_create(b->file, b->width, b->height, layout, b->baker.pool, error);
        return b->png != NULL;
    }
    // The sign of a PFM's scale gives its byte order.
    char header[32];
    int length = snprintf(header, sizeof header, "Pf\n%d %d\n%s\n", b->width, b->height,
                          __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "-1.0" : "1.0");
    return lm_output_write(b->file, header, (size_t)length, error);
}

// A PFM starts with the bottom row.
static bool write_pfm_rows(void *context, int done, int count, limn_error *error) {
    bake *b = context;
    ptrdiff_t row_bytes = b->width * (ptrdiff_t)sizeof(float);
    lm_bake_rows(&b->baker, b->height - done - count, count,
                 b->band + (ptrdiff_t)(count - 1) * b->width, -row_bytes);
    return lm_output_write(b->file, b->band, (size_t)(count * row_bytes), error);
}

// The grey levels are narrower than the floats, and overwrite those that have been read.
static bool write_png_rows(void *context, int done, int count, limn_error *error) {
    bake *b = context;
    lm_bake_rows(&b->baker, done, count, b->band, b->width * (ptrdiff_t)sizeof(float));
    bool is_deep = b->baker.options.format == LIMN_BAKE_PNG16;
    double white = is_deep ? UINT16_MAX : UINT8_MAX,
           range = b->baker.options.range * b->baker.viewport.pixel;
    uint8_t *to = (uint8_t *)b->band;
    for (size_t i = 0; i < (size_t)count * (size_t)b->width; i++) {
        double share = 0.5 - b->band[i] / range;
        unsigned level = (unsigned)((share > 1 ? 1 : share > 0 ? share : 0) * white + 0.5);
        if (is_deep) *to++ = (uint8_t)(level >> 8);
        *to++ = (uint8_t)level;
    }
    return lm_png_write_rows(b->png, (const uint8_t *)b->band, count, error);
}

static bool write_patch_rows(void *context, int done, int count, limn_error *error) {
    bake *b = context;
    lm_copy_band(&b->baker, &b->patch, done, count, (uint8_t *)b->band, 4 * (ptrdiff_t)b->width);
    return lm_png_write_rows(b->png, (const uint8_t *)b->band, count, error);
}

static bool write_bands(bake *b, limn_error *error) {
    b->width = b->baker.frame.region.width;
    b->height = b->baker.frame.region.height;
    b->band = malloc((size_t)b->baker.band_rows * (size_t)b->width * sizeof *b->band);
    if (!b->band) return lm_fail_memory(error);
    if (b->baker.options.format >= LIMN_BAKE_ALPHA)
        return lm_bake_patch(&b->baker, &b->patch, error) && write_header(b, error) &&
               lm_baker_run(&b->baker, write_patch_rows, b, error);
    return write_header(b, error) &&
           lm_baker_run(&b->baker, b->png ? write_png_rows : write_pfm_rows, b, error);
}

bool lm_write_bake(const limn_outline *outline, const limn_frame *frame, const limn_baking *baking,
                   lm_output_file *file, limn_error *error) {
    bake b = {.file = file};
    bool ok = lm_baker_init(&b.baker, outline, frame, baking, error) && write_bands(&b, error);
    lm_png_writer_destroy(b.png);
    free(b.band);
    lm_patch_free(&b.patch);
    lm_baker_free(&b.baker);
    return ok;
}

bool limn_outline_save_bake(const limn_outline *outline, const limn_frame *frame,
                            const limn_baking *baking, const char *path, limn_error *error) {
    lm_output_file file;
    bool ok =
        lm_output_open(&file, path, error) && lm_write_bake(outline, frame, baking, &file, error);
    return lm_output_finish(&file, ok, error);
}
