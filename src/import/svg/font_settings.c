// Turns CSS's font settings into lists of OpenType tags. The keywords' features are those of CSS
// Fonts Module Level 4, section 6.
#include "import/svg/font_settings.h"

#include "base/listing.h"

#include <string.h>

static const struct {
    lm_svg_property property;
    const char *word, *features;
} variants[] = {
#define ROW(property, ...) \
    { LM_SVG_FONT_##property, __VA_ARGS__ }
    ROW(VARIANT_CAPS, "small-caps", "smcp"),
    ROW(VARIANT_CAPS, "all-small-caps", "c2sc,smcp"),
    ROW(VARIANT_CAPS, "petite-caps", "pcap"),
    ROW(VARIANT_CAPS, "all-petite-caps", "c2pc,pcap"),
    ROW(VARIANT_CAPS, "unicase", "unic"),
    ROW(VARIANT_CAPS, "titling-caps", "titl"),
    ROW(VARIANT_LIGATURES, "none", "-liga,-clig,-calt"),
    ROW(VARIANT_LIGATURES, "common-ligatures", ""),
    ROW(VARIANT_LIGATURES, "no-common-ligatures", "-liga,-clig"),
    ROW(VARIANT_LIGATURES, "discretionary-ligatures", "dlig"),
    ROW(VARIANT_LIGATURES, "no-discretionary-ligatures", ""),
    ROW(VARIANT_LIGATURES, "historical-ligatures", "hlig"),
    ROW(VARIANT_LIGATURES, "no-historical-ligatures", ""),
    ROW(VARIANT_LIGATURES, "contextual", ""),
    ROW(VARIANT_LIGATURES, "no-contextual", "-calt"),
    ROW(VARIANT_NUMERIC, "lining-nums", "lnum"),
    ROW(VARIANT_NUMERIC, "oldstyle-nums", "onum"),
    ROW(VARIANT_NUMERIC, "proportional-nums", "pnum"),
    ROW(VARIANT_NUMERIC, "tabular-nums", "tnum"),
    ROW(VARIANT_NUMERIC, "diagonal-fractions", "frac"),
    ROW(VARIANT_NUMERIC, "stacked-fractions", "afrc"),
    ROW(VARIANT_NUMERIC, "ordinal", "ordn"),
    ROW(VARIANT_NUMERIC, "slashed-zero", "zero"),
    ROW(VARIANT_POSITION, "sub", "subs"),
    ROW(VARIANT_POSITION, "super", "sups"),
};

static void add(lm_listing *list, const char *text, size_t length) {
    if (length && list->text.count) lm_listing_write(list, ",", 1);
    lm_listing_write(list, text, length);
}

// The shorthand gives its whole value to each property, which takes only its own words.
static bool add_variants(lm_listing *list, lm_svg_property property, const char *text) {
    while (!lm_svg_is_end(text)) {
        size_t i = 0;
        while (i < LM_COUNT(variants) && !lm_svg_scan_word(text, variants[i].word)) i++;
        if (i == LM_COUNT(variants)) return false;
        if (variants[i].property == property)
            add(list, variants[i].features, strlen(variants[i].features));
        text = lm_svg_scan_word(text, variants[i].word);
    }
    return true;
}

// A list such as: "wght" 650, 'liga' off, "smcp"
static bool add_tags(lm_listing *list, const char *text) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    for (text = lm_svg_skip_space(text); *text; text = lm_svg_skip_comma(text)) {
        if (!strchr("'\"", *text) || strspn(text + 1, letters) != 4 || text[5] != *text)
            return false;
        add(list, text + 1, 4);
        text = lm_svg_skip_space(text + 6);
        double number;
        int is_on = 1;
        const char *end = lm_svg_scan_number(text, &number);
        if (end)
            lm_listing_print(list, "=%.*s", (int)(end - text), text);
        else if ((end = lm_svg_scan_choice(text, "off on", &is_on)))
            lm_listing_print(list, "=%d", is_on);
        if (end) text = end;
    }
    return true;
}

static const char *keep(lm_svg *svg, lm_listing *list) {
    if (list->failed) lm_svg_fail_memory(svg);
    const char *kept = list->text.count ? lm_svg_copy(svg, list->text.items, list->text.count) : "";
    lm_listing_free(list);
    return kept ? kept : "";
}

const char *lm_svg_font_variations(lm_svg *svg, const lm_element *element,
                                   const lm_svg_style *style) {
    lm_listing list = {0};
    const char *text = style->of[LM_SVG_FONT_VARIATION_SETTINGS].text;
    if (text && !add_tags(&list, text))
        lm_svg_warn_of_value(svg, element, "font-variation-settings", text);
    return keep(svg, &list);
}

// A later feature overrides an earlier one.
const char *lm_svg_font_features(lm_svg *svg, const lm_element *element,
                                 const lm_svg_style *style) {
    lm_listing list = {0};
    for (lm_svg_property i = LM_SVG_FIRST_VARIANT; i <= LM_SVG_LAST_VARIANT; i++)
        if (style->of[i].text && !add_variants(&list, i, style->of[i].text))
            lm_svg_warn_of_value(svg, element, "font-variant", style->of[i].text);
    if (style->of[LM_SVG_FONT_KERNING].keyword) add(&list, "-kern", strlen("-kern"));
    const char *text = style->of[LM_SVG_FONT_FEATURE_SETTINGS].text;
    if (text && !add_tags(&list, text))
        lm_svg_warn_of_value(svg, element, "font-feature-settings", text);
    return keep(svg, &list);
}
