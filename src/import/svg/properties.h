// Each property's name, grammar and initial value.
#pragma once

#include "import/svg/style.h"

// Where a property's value is read to.
typedef struct lm_svg_reading {
    lm_svg *svg;
    const char *words; // of the property's row
    lm_svg_value *value;
} lm_svg_reading;

typedef struct lm_svg_property_row {
    const char *name;
    const char *(*read)(lm_svg_reading reading, const char *text);
    const char *words; // its keywords, with a space between each two; or NULL
    lm_svg_value initial;
} lm_svg_property_row;

extern const lm_svg_property_row lm_svg_properties[LM_SVG_PROPERTY_COUNT];

static inline bool lm_svg_is_inherited(size_t property) { return property < LM_SVG_BASELINE_SHIFT; }

// Returns where the value ended, or NULL if it is not understood.
const char *lm_svg_scan_value(lm_svg *svg, lm_svg_property property, const char *text,
                              lm_svg_value *value);
