// From CSS's font variations, variants and features to the properties of a Fontconfig pattern.
#pragma once

#include "import/svg/style.h"

// Each returns a list such as "wght=650,slnt=-5" or "smcp,liga=0", which may be empty and lasts as
// long as the document. What is not understood is left out, with a warning about `element`.
const char *lm_svg_font_variations(lm_svg *svg, const lm_element *element,
                                   const lm_svg_style *style);
const char *lm_svg_font_features(lm_svg *svg, const lm_element *element, const lm_svg_style *style);
