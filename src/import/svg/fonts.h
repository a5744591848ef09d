// From CSS's font properties to installed fonts.
#pragma once

#include "import/svg/document.h"

#include <limn/text.h>

typedef struct lm_svg_font_request {
    const char *families; // as in font-family, or NULL
    double weight, stretch;
    bool is_slanted;
} lm_svg_font_request;

// As import/svg/font_settings.h makes them.
typedef struct lm_svg_font_settings {
    const char *variations, *features;
} lm_svg_font_settings;

typedef struct lm_svg_font {
    lm_svg_font_request request;
    lm_svg_font_settings settings;
    limn_font *font;
    LM_ARRAY(const char *) warnings; // that have not been given yet
} lm_svg_font;

typedef LM_ARRAY(lm_svg_font) lm_svg_fonts;

// The font that was asked for, or else the nearest, with a warning about `element`. It belongs to
// `fonts`. NULL on failure.
limn_font *lm_svg_find_font(lm_svg *svg, lm_svg_fonts *fonts, const lm_element *element,
                            lm_svg_font_request request, lm_svg_font_settings settings);
void lm_svg_close_fonts(lm_svg_fonts *fonts);
