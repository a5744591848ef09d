// Inheritance: an element's style from its parent's and its own declarations.
#include "import/svg/style.h"

#include "import/svg/properties.h"

#include <math.h>

lm_svg_style lm_svg_initial_style(void) {
    lm_svg_style style;
    for (size_t i = 0; i < LM_SVG_PROPERTY_COUNT; i++) style.of[i] = lm_svg_properties[i].initial;
    return style;
}

static double relative_weight(int step, double weight) {
    if (step == LM_SVG_WEIGHT_BOLDER)
        return weight < 350 ? 400 : weight < 550 ? 700 : fmax(weight, 900);
    return weight < 550 ? fmin(weight, 100) : weight < 750 ? 400 : 700;
}

// What descendants inherit has lengths in pixels, but for percentages of a viewport.
static lm_svg_value computed(const lm_svg_declaration *declaration, lm_svg_value parent,
                             const lm_svg_units *units) {
    if (declaration->inherits) return parent;
    lm_svg_value value = declaration->value;
    if (value.length.unit != LM_SVG_PERCENT)
        value.length =
            (lm_svg_length){lm_svg_pixels(value.length, units, LM_SVG_ACROSS), LM_SVG_PIXELS};
    if (declaration->property == LM_SVG_FONT_WEIGHT && value.keyword != LM_SVG_WEIGHT_AS_GIVEN)
        value.length.number = relative_weight(value.keyword, parent.length.number);
    return value;
}

void lm_svg_inherit(lm_svg_style *style, const lm_element *element, lm_svg_units *units) {
    const lm_svg_declaration *next = element->declarations;
    size_t left = element->declaration_count;
    for (size_t i = 0; i < LM_SVG_PROPERTY_COUNT; i++) {
        units->em = style->of[LM_SVG_FONT_SIZE].length.number;
        if (left && next->property == i)
            style->of[i] = computed(next++, style->of[i], units), left--;
        else if (!lm_svg_is_inherited(i))
            style->of[i] = lm_svg_properties[i].initial;
    }
}

const lm_svg_style *lm_svg_style_in_place(lm_svg *svg, lm_element *element, lm_svg_units units) {
    if (element->style) return element->style;
    const lm_svg_style *parent =
        element->parent ? lm_svg_style_in_place(svg, element->parent, units) : NULL;
    lm_svg_style *style = svg->has_failed ? NULL : lm_svg_allocate(svg, sizeof *style);
    if (!style) return NULL;
    *style = parent ? *parent : lm_svg_initial_style();
    lm_svg_inherit(style, element, &units);
    return element->style = style;
}
