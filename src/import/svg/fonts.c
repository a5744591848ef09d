// Takes the first family of a list that is installed, and then the nearest style that it has.
#include "import/svg/fonts.h"

#include "base/listing.h"
#include "import/font.h"
#include "import/svg/style.h"

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FONTS = 100,
    MAX_FAMILIES = 16,
    NAME_SIZE = 128,
    PATTERN_SIZE = 2 * NAME_SIZE + 64,
};

// Copies one name of a list without its quotes, and returns the rest.
static const char *scan_family(const char *list, char name[NAME_SIZE]) {
    list += strspn(list, "," LM_SVG_SPACE);
    bool is_quoted = *list == '"' || *list == '\'';
    const char *start = list + is_quoted, *end = strchrnul(start, is_quoted ? *list : ',');
    size_t length = (size_t)(end - start);
    while (length && strchr(LM_SVG_SPACE, start[length - 1])) length--;
    snprintf(name, NAME_SIZE, "%.*s", (int)length, start);
    return end + (*end != 0);
}

// A family that looks like a file's name must not open that file.
static char *locate_nothing(void *user, const char *file) {
    (void)user, (void)file;
    return NULL;
}

// Default values are left out, since a name such as "Roboto-Bold" has a style of its own.
static void write_pattern(char *out, const char *family, lm_svg_font_request style) {
    for (; *family; *out++ = *family++)
        if (strchr("\\:,-", *family)) *out++ = '\\';
    *out = 0;
    if (style.weight != LM_SVG_NORMAL_WEIGHT)
        out += snprintf(out, 24, ":weight=%d", FcWeightFromOpenType((int)style.weight));
    if (style.stretch != 100)
        out += snprintf(out, 24, ":width=%d", (int)round(fmin(fmax(style.stretch, 50), 200)));
    if (style.is_slanted) snprintf(out, 16, ":italic");
}

static limn_font *open_font(lm_svg *svg, const char *family, lm_svg_font_request style) {
    char pattern[PATTERN_SIZE];
    write_pattern(pattern, family, style);
    limn_error error;
    limn_font *font = lm_font_open_with(pattern, locate_nothing, NULL, &error);
    if (!font && error.status == LIMN_ERROR_MEMORY) lm_svg_fail_memory(svg);
    return font;
}

// What the system's rules put in a family's place, as Liberation Sans for Arial.
static void find_substitute(const char *wanted, char name[NAME_SIZE]) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, wanted, (char *)NULL);
    FcPattern *match = NULL;
    FcResult result;
    FcChar8 *family;
    if (config && pattern && FcConfigSubstitute(config, pattern, FcMatchPattern)) {
        FcDefaultSubstitute(pattern);
        match = FcFontMatch(config, pattern, &result);
    }
    bool is_found = match && FcPatternGetString(match, FC_FAMILY, 0, &family) == FcResultMatch;
    snprintf(name, NAME_SIZE, "%s", is_found ? (const char *)family : "sans-serif");
    if (match) FcPatternDestroy(match);
    if (pattern) FcPatternDestroy(pattern);
    if (config) FcConfigDestroy(config);
}

static const lm_svg_font_request ordinary = {.weight = LM_SVG_NORMAL_WEIGHT, .stretch = 100};

static limn_font *open_family(lm_svg *svg, const char *list, const char *first,
                              char name[NAME_SIZE]) {
    limn_font *font = NULL;
    for (int i = 0; i < MAX_FAMILIES && *list && !font; i++) {
        list = scan_family(list, name);
        if (*name) font = open_font(svg, name, ordinary);
    }
    if (font) return font;
    find_substitute(first, name);
    if ((font = open_font(svg, name, ordinary))) return font;
    snprintf(name, NAME_SIZE, "sans-serif");
    return open_font(svg, name, ordinary);
}

static bool is_same_style(lm_svg_font_request a, lm_svg_font_request b) {
    return a.weight == b.weight && a.stretch == b.stretch && a.is_slanted == b.is_slanted;
}

// Replaces the family's ordinary font, and returns the style that was found.
static lm_svg_font_request open_style(lm_svg *svg, const char *family, lm_svg_font *found) {
    lm_svg_font_request wanted = found->request;
    double plain = wanted.weight > 550 ? LM_SVG_BOLD_WEIGHT : LM_SVG_NORMAL_WEIGHT;
    const lm_svg_font_request nearer[] = {
        wanted,
        {NULL, wanted.weight, 100, wanted.is_slanted},
        {NULL, plain, 100, wanted.is_slanted},
        {NULL, LM_SVG_NORMAL_WEIGHT, 100, wanted.is_slanted},
        {NULL, wanted.weight, 100, false},
        {NULL, plain, 100, false},
    };
    for (size_t i = 0; i < LM_COUNT(nearer); i++) {
        if (is_same_style(nearer[i], ordinary)) break;
        if (i && is_same_style(nearer[i], nearer[i - 1])) continue;
        limn_font *font = open_font(svg, family, nearer[i]);
        if (!font) continue;
        limn_font_destroy(found->font);
        found->font = font;
        return nearer[i];
    }
    return ordinary;
}

