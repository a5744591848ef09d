// A page of text, as a path for limn and as the same glyphs' own curves for Cairo.
#pragma once

#include "measure.h"

#include <cairo.h>

typedef struct glyph_curves {
    size_t start, end; // of lettering.curves
    double x, y;
} glyph_curves;

// In ems, with the origin at the page's middle.
typedef struct lettering {
    limn_path *path;
    cairo_path_data_t *curves;
    glyph_curves *glyphs; // spaces are left out
    size_t glyph_count;
} lettering;

lettering make_lettering(int lines, int glyphs_in_a_line);
void free_lettering(lettering *page);
