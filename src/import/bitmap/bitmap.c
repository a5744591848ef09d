// Runs the steps from pixels to a path: ink, coverage, borders, stretches and joints.
#include "import/bitmap/bitmap.h"

#include "import/bitmap/joints.h"
#include "import/bitmap/transparency.h"

#include <stdlib.h>

static bool fail_blank(const char *path, bool is_opacity, limn_error *error) {
    return lm_fail(error, LIMN_ERROR_EMPTY, "'%s' has no shape in it: %s", path,
                   is_opacity ? "the inside is what is opaque, and all of it is transparent"
                              : "with no transparency the inside is what is dark, and nothing is "
                                "darker than the background");
}

// Chooses between opacity and darkness, and warns where the other may have been meant.
static bool choose_ink(limn_artwork *artwork, const char *path, lm_image *image, bool *is_opacity,
                       limn_error *error) {
    lm_transparency found = lm_find_transparency(image);
    *is_opacity = found == LM_TRANSPARENCY_AROUND_CARD || found == LM_TRANSPARENCY_AROUND_SHAPE;
    bool ok = true;
    if (found == LM_TRANSPARENCY_STRAY) {
        lm_flatten_on_white(image);
        ok = lm_artwork_warn(artwork,
                             "'%s' has only a few transparent pixels, so they count as white and "
                             "the inside is what is dark",
                             path);
    } else if (found == LM_TRANSPARENCY_AROUND_CARD) {
        ok =
            lm_artwork_warn(artwork,
                            "'%s' has transparency, so the inside is all that is opaque, both dark "
                            "and light; for the dark part alone, flatten the picture on white",
                            path);
    }
    return ok || lm_fail_memory(error);
}

// It frees the image's pixels as soon as it can, since they take the most memory.
static bool find_borders(const char *path, lm_image *image, bool is_opacity, lm_coverage *coverage,
                         lm_borders *borders, limn_error *error) {
    coverage->ink = lm_plane_create(image->width, image->height);
    if (!coverage->ink.memory) return lm_fail_memory(error);
    coverage->scale = lm_find_ink(image, is_opacity, &coverage->ink);
    free(image->pixels);
    image->pixels = NULL;
    coverage->scratch = lm_plane_create(image->width, image->height);
    coverage->shares = lm_plane_create(image->width, image->height);
    if (!coverage->scratch.memory || !coverage->shares.memory) return lm_fail_memory(error);
    if (!lm_find_coverage(coverage)) return fail_blank(path, coverage->scale.is_opacity, error);
    limn_status status = lm_find_borders(coverage, borders);
    if (status == LIMN_ERROR_LIMIT)
        return lm_fail(error, status,
                       "the edges in '%s' are more than %d pixels long; if it is a photo or is "
                       "dithered, blur it or make it smaller",
                       path, LM_MAX_BORDER_STEPS);
    if (status) return lm_fail_memory(error);
    if (borders->list.count) return true;
    if (!borders->speck_count) return fail_blank(path, coverage->scale.is_opacity, error);
    return lm_fail(error, LIMN_ERROR_EMPTY,
                   "'%s' has no shape in it, but only specks of less than %.0f pixels", path,
                   borders->speck_area);
}

// Filling welds the two sides of a thin part, should they cross.
static limn_path *fit_borders(const lm_borders *borders, const lm_coverage *coverage,
                              const limn_matrix *matrix, limn_error *error) {
    lm_stretches stretches = {.blur = borders->blur,
                              .tolerance = lm_border_tolerance(borders, coverage->is_noisy)};
    lm_vector size = {coverage->shares.width, coverage->shares.height};
    limn_pen *pen = limn_pen_create();
    bool ok = true;
    for (size_t i = 0; ok && i < borders->list.count; i++) {
        ok =
            lm_find_stretches(&stretches, borders, borders->list.items[i]) || lm_fail_memory(error);
        if (ok) lm_draw_stretches(&stretches, size, pen);
    }
    lm_stretches_free(&stretches);
    limn_path *path = ok ? limn_path_fill(pen, LIMN_FILL_NONZERO, matrix, error) : NULL;
    limn_pen_destroy(pen);
    return path;
}

static double pixel_size(double given_dpi, double own_dpi) {
    return LM_MM_PER_INCH / (given_dpi > 0 ? given_dpi : own_dpi > 0 ? own_dpi : LM_DEFAULT_DPI);
}

bool lm_read_bitmap(limn_artwork *artwork, const char *path, lm_image_reader *read,
                    const limn_importing *importing, limn_error *error) {
    if (importing->id)
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "'%s' is a bitmap, so it has no element or layer '%s'", path, importing->id);
    lm_image image;
    lm_coverage coverage = {0};
    lm_borders borders = {0};
    bool is_opacity;
    bool ok = lm_image_read(path, LM_USE_BITMAP, read, &image, error) &&
              choose_ink(artwork, path, &image, &is_opacity, error) &&
              find_borders(path, &image, is_opacity, &coverage, &borders, error);
    limn_matrix to_mm = {.a = pixel_size(importing->dpi, image.dpi_x),
                         .d = pixel_size(importing->dpi, image.dpi_y)};
    artwork->page =
        (limn_bounds){0, 0, (float)(image.width * to_mm.a), (float)(image.height * to_mm.d)};
    ok = ok && (artwork->path = fit_borders(&borders, &coverage, &to_mm, error));
    if (ok && borders.speck_count)
        ok = lm_artwork_warn(artwork, "'%s' has %zu speck%s of less than %.0f pixels, left out",
                             path, borders.speck_count, borders.speck_count > 1 ? "s" : "",
                             borders.speck_area) ||
             lm_fail_memory(error);
    lm_borders_free(&borders);
    free(coverage.ink.memory);
    free(coverage.scratch.memory);
    free(coverage.shares.memory);
    free(image.pixels);
    return ok;
}
