// The properties that bear on a shape: their values, the cascade, and inheritance.
#pragma once

#include "import/svg/values.h"

typedef enum lm_svg_property {
    // Inherited. The font's size comes first, since other lengths may be in ems.
    LM_SVG_FONT_SIZE,
    LM_SVG_CLIP_RULE,
    LM_SVG_COLOR,
    LM_SVG_DIRECTION,
    LM_SVG_DOMINANT_BASELINE,
    LM_SVG_FILL,
    LM_SVG_FILL_OPACITY,
    LM_SVG_FILL_RULE,
    LM_SVG_FONT_FAMILY,
    LM_SVG_FONT_FEATURE_SETTINGS,
    LM_SVG_FONT_KERNING,
    LM_SVG_FONT_STRETCH,
    LM_SVG_FONT_STYLE,
    LM_SVG_FONT_VARIANT_ALTERNATES,
    LM_SVG_FONT_VARIANT_CAPS,
    LM_SVG_FONT_VARIANT_EAST_ASIAN,
    LM_SVG_FONT_VARIANT_LIGATURES,
    LM_SVG_FONT_VARIANT_NUMERIC,
    LM_SVG_FONT_VARIANT_POSITION,
    LM_SVG_FONT_VARIATION_SETTINGS,
    LM_SVG_FONT_WEIGHT,
    LM_SVG_LETTER_SPACING,
    LM_SVG_LINE_HEIGHT,
    LM_SVG_MARKER_START,
    LM_SVG_MARKER_MID,
    LM_SVG_MARKER_END,
    LM_SVG_STROKE,
    LM_SVG_STROKE_DASHARRAY,
    LM_SVG_STROKE_DASHOFFSET,
    LM_SVG_STROKE_LINECAP,
    LM_SVG_STROKE_LINEJOIN,
    LM_SVG_STROKE_MITERLIMIT,
    LM_SVG_STROKE_OPACITY,
    LM_SVG_STROKE_WIDTH,
    LM_SVG_TEXT_ANCHOR,
    LM_SVG_TEXT_TRANSFORM,
    LM_SVG_VISIBILITY,
    LM_SVG_WHITE_SPACE,
    LM_SVG_WORD_SPACING,
    LM_SVG_WRITING_MODE,
    // Not inherited.
    LM_SVG_BASELINE_SHIFT,
    LM_SVG_CLIP_PATH,
    LM_SVG_DISPLAY,
    LM_SVG_FILTER,
    LM_SVG_MASK,
    LM_SVG_OPACITY,
    LM_SVG_OVERFLOW,
    LM_SVG_STOP_COLOR,
    LM_SVG_STOP_OPACITY,
    LM_SVG_TEXT_DECORATION,
    LM_SVG_TRANSFORM,
    LM_SVG_TRANSFORM_BOX,
    LM_SVG_TRANSFORM_ORIGIN,
    LM_SVG_VECTOR_EFFECT,
    LM_SVG_PROPERTY_COUNT,
} lm_svg_property;

#define LM_SVG_FIRST_VARIANT LM_SVG_FONT_VARIANT_ALTERNATES
#define LM_SVG_LAST_VARIANT LM_SVG_FONT_VARIANT_POSITION

// The keywords of some properties. Fill rules, caps and joins are those of <limn/path.h>. For the
// rest, 0 is the initial value: displayed, visible, clipped to the viewport, and so on.
enum { LM_SVG_ANCHOR_START, LM_SVG_ANCHOR_MIDDLE, LM_SVG_ANCHOR_END };
enum { LM_SVG_KEEP_SPACES = 2, LM_SVG_KEEP_LINES, LM_SVG_KEEP_BOTH }; // and above
enum { LM_SVG_OVERFLOW_VISIBLE = 3 };                                 // and above
enum {
    LM_SVG_BASELINE_MIDDLE = 3,
    LM_SVG_BASELINE_CENTRAL,
    LM_SVG_BASELINE_HANGING,
    LM_SVG_BASELINE_MATHEMATICAL,
    LM_SVG_BASELINE_TOP,                             // in two spellings
    LM_SVG_BASELINE_BOTTOM = LM_SVG_BASELINE_TOP + 2 // and above
};
enum { LM_SVG_WRITING_VERTICAL = 5 }; // and above
enum { LM_SVG_WEIGHT_AS_GIVEN, LM_SVG_WEIGHT_BOLDER, LM_SVG_WEIGHT_LIGHTER };

enum { LM_SVG_NORMAL_WEIGHT = 400, LM_SVG_BOLD_WEIGHT = 700 };

typedef struct lm_svg_value {
    int keyword;          // or an lm_svg_paint, which with a reference is the fallback
    lm_svg_length length; // or a number
    const char *text;     // a reference or a list, or NULL for "none"
} lm_svg_value;

typedef struct lm_svg_declaration {
    lm_svg_property property;
    bool is_important, inherits;
    lm_svg_value value;
} lm_svg_declaration;

typedef LM_ARRAY(lm_svg_declaration) lm_svg_declarations;

// Adds what `name: value` declares: nothing for a property that does not bear on a shape, and
// several for a shorthand. `value` must last as long as the document.
void lm_svg_declare(lm_svg *svg, const lm_element *element, const char *name, const char *value,
                    bool is_important, lm_svg_declarations *declarations);

// Gives each element its declarations, from attributes, style sheets and `style`.
bool lm_svg_cascade(lm_svg *svg);

typedef struct lm_svg_style {
    lm_svg_value of[LM_SVG_PROPERTY_COUNT];
} lm_svg_style;

lm_svg_style lm_svg_initial_style(void);
// Turns a parent's style into that of `element`, and sets the em of `units`.
void lm_svg_inherit(lm_svg_style *style, const lm_element *element, lm_svg_units *units);
// The style that an element has where it stands in the file. NULL on failure.
const lm_svg_style *lm_svg_style_in_place(lm_svg *svg, lm_element *element, lm_svg_units units);
