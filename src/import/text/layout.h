// Text as glyphs in their places.
#pragma once

#include "import/text/font.h"

enum { LM_MAX_TEXT_CHARACTERS = 100000 };

typedef struct lm_placed_glyph {
    lm_face *face;
    hb_codepoint_t glyph;
    double x, y; // ems
} lm_placed_glyph;

typedef struct lm_text_layout {
    LM_ARRAY(lm_placed_glyph) glyphs; // each line from left to right
    double advance;                   // of the longest line
} lm_text_layout;

// Checks its arguments, and fills in a zeroed layout. Free its glyphs whether or not this succeeds.
bool lm_lay_out_text(limn_font *font, const char *text, const limn_typesetting *typesetting,
                     lm_text_layout *layout, limn_error *error);
