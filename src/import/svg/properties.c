// The table of properties, and how each one's value is read.
#include "import/svg/properties.h"

#include "import/svg/transform.h"

#include <string.h>

enum { MEDIUM_FONT = 16 };
enum { MAX_SETTINGS = 256 }; // bytes, since each span of text reads them again

// ---- Values. Each function returns where the value ended, or NULL -------------------------------

static const char *keyword(lm_svg_reading r, const char *text) {
    return lm_svg_scan_choice(text, r.words, &r.value->keyword);
}

// 1 for the row's words, and 0 for anything else.
static const char *flag(lm_svg_reading r, const char *text) {
    int index;
    r.value->keyword = lm_svg_scan_choice(text, r.words, &index) != NULL;
    return strchr(text, 0);
}

static const char *any_text(lm_svg_reading r, const char *text) {
    r.value->text = lm_svg_is_word(text, "none") ? NULL : text;
    return strchr(text, 0);
}

static const char *fraction(lm_svg_reading r, const char *text) {
    return lm_svg_scan_fraction(text, 1, &r.value->length.number);
}

static const char *miter_limit(lm_svg_reading r, const char *text) {
    text = lm_svg_scan_number(text, &r.value->length.number);
    return text && r.value->length.number >= 1 ? text : NULL;
}

// The row's words stand for 0.
static const char *length(lm_svg_reading r, const char *text) {
    const char *end = r.words ? keyword(r, text) : NULL;
    return end ? end : lm_svg_scan_length(text, &r.value->length);
}

static const char *size(lm_svg_reading r, const char *text) {
    text = length(r, text);
    return text && r.value->length.number >= 0 ? text : NULL;
}

static const char *dashes(lm_svg_reading r, const char *text) {
    if (lm_svg_is_word(text, "none")) return strchr(text, 0);
    r.value->text = text;
    while (*text && (text = size(r, text))) text = lm_svg_skip_comma(text);
    return text;
}

static const char *reference(lm_svg_reading r, const char *text) {
    const char *end = lm_svg_scan_word(text, "none");
    if (end || !(text = lm_svg_scan_call(text, "url"))) return end;
    text = lm_svg_skip_space(text);
    bool is_quoted = *text == '"' || *text == '\'';
    const char *start = text + is_quoted;
    end = is_quoted ? strchr(start, *text) : start + strcspn(start, ")" LM_SVG_SPACE);
    if (!end || *(text = lm_svg_skip_space(end + is_quoted)) != ')') return NULL;
    r.value->text = lm_svg_copy(r.svg, start, (size_t)(end - start));
    return text + 1;
}

static const char *color(lm_svg_reading r, const char *text) {
    lm_svg_paint found = LM_SVG_PAINT_NONE;
    if (!(text = lm_svg_scan_color(text, &found))) return NULL;
    r.value->keyword = (int)found;
    int index; // Inkscape and CorelDRAW follow a colour with its inks for print
    return lm_svg_scan_choice(text, "icc-color device-cmyk", &index) ? strchr(text, 0) : text;
}

static const char *paint(lm_svg_reading r, const char *text) {
    int index;
    const char *end = lm_svg_scan_choice(text, "context-fill context-stroke", &index);
    if (end) {
        r.value->keyword = index ? LM_SVG_PAINT_CONTEXT_STROKE : LM_SVG_PAINT_CONTEXT_FILL;
        return end;
    }
    if (!(end = reference(r, text))) return color(r, text);
    if (!r.value->text || lm_svg_is_end(end)) return end;
    return lm_svg_is_word(end, "none") ? strchr(end, 0) : color(r, end);
}

static const char *transform(lm_svg_reading r, const char *text) {
    limn_matrix matrix;
    return lm_svg_read_transform(text, &(lm_svg_units){0}, &matrix) ? any_text(r, text) : NULL;
}

static const char *origin(lm_svg_reading r, const char *text) {
    double x, y;
    return lm_svg_read_origin(text, &(lm_svg_units){0}, &x, &y) ? any_text(r, text) : NULL;
}

static void percent_to_ems(lm_svg_length *found) {
    if (found->unit == LM_SVG_PERCENT) *found = (lm_svg_length){found->number / 100, LM_SVG_EMS};
}

