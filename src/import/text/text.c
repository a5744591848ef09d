// Text as one path: each glyph is moved to its place, and those that touch are welded.
#include "base/error.h"
#include "import/text/layout.h"
#include "path/path.h"

#include <stdlib.h>

// Before any glyph is copied, so that too much text is refused in little memory.
static bool check_size(const lm_text_layout *layout, limn_error *error) {
    size_t edge_count = 0;
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        const lm_placed_glyph *placed = &layout->glyphs.items[i];
        const limn_path *glyph = lm_face_glyph(placed->face, placed->glyph, error);
        if (!glyph) return false;
        edge_count += glyph->edges.count;
        if (edge_count > LM_MAX_EDGES)
            return lm_fail(error, LIMN_ERROR_LIMIT, "the text has over %d lines and arcs",
                           LM_MAX_EDGES);
    }
    return true;
}

static limn_path *weld(const lm_text_layout *layout, limn_error *error) {
    limn_path **paths = calloc(layout->glyphs.count + 1, sizeof(limn_path *));
    if (!paths) return lm_fail_memory(error), NULL;
    size_t count = 0;
    for (; count < layout->glyphs.count; count++) {
        const lm_placed_glyph *placed = &layout->glyphs.items[count];
        limn_matrix move = {1, 0, 0, 1, placed->x, placed->y};
        paths[count] = limn_path_transform(placed->face->glyphs[placed->glyph], &move, error);
        if (!paths[count]) break;
    }
    limn_path *whole = count == layout->glyphs.count
                           ? limn_path_union((const limn_path *const *)paths, count, error)
                           : NULL;
    for (size_t i = 0; i < count; i++) limn_path_destroy(paths[i]);
    free(paths);
    return whole;
}

limn_path *limn_text_path(limn_font *font, const char *text, const limn_typesetting *typesetting,
                          limn_error *error) {
    lm_text_layout layout = {0};
    limn_path *path = NULL;
    if (lm_lay_out_text(font, text, typesetting, &layout, error) && check_size(&layout, error))
        path = weld(&layout, error);
    free(layout.glyphs.items);
    return path;
}

bool limn_text_advance(limn_font *font, const char *text, const limn_typesetting *typesetting,
                       double *advance, limn_error *error) {
    if (!advance) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the place for the advance is NULL");
    lm_text_layout layout = {0};
    bool ok = lm_lay_out_text(font, text, typesetting, &layout, error);
    *advance = ok ? layout.advance : 0;
    free(layout.glyphs.items);
    return ok;
}
