// A drawing as a tree of parts, with references followed and styles resolved. The whole tree is
// built before anything is welded, so that a file past a limit is refused before that work.
#pragma once

#include "import/svg/transform.h"

#include <limn/text.h>

// Text in one font and style, which starts at the origin.
typedef struct lm_svg_run {
    limn_font *font;
    const char *text;
    double size, spacing, advance; // in pixels
} lm_svg_run;

// A shape or a run of text, and how it is painted.
typedef struct lm_svg_figure {
    const lm_element *element;
    lm_svg_units units;
    lm_svg_run run; // without a font for a shape
    lm_svg_paint fill, stroke;
    limn_fill_rule rule;
    limn_stroking stroking;
    bool is_stroke_unscaled;
} lm_svg_figure;

// All of it is in its own coordinates, which `matrix` takes to its parent's.
typedef struct lm_svg_part lm_svg_part;
struct lm_svg_part {
    limn_matrix matrix;
    const lm_svg_figure *figure; // or NULL
    lm_svg_part *first, *last, *next;
    const lm_svg_part *clip;    // or NULL
    const lm_svg_box *viewport; // that clips it, or NULL
    bool is_left_out;           // it counts only for bounding boxes
    bool is_decoration;         // it does not count for them
    bool is_measured, has_box;
    lm_svg_box box;
};

// NULL on failure.
lm_svg_part *lm_svg_new_part(lm_svg *svg, limn_matrix matrix);
// Either may be NULL. Returns `parent`.
lm_svg_part *lm_svg_append(lm_svg_part *parent, lm_svg_part *child);
// A new part around `child`, or NULL if that is.
lm_svg_part *lm_svg_wrap(lm_svg *svg, lm_svg_part *child, limn_matrix matrix);

// SVG's bounding box, which leaves out strokes, markers and clips. False if there is none.
bool lm_svg_measure(lm_svg *svg, lm_svg_part *part, lm_svg_box *box);

// The contours of a basic shape or a path. NULL on failure.
limn_pen *lm_svg_contours(lm_svg *svg, const lm_element *element, const lm_svg_units *units);

// All that `root` paints, moved by `to_page`. `page` serves to tell a background, and may be empty.
// `root` may be NULL.
limn_path *lm_svg_weld(lm_svg *svg, const lm_svg_part *root, limn_matrix to_page, limn_bounds page);