static const char *font_size(lm_svg_reading r, const char *text) {
    static const double pixels[] = {9, 10, 13, MEDIUM_FONT, 18, 24, 32};
    int index;
    lm_svg_length *found = &r.value->length;
    const char *end;
    if ((end = lm_svg_scan_choice(text, "xx-small x-small small medium large x-large xx-large",
                                  &index)))
        *found = (lm_svg_length){pixels[index], LM_SVG_PIXELS};
    else if ((end = lm_svg_scan_choice(text, "smaller larger", &index)))
        *found = (lm_svg_length){index ? 1.2 : 1 / 1.2, LM_SVG_EMS};
    else
        end = size(r, text);
    percent_to_ems(found);
    return end;
}

static const char *font_weight(lm_svg_reading r, const char *text) {
    int index;
    double *weight = &r.value->length.number;
    const char *end = lm_svg_scan_choice(text, "normal bolder lighter bold", &index);
    if (end) {
        r.value->keyword = index % 3;
        *weight = index ? LM_SVG_BOLD_WEIGHT : LM_SVG_NORMAL_WEIGHT;
        return end;
    }
    end = lm_svg_scan_number(text, weight);
    return end && *weight >= 1 && *weight <= 1000 ? end : NULL;
}

static const char *font_stretch(lm_svg_reading r, const char *text) {
    static const double widths[] = {100, 50, 62.5, 75, 87.5, 112.5, 125, 150, 200};
    const char *end = keyword(r, text);
    if (!end) return lm_svg_scan_fraction(text, 100, &r.value->length.number);
    r.value->length.number = widths[r.value->keyword];
    return end;
}

static const char *font_settings(lm_svg_reading r, const char *text) {
    r.value->text = lm_svg_is_word(text, "normal") ? NULL : text;
    return strlen(text) <= MAX_SETTINGS ? strchr(text, 0) : NULL;
}

// The keyword is 1 for a plain number, which each descendant multiplies by its own font size.
static const char *line_height(lm_svg_reading r, const char *text) {
    double number;
    const char *end = size(r, text);
    r.value->keyword = lm_svg_is_end(lm_svg_scan_number(text, &number));
    percent_to_ems(&r.value->length);
    return end;
}

static const char *baseline_shift(lm_svg_reading r, const char *text) {
    static const double ems[] = {0, -0.2, 0.4}; // as Inkscape has them
    lm_svg_length *found = &r.value->length;
    const char *end = length(r, text);
    if (r.value->keyword) *found = (lm_svg_length){ems[r.value->keyword], LM_SVG_EMS};
    percent_to_ems(found);
    return end;
}

// ---- Properties ---------------------------------------------------------------------------------

