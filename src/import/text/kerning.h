// Characters shaped by themselves and in pairs, as an engine with no shaper lays them out.
#pragma once

#include "atlas/atlas.h"
#include "import/text/font.h"

// A character that is one glyph.
typedef struct lm_letter {
    uint32_t character;
    hb_codepoint_t glyph;
    hb_position_t advance, offset;
} lm_letter;

// Leaves the glyphs in the font's buffer. The characters are in the order in which they stand on
// the screen. False when memory runs out.
bool lm_shape_without_ligatures(limn_font *font, const uint32_t *characters, unsigned count);

// Adds the kerning of each two letters to the atlas. It drops letters from the list. False when
// memory runs out.
bool lm_add_kerning(limn_atlas *atlas, limn_font *font, lm_letter *letters, size_t count);
