// Reads `name: value` into declarations, with shorthands, var() and the keywords of inheritance.
#include "import/svg/properties.h"

#include <string.h>

enum { MAX_DECLARATIONS = 1000000 };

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
        declaration->inherits =
            index == INHERIT || (index >= UNSET && lm_svg_is_inherited(property));
        declaration->value = lm_svg_properties[property].initial;
        return true;
    }
    if ((property == LM_SVG_FILL || property == LM_SVG_STROKE) && lm_svg_scan_call(text, "var")) {
        declaration->value = (lm_svg_value){.keyword = LM_SVG_PAINT_COLOR};
        return true;
    }
    if (!lm_svg_is_end(lm_svg_scan_value(svg, property, text, &declaration->value))) return false;
    declaration->inherits =
        property == LM_SVG_COLOR && declaration->value.keyword == LM_SVG_PAINT_CURRENT_COLOR;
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
            end = lm_svg_scan_value(svg, leading[i], text, &value);
            if (end && *end == ' ' && end[-1] != '%')
                font->of[leading[i]] = value;
            else
                end = NULL;
        }
    } while (end && (text = end));
    if (!(text = lm_svg_scan_value(svg, LM_SVG_FONT_SIZE, text, &font->of[LM_SVG_FONT_SIZE])))
        return false;
    text = lm_svg_skip_space(text);
    if (*text == '/') {
        lm_svg_value *height = &font->of[LM_SVG_LINE_HEIGHT];
        if (!(end = lm_svg_scan_value(svg, LM_SVG_LINE_HEIGHT, text + 1, height))) return false;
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
    return *name == *lm_svg_properties[property].name &&
           strcmp(name, lm_svg_properties[property].name) == 0;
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