const lm_svg_property_row lm_svg_properties[LM_SVG_PROPERTY_COUNT] = {
#define NUMBER(value)                      \
    {                                      \
        .length = { value, LM_SVG_PIXELS } \
    }
#define ROW(property, ...) [LM_SVG_##property] = {.name = __VA_ARGS__}
    ROW(FONT_SIZE, "font-size", font_size, .initial = NUMBER(MEDIUM_FONT)),
    ROW(CLIP_RULE, "clip-rule", keyword, .words = "nonzero evenodd"),
    ROW(COLOR, "color", color, .initial = {.keyword = LM_SVG_PAINT_COLOR}),
    ROW(DIRECTION, "direction", keyword, .words = "ltr rtl"),
    ROW(DOMINANT_BASELINE, "dominant-baseline", keyword,
        .words = "auto alphabetic baseline middle central hanging mathematical text-before-edge "
                 "text-top text-after-edge text-bottom ideographic"),
    ROW(FILL, "fill", paint, .initial = {.keyword = LM_SVG_PAINT_COLOR}),
    ROW(FILL_OPACITY, "fill-opacity", fraction, .initial = NUMBER(1)),
    ROW(FILL_RULE, "fill-rule", keyword, .words = "nonzero evenodd"),
    ROW(FONT_FAMILY, "font-family", .read = any_text),
    ROW(FONT_FEATURE_SETTINGS, "font-feature-settings", .read = font_settings),
    ROW(FONT_KERNING, "font-kerning", flag, .words = "none"),
    ROW(FONT_STRETCH, "font-stretch", font_stretch,
        "normal ultra-condensed extra-condensed condensed semi-condensed semi-expanded expanded "
        "extra-expanded ultra-expanded",
        NUMBER(100)),
    ROW(FONT_STYLE, "font-style", keyword, .words = "normal italic oblique"),
    ROW(FONT_VARIANT_ALTERNATES, "font-variant-alternates", .read = font_settings),
    ROW(FONT_VARIANT_CAPS, "font-variant-caps", .read = font_settings),
    ROW(FONT_VARIANT_EAST_ASIAN, "font-variant-east-asian", .read = font_settings),
    ROW(FONT_VARIANT_LIGATURES, "font-variant-ligatures", .read = font_settings),
    ROW(FONT_VARIANT_NUMERIC, "font-variant-numeric", .read = font_settings),
    ROW(FONT_VARIANT_POSITION, "font-variant-position", .read = font_settings),
    ROW(FONT_VARIATION_SETTINGS, "font-variation-settings", .read = font_settings),
    ROW(FONT_WEIGHT, "font-weight", font_weight, .initial = NUMBER(LM_SVG_NORMAL_WEIGHT)),
    ROW(LETTER_SPACING, "letter-spacing", length, .words = "normal"),
    ROW(LINE_HEIGHT, "line-height", line_height, .words = "normal"),
    ROW(MARKER_START, "marker-start", .read = reference),
    ROW(MARKER_MID, "marker-mid", .read = reference),
    ROW(MARKER_END, "marker-end", .read = reference),
    ROW(STROKE, "stroke", .read = paint),
    ROW(STROKE_DASHARRAY, "stroke-dasharray", .read = dashes),
    ROW(STROKE_DASHOFFSET, "stroke-dashoffset", .read = length),
    ROW(STROKE_LINECAP, "stroke-linecap", keyword, .words = "butt round square"),
    ROW(STROKE_LINEJOIN, "stroke-linejoin", keyword, .words = "miter round bevel miter-clip"),
    ROW(STROKE_MITERLIMIT, "stroke-miterlimit", miter_limit, .initial = NUMBER(4)),
    ROW(STROKE_OPACITY, "stroke-opacity", fraction, .initial = NUMBER(1)),
    ROW(STROKE_WIDTH, "stroke-width", size, .initial = NUMBER(1)),
    ROW(TEXT_ANCHOR, "text-anchor", keyword, .words = "start middle end"),
    ROW(TEXT_TRANSFORM, "text-transform", flag,
        .words = "uppercase lowercase capitalize full-width full-size-kana"),
    ROW(VISIBILITY, "visibility", keyword, .words = "visible hidden collapse"),
    ROW(WHITE_SPACE, "white-space", keyword,
        .words = "normal nowrap preserve-spaces pre-line pre pre-wrap break-spaces"),
    ROW(WORD_SPACING, "word-spacing", length, .words = "normal"),
    ROW(WRITING_MODE, "writing-mode", keyword,
        .words = "horizontal-tb lr lr-tb rl rl-tb tb tb-rl vertical-rl vertical-lr"),
    ROW(BASELINE_SHIFT, "baseline-shift", baseline_shift, .words = "baseline sub super"),
    ROW(CLIP_PATH, "clip-path", .read = reference),
    ROW(DISPLAY, "display", flag, .words = "none"),
    ROW(FILTER, "filter", .read = any_text),
    ROW(MASK, "mask", .read = any_text),
    ROW(OPACITY, "opacity", fraction, .initial = NUMBER(1)),
    ROW(OVERFLOW, "overflow", keyword, .words = "hidden scroll clip visible auto"),
    ROW(STOP_COLOR, "stop-color", color, .initial = {.keyword = LM_SVG_PAINT_COLOR}),
    ROW(STOP_OPACITY, "stop-opacity", fraction, .initial = NUMBER(1)),
    ROW(TEXT_DECORATION, "text-decoration", flag, .words = "underline overline line-through"),
    ROW(TRANSFORM, "transform", .read = transform),
    ROW(TRANSFORM_BOX, "transform-box", flag,
        .words = "fill-box stroke-box content-box border-box"),
    ROW(TRANSFORM_ORIGIN, "transform-origin", .read = origin),
    ROW(VECTOR_EFFECT, "vector-effect", flag, .words = "non-scaling-stroke"),
};

const char *lm_svg_scan_value(lm_svg *svg, lm_svg_property property, const char *text,
                              lm_svg_value *value) {
    *value = (lm_svg_value){0};
    return lm_svg_properties[property].read(
        (lm_svg_reading){svg, lm_svg_properties[property].words, value}, text);
}
