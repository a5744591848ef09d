// Sets of glyphs and icons: in an atlas, and as the curves that they came from.
#pragma once

#include <limn/atlas.h>

#define ATLAS_EM 48
#define ATLAS_RANGE 4

typedef struct glyph_set {
    const char *font; // or NULL for icons
    size_t count;
    uint32_t *characters; // in rising order
    char **names, **path_data;
    double em; // in the units of the path data
} glyph_set;

glyph_set chinese_glyphs(void);
glyph_set latin_glyphs(void);
// Up to a few hundred, taken evenly from a folder of SVG files that each have one path in a box
// of 24.
glyph_set icons_in(const char *folder);

// On one thread, from opening the font.
limn_atlas *bake_glyph_set(const glyph_set *set);
