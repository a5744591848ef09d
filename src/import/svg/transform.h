// From one element's coordinates to its parent's: transform lists, origins and view boxes.
#pragma once

#include "import/svg/values.h"

typedef struct lm_svg_box {
    double x, y, width, height;
} lm_svg_box;

#define LM_SVG_IDENTITY ((limn_matrix){1, 0, 0, 1, 0, 0})

static inline limn_matrix lm_svg_translation(double x, double y) {
    return (limn_matrix){1, 0, 0, 1, x, y};
}

static inline limn_matrix lm_svg_scaling(double x, double y) {
    return (limn_matrix){x, 0, 0, y, 0, 0};
}

limn_matrix lm_svg_rotation(double degrees);
limn_matrix lm_svg_product(limn_matrix outer, limn_matrix inner);
lm_svg_box lm_svg_box_around(lm_svg_box box, limn_matrix matrix);

// Percentages are of the width and height in `units`. Both are false for text with a mistake.
bool lm_svg_read_transform(const char *text, const lm_svg_units *units, limn_matrix *matrix);
bool lm_svg_read_origin(const char *text, const lm_svg_units *units, double *x, double *y);

// False if the element has no viewBox that can be used.
bool lm_svg_view_box(lm_svg *svg, const lm_element *element, lm_svg_box *box);
// Fits a view box into a viewport as the element's preserveAspectRatio says.
limn_matrix lm_svg_fit(const lm_element *element, lm_svg_box view, lm_svg_box port);
