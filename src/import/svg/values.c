// Words, numbers, lengths and angles.
#include "import/svg/values.h"

#include "import/ascii.h"
#include "path/data.h"

#include <math.h>
#include <string.h>

const char *lm_svg_skip_space(const char *text) { return text + strspn(text, LM_SVG_SPACE); }

const char *lm_svg_skip_comma(const char *text) {
    text = lm_svg_skip_space(text);
    return *text == ',' ? lm_svg_skip_space(text + 1) : text;
}

bool lm_svg_is_end(const char *text) { return text && !*lm_svg_skip_space(text); }

// ---- Words --------------------------------------------------------------------------------------

static bool is_letter(char c) { return lm_ascii_lower(c) >= 'a' && lm_ascii_lower(c) <= 'z'; }

// `word` ends at a space too.
static const char *match(const char *text, const char *word) {
    for (; *word && *word != ' '; word++, text++)
        if (lm_ascii_lower(*text) != lm_ascii_lower(*word)) return NULL;
    return is_letter(*text) || (*text == '-' && is_letter(text[1])) ? NULL : text;
}

const char *lm_svg_scan_word(const char *text, const char *word) {
    return match(lm_svg_skip_space(text), word);
}

const char *lm_svg_scan_choice(const char *text, const char *words, int *index) {
    text = lm_svg_skip_space(text);
    for (int i = 0; *words; i++) {
        const char *end = match(text, words);
        if (end) {
            *index = i;
            return end;
        }
        words = lm_svg_skip_space(words + strcspn(words, " "));
    }
    return NULL;
}

bool lm_svg_is_word(const char *text, const char *word) {
    return text && lm_svg_is_end(lm_svg_scan_word(text, word));
}

const char *lm_svg_scan_call(const char *text, const char *name) {
    if (!(text = lm_svg_scan_word(text, name))) return NULL;
    text = lm_svg_skip_space(text);
    return *text == '(' ? text + 1 : NULL;
}

// ---- Numbers ------------------------------------------------------------------------------------

const char *lm_svg_scan_number(const char *text, double *number) {
    text = lm_scan_decimal(lm_svg_skip_space(text), number);
    return text && isfinite(*number) ? text : NULL;
}

const char *lm_svg_scan_fraction(const char *text, double whole, double *number) {
    text = lm_svg_scan_number(text, number);
    if (!text || *text != '%') return text;
    *number *= whole / 100;
    return text + 1;
}

const char *lm_svg_scan_angle(const char *text, double *degrees) {
    static const double sizes[] = {1, 0.9, 180 / M_PI, 360};
    text = lm_svg_scan_number(text, degrees);
    if (!text || !is_letter(*text)) return text;
    int unit = 0;
    text = lm_svg_scan_choice(text, "deg grad rad turn", &unit);
    *degrees *= sizes[unit];
    return text;
}

// ---- Lengths ------------------------------------------------------------------------------------

const char *lm_svg_scan_length(const char *text, lm_svg_length *length) {
    static const struct {
        const char *name;
        lm_svg_length size;
    } units[] = {
        {"px", {1, LM_SVG_PIXELS}},
        {"%", {1, LM_SVG_PERCENT}},
        {"mm", {1 / 25.4, LM_SVG_INCHES}},
        {"cm", {1 / 2.54, LM_SVG_INCHES}},
        {"in", {1, LM_SVG_INCHES}},
        {"pt", {1.0 / 72, LM_SVG_INCHES}},
        {"pc", {1.0 / 6, LM_SVG_INCHES}},
        {"q", {1 / 101.6, LM_SVG_INCHES}},
        {"em", {1, LM_SVG_EMS}},
        {"ex", {0.5, LM_SVG_EMS}},
        {"ch", {0.5, LM_SVG_EMS}},
        {"rem", {1, LM_SVG_ROOT_EMS}},
        {"vw", {0.01, LM_SVG_PAGE_WIDTHS}},
        {"vh", {0.01, LM_SVG_PAGE_HEIGHTS}},
        {"vmin", {0.01, LM_SVG_PAGE_MINIMA}},
        {"vmax", {0.01, LM_SVG_PAGE_MAXIMA}},
    };
    length->unit = LM_SVG_PIXELS;
    text = lm_svg_scan_number(text, &length->number);
    if (!text || (!is_letter(*text) && *text != '%')) return text;
    for (size_t i = 0; i < LM_COUNT(units); i++) {
        const char *end = match(text, units[i].name);
        if (!end) continue;
        *length = (lm_svg_length){length->number * units[i].size.number, units[i].size.unit};
        return end;
    }
    return NULL;
}

static double extent(const lm_svg_units *units, lm_svg_axis axis) {
    if (axis == LM_SVG_DIAGONAL)
        return sqrt((units->width * units->width + units->height * units->height) / 2);
    return axis == LM_SVG_ACROSS ? units->width : units->height;
}

double lm_svg_pixels(lm_svg_length length, const lm_svg_units *units, lm_svg_axis axis) {
    switch (length.unit) {
    case LM_SVG_PIXELS: break;
    case LM_SVG_INCHES: return length.number * units->inch;
    case LM_SVG_EMS: return length.number * units->em;
    case LM_SVG_ROOT_EMS: return length.number * units->root_em;
    case LM_SVG_PERCENT: return length.number * extent(units, axis) / 100;
    case LM_SVG_PAGE_WIDTHS: return length.number * units->page_width;
    case LM_SVG_PAGE_HEIGHTS: return length.number * units->page_height;
    case LM_SVG_PAGE_MINIMA: return length.number * fmin(units->page_width, units->page_height);
    case LM_SVG_PAGE_MAXIMA: return length.number * fmax(units->page_width, units->page_height);
    }
    return length.number;
}

void lm_svg_warn_of_value(lm_svg *svg, const lm_element *element, const char *name,
                          const char *value) {
    lm_svg_warn(svg, element, "has the %s \"%.*s\", which is not understood and is ignored", name,
                lm_svg_quoted_length(value), value);
}

double lm_svg_length_of(lm_svg *svg, const lm_element *element, const char *name,
                        const lm_svg_units *units, lm_svg_axis axis, double otherwise) {
    const char *text = lm_svg_attribute(element, name);
    if (!text || lm_svg_is_end(text) || lm_svg_is_word(text, "auto")) return otherwise;
    lm_svg_length length;
    if (lm_svg_is_end(lm_svg_scan_length(text, &length))) return lm_svg_pixels(length, units, axis);
    lm_svg_warn_of_value(svg, element, name, text);
    return otherwise;
}
