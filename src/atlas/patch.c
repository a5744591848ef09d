// Baking a path into a patch, and copying the texels out.
#include "atlas/patch.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#define SPECK 1e-4 // texels

void lm_patch_free(lm_patch *patch) {
    free(patch->edges.items);
    free(patch->edge_sides.items);
    free(patch->sides.items);
    free(patch->near_pairs.items);
    free(patch->near_sides.items);
    free(patch->lists.items);
    free(patch->matters.items);
    free(patch->cells.items);
    free(patch->texels.items);
}

bool lm_check_patch_format(limn_bake_format format, limn_error *error) {
    return ((unsigned)format <= LIMN_BAKE_MTSDF && format != LIMN_BAKE_PNG16 &&
            format != LIMN_BAKE_PFM) ||
           lm_fail(error, LIMN_ERROR_ARGUMENT,
                   "the format must be LIMN_BAKE_PNG8, _ALPHA, _MSDF or _MTSDF");
}

static bool leads_to(const lm_edge *before, const lm_edge *after) {
    return before->x1 == after->x0 && before->y1 == after->y0 && after->kind == LM_EDGE_BORDER;
}

// A hairline is in no channel, and counts only for the true distance.
static void place_edges(lm_patch *patch, const lm_edges *edges, lm_patch_view v) {
    for (size_t i = 0, first = 0; i < edges->count; i++) {
        const lm_edge *e = &edges->items[i];
        lm_edge placed = {(e->x0 - v.x) * v.scale,
                          (e->y0 - v.y) * v.scale,
                          (e->x1 - v.x) * v.scale,
                          (e->y1 - v.y) * v.scale,
                          e->bulge,
                          LM_EDGE_BORDER};
        patch->edges.items[i] = lm_flatten_edge(&placed, SPECK);
        patch->edge_sides.items[i] = 0;
        if (e->kind == LM_EDGE_BORDER) {
            lm_cross_cells(patch, &placed);
            if (i + 1 < edges->count && leads_to(e, e + 1) && !leads_to(e, &edges->items[first]))
                continue;
            lm_add_sides(patch, first, i + 1);
        }
        first = i + 1;
    }
    patch->edges.count = patch->lists.count = edges->count;
}

bool lm_patch_bake(lm_patch *patch, const limn_path *path, lm_patch_view view,
                   limn_bake_format format) {
    size_t area = (size_t)view.width * (size_t)view.height;
    if (!LM_RESERVE(patch->edges, path->edges.count) ||
        !LM_RESERVE(patch->lists, path->edges.count) ||
        !LM_RESERVE(patch->edge_sides, path->edges.count) ||
        !LM_RESERVE(patch->sides, path->edges.count) || !LM_RESERVE(patch->cells, area) ||
        !LM_RESERVE(patch->texels, area))
        return false;
    patch->sides.count = 0;
    patch->width = view.width;
    patch->height = view.height;
    patch->range = (float)view.range;
    memset(patch->cells.items, 0, area * sizeof(lm_cell_mask));
    place_edges(patch, &path->edges, view);
    lm_fill_cells(patch);
    if (!lm_color_edges(patch) || !lm_measure_texels(patch)) return false;
    if (lm_has_channels(format)) lm_correct_texels(patch);
    return true;
}

void lm_patch_copy(const lm_patch *patch, limn_region part, limn_bake_format format,
                   uint8_t *pixels, ptrdiff_t stride) {
    for (int row = 0; row < part.height; row++) {
        const lm_msdf_texel *from = patch->texels.items +
                                    (ptrdiff_t)(patch->height - 1 - part.y - row) * patch->width +
                                    part.x;
        for (ptrdiff_t i = 0; i < part.width; i++) {
            lm_msdf_texel t = from[i];
            if (!lm_has_channels(format))
                memset(t.values, format == LIMN_BAKE_ALPHA ? UINT8_MAX : t.values[LM_CHANNELS],
                       LM_CHANNELS);
            if (format == LIMN_BAKE_PNG8 || format == LIMN_BAKE_MSDF)
                t.values[LM_CHANNELS] = UINT8_MAX;
            memcpy(pixels + row * stride + 4 * i, &t, sizeof t);
        }
    }
}
