// The table of properties, how each one's value is read, and inheritance.
#include "import/svg/style.h"

#include "import/svg/transform.h"

#include <math.h>
#include <string.h>

enum { MEDIUM_FONT = 16, NORMAL_WEIGHT = 400, BOLD_WEIGHT = 700, MAX_DECLARATIONS = 1000000 };
enum { MAX_SETTINGS = 256 }; // bytes, since each span of text reads them again
enum { WEIGHT_AS_GIVEN, WEIGHT_BOLDER, WEIGHT_LIGHTER };

typedef struct reading {
    lm_svg *svg;
    const char *words; // of the property's row
    lm_svg_value *value;
} reading;

// ---- Values. Each function returns where the value ended, or NULL -------------------------------

static const char *keyword(reading r, const char *text) {
    return lm_svg_scan_choice(text, r.words, &r.value->keyword);
}

// 1 for the row's words, and 0 for anything else.
static const char *flag(reading r, const char *text) {
    int index;
    r.value->keyword = lm_svg_scan_choice(text, r.words, &index) != NULL;
    return strchr(text, 0);
}

static const char *any_text(reading r, const char *text) {
    r.value->text = lm_svg_is_word(text, "none") ? NULL : text;
    return strchr(text, 0);
}

static const char *fraction(reading r, const char *text) {
    return lm_svg_scan_fraction(text, 1, &r.value->length.number);
}

static const char *miter_limit(reading r, const char *text) {
    text = lm_svg_scan_number(text, &r.value->length.number);
    return text && r.value->length.number >= 1 ? text : NULL;
}

// The row's words stand for 0.
static const char *length(reading r, const char *text) {
    const char *end = r.words ? keyword(r, text) : NULL;
    return end ? end : lm_svg_scan_length(text, &r.value->length);
}

static const char *size(reading r, const char *text) {
    text = length(r, text);
    return text && r.value->length.number >= 0 ? text : NULL;
}

static const char *dashes(reading r, const char *text) {
    if (lm_svg_is_word(text, "none")) return strchr(text, 0);
    r.value->text = text;
    while (*text && (text = size(r, text))) text = lm_svg_skip_comma(text);
    return text;
}

