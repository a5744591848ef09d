// From CSS's font properties to installed fonts.
#pragma once

#include "import/svg/document.h"

#include <limn/text.h>

typedef struct lm_svg_font_request {
    const char *families; // as in font-family, or NULL
    double weight, stretch;
    bool is_slanted;
} lm_svg_font_request;

typedef struct lm_svg_font {
    lm_svg_font_request request;
    limn_font *font;
    const char *warning; // or NULL if it is what was asked for
} lm_svg_font;

typedef LM_ARRAY(lm_svg_font) lm_svg_fonts;

// The font that was asked for, or else the nearest, with a warning about `element`. It belongs to
// `fonts`. NULL on failure.
limn_font *lm_svg_find_font(lm_svg *svg, lm_svg_fonts *fonts, const lm_element *element,
                            lm_svg_font_request request);
void lm_svg_close_fonts(lm_svg_fonts *fonts);
