// An outline's whole frame as one patch.
#include "atlas/bake_pixels.h"

#include "base/error.h"
#include "base/platform/denormals.h"
#include "outline/outline.h"

bool lm_bake_patch(const lm_baker *baker, lm_patch *patch, limn_error *error) {
    const limn_frame *frame = &baker->frame;
    if (!lm_check_patch_format(baker->options.format, error)) return false;
    if (frame->width > LIMN_MAX_ATLAS_SIDE || frame->height > LIMN_MAX_ATLAS_SIDE)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "a texture of %dx%d in this format is past the limit of %d on a side",
                       frame->width, frame->height, LIMN_MAX_ATLAS_SIDE);
    const limn_path *path = lm_outline_path(baker->outline, error);
    if (!path) return false;
    lm_viewport v = baker->viewport;
    lm_patch_view view = {lm_viewport_x(v, 0), lm_viewport_y(v, frame->height - 1),
                          1 / v.pixel,         frame->width,
                          frame->height,       baker->options.range};
    lm_float_mode mode = lm_flush_denormals();
    bool ok = lm_patch_bake(patch, path, view, baker->options.format);
    lm_float_mode_restore(mode);
    return ok || lm_fail_memory(error);
}

typedef struct pixel_job {
    lm_baker baker;
    lm_patch patch;
    uint8_t *pixels;
    ptrdiff_t stride;
} pixel_job;

void lm_copy_band(const lm_baker *baker, const lm_patch *patch, int first, int count,
                  uint8_t *pixels, ptrdiff_t stride) {
    limn_region r = baker->frame.region;
    lm_patch_copy(patch, (limn_region){r.x, r.y + first, r.width, count}, baker->options.format,
                  pixels, stride);
}

static bool fill_band(void *context, int done, int count, limn_error *error) {
    (void)error;
    const pixel_job *b = context;
    lm_copy_band(&b->baker, &b->patch, done, count, b->pixels + done * b->stride, b->stride);
    return true;
}

bool limn_outline_bake_pixels(const limn_outline *outline, const limn_frame *frame,
                              const limn_baking *baking, uint8_t *pixels, ptrdiff_t stride,
                              limn_error *error) {
    pixel_job b = {.pixels = pixels, .stride = stride};
    bool ok = lm_baker_init(&b.baker, outline, frame, baking, error) &&
              lm_baker_check_rows(&b.baker, pixels, stride, error) &&
              lm_bake_patch(&b.baker, &b.patch, error) &&
              lm_baker_run(&b.baker, fill_band, &b, error);
    lm_patch_free(&b.patch);
    lm_baker_free(&b.baker);
    return ok;
}
