// A document's CSS as rules and declarations.
#pragma once

#include "import/svg/selector.h"
#include "import/svg/style.h"

typedef struct lm_css_rule {
    lm_selector selector;
    size_t first, count; // of the declarations
} lm_css_rule;

// Set `svg` and zero the rest. Free the items of both arrays when done.
typedef struct lm_css {
    lm_svg *svg;
    LM_ARRAY(lm_css_rule) rules;
    lm_svg_declarations declarations; // in the file's order
} lm_css;

// Adds the rules of a <style>, and their declarations.
void lm_css_read_style_element(lm_css *css, const lm_element *element);
// Adds declarations that belong to no rule.
void lm_css_read_style_attribute(lm_css *css, const lm_element *element, const char *style);
