// Warnings for a file that relies on its colours, which are lost when all of its paint is welded.
#pragma once

#include "import/svg/values.h"

// The white elements so far, or the others: the box around them all, and the one with the largest
// box.
typedef struct lm_svg_tone {
    limn_bounds all, largest;
    const lm_element *element;
} lm_svg_tone;

// Set `page`, which may be empty, and zero the rest.
typedef struct lm_svg_colors {
    limn_bounds page;
    lm_svg_tone white, color;
    const lm_element *first, *background, *lost_white;
    bool has_more; // elements than the first
} lm_svg_colors;

// Call this for each fill and stroke, in the order of painting.
void lm_svg_note_paint(lm_svg_colors *colors, const limn_path *path, const lm_element *element,
                       lm_svg_paint paint, bool is_fill);
void lm_svg_warn_of_colors(lm_svg *svg, const lm_svg_colors *colors);
