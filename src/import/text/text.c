// Text as one path, and its width.
#include "base/error.h"
#include "import/text/welds.h"

#include <stdlib.h>

limn_path *limn_text_path(limn_font *font, const char *text, const limn_typesetting *typesetting,
                          limn_error *error) {
    lm_text_layout layout = {0};
    limn_path *path = NULL;
    if (font) lm_font_trim(font);
    if (lm_lay_out_text(font, text, typesetting, &layout, error))
        path = lm_weld_glyphs(layout.glyphs.items, layout.glyphs.count, error);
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
