// The small grammars of attributes and properties: words, lengths, angles and colours.
// Each lm_svg_scan_ function passes over leading space, and returns where it ended, or NULL.
#pragma once

#include "import/svg/document.h"

#define LM_SVG_SPACE " \t\r\n\f"

const char *lm_svg_skip_space(const char *text);
const char *lm_svg_skip_comma(const char *text); // space with at most one comma in it
// `text` may be NULL, for a scan that failed.
bool lm_svg_is_end(const char *text);

// Words match in any case of ASCII, and only whole. `words` has a space between each two.
const char *lm_svg_scan_word(const char *text, const char *word);
const char *lm_svg_scan_choice(const char *text, const char *words, int *index);
bool lm_svg_is_word(const char *text, const char *word); // false for NULL
// A name and the opening bracket after it.
const char *lm_svg_scan_call(const char *text, const char *name);

const char *lm_svg_scan_number(const char *text, double *number);
const char *lm_svg_scan_fraction(const char *text, double whole, double *number); // or percentage
const char *lm_svg_scan_angle(const char *text, double *degrees);

// Units such as "mm" become inches, and "ex" becomes ems.
typedef enum lm_svg_unit {
    LM_SVG_PIXELS,
    LM_SVG_INCHES,
    LM_SVG_EMS,
    LM_SVG_ROOT_EMS,
    LM_SVG_PERCENT,
    LM_SVG_PAGE_WIDTHS,
    LM_SVG_PAGE_HEIGHTS,
    LM_SVG_PAGE_MINIMA,
    LM_SVG_PAGE_MAXIMA,
} lm_svg_unit;

typedef struct lm_svg_length {
    double number;
    lm_svg_unit unit;
} lm_svg_length;

// What units stand for at one element, in its pixels.
typedef struct lm_svg_units {
    double inch, em, root_em;
    double width, height; // of the nearest viewport
    double page_width, page_height;
} lm_svg_units;

// What a percentage is of.
typedef enum lm_svg_axis { LM_SVG_ACROSS, LM_SVG_DOWN, LM_SVG_DIAGONAL } lm_svg_axis;

const char *lm_svg_scan_length(const char *text, lm_svg_length *length);
double lm_svg_pixels(lm_svg_length length, const lm_svg_units *units, lm_svg_axis axis);
// An attribute's length in pixels. One that is not understood gets a warning, and is `otherwise`.
double lm_svg_length_of(lm_svg *svg, const lm_element *element, const char *name,
                        const lm_svg_units *units, lm_svg_axis axis, double otherwise);
void lm_svg_warn_of_value(lm_svg *svg, const lm_element *element, const char *name,
                          const char *value);

// All that a shape needs to know of a fill, a stroke or a colour. White matters only to warnings.
typedef enum lm_svg_paint {
    LM_SVG_PAINT_NONE,
    LM_SVG_PAINT_COLOR,
    LM_SVG_PAINT_WHITE,
    LM_SVG_PAINT_CURRENT_COLOR,
    LM_SVG_PAINT_CONTEXT_FILL,
    LM_SVG_PAINT_CONTEXT_STROKE,
} lm_svg_paint;

const char *lm_svg_scan_color(const char *text, lm_svg_paint *paint);