static void describe(char *text, size_t size, const char *family, lm_svg_font_request style) {
    char weight[32] = "";
    if (style.weight != LM_SVG_NORMAL_WEIGHT)
        snprintf(weight, sizeof weight, " of weight %d", (int)style.weight);
    snprintf(text, size, "%s%s\"%s\"%s", style.is_slanted ? "italic " : "",
             style.stretch < 100   ? "condensed "
             : style.stretch > 100 ? "expanded "
                                   : "",
             family, weight);
}

static void add_warning(lm_svg *svg, lm_svg_font *found, const char *warning) {
    const char *copy = lm_svg_copy(svg, warning, strlen(warning));
    if (copy && !LM_PUSH(found->warnings, copy)) lm_svg_fail_memory(svg);
}

// Opens the font again with one more property, which stays in `pattern` if the font takes it.
static void add_property(lm_svg *svg, lm_svg_font *found, lm_listing *pattern, const char *name,
                         const char *list) {
    if (!*list) return;
    size_t length = pattern->text.count;
    lm_listing_print(pattern, ":font%s=%s", name, list);
    if (pattern->failed) {
        lm_svg_fail_memory(svg);
        return;
    }
    limn_error error;
    limn_font *font = lm_font_open_with(pattern->text.items, locate_nothing, NULL, &error);
    if (font) {
        limn_font_destroy(found->font);
        found->font = font;
    } else if (error.status == LIMN_ERROR_MEMORY) {
        lm_svg_fail_memory(svg);
    } else {
        pattern->text.count = length;
        char warning[sizeof error.message + 64];
        snprintf(warning, sizeof warning, "is set without its font %s: %s", name, error.message);
        add_warning(svg, found, warning);
    }
}

static void apply_settings(lm_svg *svg, const char *family, lm_svg_font_request style,
                           lm_svg_font *found) {
    char plain[PATTERN_SIZE];
    write_pattern(plain, family, style);
    lm_listing pattern = {0};
    lm_listing_print(&pattern, "%s", plain);
    add_property(svg, found, &pattern, "variations", found->settings.variations);
    add_property(svg, found, &pattern, "features", found->settings.features);
    lm_listing_free(&pattern);
}

static bool open_nearest(lm_svg *svg, const lm_element *element, lm_svg_font *found) {
    const char *list = found->request.families;
    char first[NAME_SIZE], family[NAME_SIZE];
    scan_family(list, first);
    if (!(found->font = open_family(svg, list, first, family)))
        return lm_svg_fail(svg, LIMN_ERROR_FILE, element, "needs a font, and none is installed");
    lm_svg_font_request style = open_style(svg, family, found);
    apply_settings(svg, family, style, found);
    if (strcmp(first, family) == 0 && is_same_style(style, found->request)) return true;
    char wanted[2 * NAME_SIZE], taken[2 * NAME_SIZE], warning[5 * NAME_SIZE];
    describe(wanted, sizeof wanted, first, found->request);
    describe(taken, sizeof taken, family, style);
    snprintf(warning, sizeof warning, "is set in %s, since the font %s is not installed", taken,
             wanted);
    add_warning(svg, found, warning);
    return true;
}

static bool is_same_font(const lm_svg_font *a, const lm_svg_font *b) {
    return is_same_style(a->request, b->request) &&
           strcmp(a->request.families, b->request.families) == 0 &&
           strcmp(a->settings.variations, b->settings.variations) == 0 &&
           strcmp(a->settings.features, b->settings.features) == 0;
}

limn_font *lm_svg_find_font(lm_svg *svg, lm_svg_fonts *fonts, const lm_element *element,
                            lm_svg_font_request request, lm_svg_font_settings settings) {
    if (!request.families) request.families = "sans-serif";
    lm_svg_font wanted = {.request = request, .settings = settings};
    size_t i = 0;
    while (i < fonts->count && !is_same_font(&fonts->items[i], &wanted)) i++;
    if (i == MAX_FONTS)
        lm_svg_fail(svg, LIMN_ERROR_LIMIT, element, "is past the limit of %d fonts", MAX_FONTS);
    else if (i == fonts->count && !LM_PUSH(*fonts, wanted))
        lm_svg_fail_memory(svg);
    if (svg->has_failed) return NULL;
    lm_svg_font *found = &fonts->items[i];
    if (!found->font && !open_nearest(svg, element, found)) return NULL;
    while (found->warnings.count && !svg->is_muted) // once for each font
        lm_svg_warn(svg, element, "%s", found->warnings.items[--found->warnings.count]);
    return found->font;
}

void lm_svg_close_fonts(lm_svg_fonts *fonts) {
    for (size_t i = 0; i < fonts->count; i++) {
        limn_font_destroy(fonts->items[i].font);
        free(fonts->items[i].warnings.items);
    }
    free(fonts->items);
}
