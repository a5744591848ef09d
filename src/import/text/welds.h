// Glyphs welded into one path, and the cache of such paths that a font keeps.
#pragma once

#include "import/text/layout.h"

// Of the glyphs and welds that a font keeps. With its index, an edge takes about 100 bytes.
enum { LM_MAX_KEPT_EDGES = 1 << 18 };

// A new path, with each glyph at its place.
limn_path *lm_weld_glyphs(const lm_placed_glyph *glyphs, size_t count, limn_error *error);

typedef struct lm_glyph_weld {
    limn_path *path; // with the first glyph at the origin
    bool has_joint;  // whether any of the glyphs touch or overlap
} lm_glyph_weld;

// The weld of at least one glyph, which the font keeps until the next lm_font_trim.
const lm_glyph_weld *lm_font_weld(limn_font *font, const lm_placed_glyph *glyphs, size_t count,
                                  limn_error *error);

// Drops all of the font's glyphs and welds if they have over LM_MAX_KEPT_EDGES edges.
void lm_font_trim(limn_font *font);
void lm_font_drop_welds(limn_font *font);