static const char *reference(reading r, const char *text) {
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

static const char *color(reading r, const char *text) {
    lm_ink ink = LM_INK_NONE;
    if (!(text = lm_svg_scan_color(text, &ink))) return NULL;
    r.value->keyword = (int)ink;
    int index; // Inkscape and CorelDRAW follow a colour with its inks for print
    return lm_svg_scan_choice(text, "icc-color device-cmyk", &index) ? strchr(text, 0) : text;
}

static const char *paint(reading r, const char *text) {
    int index;
    const char *end = lm_svg_scan_choice(text, "context-fill context-stroke", &index);
    if (end) {
        r.value->keyword = index ? LM_INK_CONTEXT_STROKE : LM_INK_CONTEXT_FILL;
        return end;
    }
    if (!(end = reference(r, text))) return color(r, text);
    if (!r.value->text || lm_svg_is_end(end)) return end;
    return lm_svg_is_word(end, "none") ? strchr(end, 0) : color(r, end);
}

static const char *transform(reading r, const char *text) {
    limn_matrix matrix;
    return lm_svg_read_transform(text, &(lm_svg_units){0}, &matrix) ? any_text(r, text) : NULL;
}

static const char *origin(reading r, const char *text) {
    double x, y;
    return lm_svg_read_origin(text, &(lm_svg_units){0}, &x, &y) ? any_text(r, text) : NULL;
}

static const char *font_size(reading r, const char *text) {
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
    if (found->unit == LM_SVG_PERCENT) *found = (lm_svg_length){found->number / 100, LM_SVG_EMS};
    return end;
}

static const char *font_weight(reading r, const char *text) {
    int index;
    double *weight = &r.value->length.number;
    const char *end = lm_svg_scan_choice(text, "normal bolder lighter bold", &index);
    if (end) {
        r.value->keyword = index % 3;
        *weight = index ? BOLD_WEIGHT : NORMAL_WEIGHT;
        return end;
    }
    end = lm_svg_scan_number(text, weight);
    return end && *weight >= 1 && *weight <= 1000 ? end : NULL;
}

static const char *font_stretch(reading r, const char *text) {
    static const double widths[] = {100, 50, 62.5, 75, 87.5, 112.5, 125, 150, 200};
    const char *end = keyword(r, text);
    if (!end) return lm_svg_scan_fraction(text, 100, &r.value->length.number);
    r.value->length.number = widths[r.value->keyword];
    return end;
}

static const char *font_settings(reading r, const char *text) {
    r.value->text = lm_svg_is_word(text, "normal") ? NULL : text;
    return strlen(text) <= MAX_SETTINGS ? strchr(text, 0) : NULL;
}

// A plain number is in ems of each descendant's own, which the keyword 1 stands for.
static const char *line_height(reading r, const char *text) {
    double number;
    const char *end = size(r, text);
    r.value->keyword = lm_svg_is_end(lm_svg_scan_number(text, &number));
    lm_svg_length *found = &r.value->length;
    if (found->unit == LM_SVG_PERCENT) *found = (lm_svg_length){found->number / 100, LM_SVG_EMS};
    return end;
}

static const char *baseline_shift(reading r, const char *text) {
    static const double ems[] = {0, -0.2, 0.4}; // as Inkscape has them
    lm_svg_length *found = &r.value->length;
    const char *end = length(r, text);
    if (r.value->keyword) *found = (lm_svg_length){ems[r.value->keyword], LM_SVG_EMS};
    if (found->unit == LM_SVG_PERCENT) *found = (lm_svg_length){found->number / 100, LM_SVG_EMS};
    return end;
}

// ---- Properties ---------------------------------------------------------------------------------

static const struct property {
    const char *name;
    const char *(*read)(reading r, const char *text);
    const char *words;
    lm_svg_value initial;
} properties[LM_SVG_PROPERTY_COUNT] = {
#define NUMBER(value)                      \
    {                                      \
        .length = { value, LM_SVG_PIXELS } \
    }
#define ROW(property, ...) [LM_SVG_##property] = {.name = __VA_ARGS__}
    ROW(FONT_SIZE, "font-size", font_size, .initial = NUMBER(MEDIUM_FONT)),
    ROW(CLIP_RULE, "clip-rule", keyword, .words = "nonzero evenodd"),
    ROW(COLOR, "color", color, .initial = {.keyword = LM_INK_COLOR}),
    ROW(DIRECTION, "direction", keyword, .words = "ltr rtl"),
    ROW(DOMINANT_BASELINE, "dominant-baseline", keyword,
        .words = "auto alphabetic baseline middle central hanging mathematical text-before-edge "
                 "text-top "
                 "text-after-edge text-bottom ideographic"),
    ROW(FILL, "fill", paint, .initial = {.keyword = LM_INK_COLOR}),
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
    ROW(FONT_WEIGHT, "font-weight", font_weight, .initial = NUMBER(NORMAL_WEIGHT)),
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
    ROW(STOP_COLOR, "stop-color", color, .initial = {.keyword = LM_INK_COLOR}),
    ROW(STOP_OPACITY, "stop-opacity", fraction, .initial = NUMBER(1)),
    ROW(TEXT_DECORATION, "text-decoration", flag, .words = "underline overline line-through"),
    ROW(TRANSFORM, "transform", .read = transform),
    ROW(TRANSFORM_BOX, "transform-box", flag,
        .words = "fill-box stroke-box content-box border-box"),
    ROW(TRANSFORM_ORIGIN, "transform-origin", .read = origin),
    ROW(VECTOR_EFFECT, "vector-effect", flag, .words = "non-scaling-stroke"),
};

static bool is_inherited(size_t property) { return property < LM_SVG_BASELINE_SHIFT; }

static const char *scan_value(lm_svg *svg, lm_svg_property property, const char *text,
                              lm_svg_value *value) {
    *value = (lm_svg_value){0};
    return properties[property].read((reading){svg, properties[property].words, value}, text);
}

// ---- Declarations -------------------------------------------------------------------------------

// Custom properties are not kept, so var(--name, fallback) is its fallback. NULL on failure.
static const char *without_variable(lm_svg *svg, const char *text) {
    const char *start = text, *end = NULL, *inside;
    while ((inside = lm_svg_scan_call(start, "var")) && (inside = strchr(inside, ','))) {
        if (!end) end = strchr(text, 0);
        const char *bracket = memrchr(inside, ')', end > inside ? (size_t)(end - inside) : 0);
        if (!bracket) return text;
        start = inside + 1, end = bracket;
    }
    return end ? lm_svg_copy(svg, start, (size_t)(end - start)) : text;
}

static bool read_declaration(lm_svg *svg, const char *text, lm_svg_declaration *declaration) {
    lm_svg_property property = declaration->property;
    enum { INITIAL, INHERIT, UNSET };
    int index;
    if (lm_svg_is_end(lm_svg_scan_choice(text, "initial inherit unset revert", &index))) {
        declaration->inherits = index == INHERIT || (index >= UNSET && is_inherited(property));
        declaration->value = properties[property].initial;
        return true;
    }
    if (properties[property].read == paint && lm_svg_scan_call(text, "var")) {
        declaration->value = (lm_svg_value){.keyword = LM_INK_COLOR};
        return true;
    }
    if (!lm_svg_is_end(scan_value(svg, property, text, &declaration->value))) return false;
    declaration->inherits =
        property == LM_SVG_COLOR && declaration->value.keyword == LM_INK_CURRENT_COLOR;
    return true;
}

// font: [style] [variant] [weight] [stretch] size[/line-height] family
static bool read_font(lm_svg *svg, const char *text, lm_svg_style *font) {
    static const lm_svg_property leading[] = {LM_SVG_FONT_STYLE, LM_SVG_FONT_WEIGHT,
                                              LM_SVG_FONT_STRETCH};
    const char *end;
    do {
        int index;
        end = lm_svg_scan_choice(text, "normal small-caps", &index);
        if (end && index) font->of[LM_SVG_FONT_VARIANT_CAPS].text = "small-caps";
        for (size_t i = 0; i < LM_COUNT(leading) && !end; i++) {
            lm_svg_value value;
            end = scan_value(svg, leading[i], text, &value);
            if (end && *end == ' ' && end[-1] != '%')
                font->of[leading[i]] = value;
            else
                end = NULL;
        }
    } while (end && (text = end));
    if (!(text = scan_value(svg, LM_SVG_FONT_SIZE, text, &font->of[LM_SVG_FONT_SIZE])))
        return false;
    text = lm_svg_skip_space(text);
    if (*text == '/') {
        lm_svg_value *height = &font->of[LM_SVG_LINE_HEIGHT];
        if (!(end = scan_value(svg, LM_SVG_LINE_HEIGHT, text + 1, height))) return false;
        height->keyword = end[-1] >= '0' && end[-1] <= '9';
        text = end;
    }
    font->of[LM_SVG_FONT_FAMILY].text = text;
    return !lm_svg_is_end(text);
}

static void add(lm_svg *svg, lm_svg_declarations *declarations, lm_svg_declaration declaration) {
    if (declarations->count == MAX_DECLARATIONS)
        lm_svg_fail(svg, LIMN_ERROR_LIMIT, NULL, "is past the limit of %d declarations of CSS",
                    MAX_DECLARATIONS);
    else if (!LM_PUSH(*declarations, declaration))
        lm_svg_fail_memory(svg);
}

static bool declare_font(lm_svg *svg, const char *text, bool is_important,
                         lm_svg_declarations *declarations) {
    static const lm_svg_property parts[] = {
        LM_SVG_FONT_SIZE,   LM_SVG_FONT_FAMILY, LM_SVG_FONT_STRETCH,     LM_SVG_FONT_STYLE,
        LM_SVG_FONT_WEIGHT, LM_SVG_LINE_HEIGHT, LM_SVG_FONT_VARIANT_CAPS};
    lm_svg_style font = lm_svg_initial_style();
    bool inherits = lm_svg_is_word(text, "inherit");
    if (!inherits && !read_font(svg, text, &font)) return false;
    for (size_t i = 0; i < LM_COUNT(parts); i++)
        add(svg, declarations,
            (lm_svg_declaration){parts[i], is_important, inherits, font.of[parts[i]]});
    return true;
}

static bool is_named(size_t property, const char *name) {
    if (property >= LM_SVG_MARKER_START && property <= LM_SVG_MARKER_END &&
        strcmp(name, "marker") == 0)
        return true;
    if (property >= LM_SVG_FIRST_VARIANT && property <= LM_SVG_LAST_VARIANT &&
        strcmp(name, "font-variant") == 0)
        return true;
    // For plain text the two differ only in that this one is not inherited.
    if (property == LM_SVG_DOMINANT_BASELINE && strcmp(name, "alignment-baseline") == 0)
        return true;
    return *name == *properties[property].name && strcmp(name, properties[property].name) == 0;
}

void lm_svg_declare(lm_svg *svg, const lm_element *element, const char *name, const char *value,
                    bool is_important, lm_svg_declarations *declarations) {
    if (lm_svg_is_end(value) || !(value = without_variable(svg, value))) return;
    if (strcmp(name, "font") == 0 && !declare_font(svg, value, is_important, declarations))
        lm_svg_warn_of_value(svg, element, name, value);
    for (size_t i = 0; i < LM_SVG_PROPERTY_COUNT; i++) {
        if (!is_named(i, name)) continue;
        lm_svg_declaration declaration = {.property = (lm_svg_property)i,
                                          .is_important = is_important};
        if (read_declaration(svg, value, &declaration))
            add(svg, declarations, declaration);
        else
            lm_svg_warn_of_value(svg, element, name, value);
    }
}

// ---- Inheritance --------------------------------------------------------------------------------

lm_svg_style lm_svg_initial_style(void) {
    lm_svg_style style;
    for (size_t i = 0; i < LM_SVG_PROPERTY_COUNT; i++) style.of[i] = properties[i].initial;
    return style;
}

static double relative_weight(int step, double weight) {
    if (step == WEIGHT_BOLDER) return weight < 350 ? 400 : weight < 550 ? 700 : fmax(weight, 900);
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
    if (declaration->property == LM_SVG_FONT_WEIGHT && value.keyword != WEIGHT_AS_GIVEN)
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
        else if (!is_inherited(i))
            style->of[i] = properties[i].initial;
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
