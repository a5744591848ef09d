// Narrows a set of fonts to one family, and then to one style.
#include "import/text/font_match.h"

#include "base/array.h"
#include "base/error.h"
#include "base/listing.h"
#include "import/text/font_name.h"
#include "import/text_options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SUGGESTIONS = 4 };

bool lm_is_usable_font(const FcPattern *font) {
    const char *file = lm_pattern_string(font, FC_FILE, 0);
    return file && lm_is_opentype_file(file);
}

static bool has_name(const FcPattern *font, const char *property, const char *name) {
    const char *value;
    for (int i = 0; (value = lm_pattern_string(font, property, i)); i++)
        if (lm_same_font_name(value, name)) return true;
    return false;
}

static bool add_font(FcFontSet *set, FcPattern *font) {
    if (!FcFontSetAdd(set, font)) return false;
    FcPatternReference(font);
    return true;
}

// ---- Styles ----

// The numeric properties of a style, and the values that they have if a request gives none.
static const struct {
    const char *name;
    int ordinary;
} scales[] = {
    {FC_WEIGHT, FC_WEIGHT_REGULAR}, {FC_SLANT, FC_SLANT_ROMAN}, {FC_WIDTH, FC_WIDTH_NORMAL}};

static bool read_scale(const FcPattern *pattern, const char *name, double *value) {
    return FcPatternGetDouble(pattern, name, 0, value) == FcResultMatch;
}

// Fonts often give a number that is not the usual one for their style: Roboto Thin weighs 45, where
// Fontconfig's "thin" is 0.
static bool style_says(const FcPattern *font, const char *scale, double value) {
    const char *style = lm_pattern_string(font, FC_STYLE, 0);
    char word[32];
    for (int length; style && sscanf(style, "%31s%n", word, &length) == 1; style += length) {
        const FcConstant *constant = FcNameGetConstant((FcChar8 *)word);
        if (constant && !strcmp(constant->object, scale) && constant->value == value) return true;
    }
    return false;
}

static bool meets_scales(const FcPattern *font, const FcPattern *request) {
    for (size_t i = 0; i < LM_COUNT(scales); i++) {
        const char *name = scales[i].name;
        double wanted, found;
        if (!read_scale(request, name, &wanted)) continue;
        if (!read_scale(font, name, &found)) return false;
        // An oblique serves as an italic.
        bool is_met =
            strcmp(name, FC_SLANT) != 0 ? fabs(found - wanted) <= 1 : (found > 0) == (wanted > 0);
        if (!is_met && !style_says(font, name, wanted)) return false;
    }
    return true;
}

// The index names a font of a collection, or with its upper half, one named instance.
static bool meets_names(const FcPattern *font, const FcPattern *request) {
    const char *style = lm_pattern_string(request, FC_STYLE, 0);
    int wanted, found = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &found);
    if (FcPatternGetInteger(request, FC_INDEX, 0, &wanted) == FcResultMatch && found != wanted &&
        (found & 0xffff) != wanted)
        return false;
    return !style || has_name(font, FC_STYLE, style);
}

static void list_styles(lm_listing *list, const FcFontSet *family) {
    for (int i = 0; i < family->nfont; i++) {
        const char *style = lm_pattern_string(family->fonts[i], FC_STYLE, 0);
        for (int k = 0; style && k < i; k++) {
            const char *earlier = lm_pattern_string(family->fonts[k], FC_STYLE, 0);
            if (earlier && !strcmp(earlier, style)) style = NULL;
        }
        if (style) lm_listing_print(list, "%s%s", list->text.count ? ", " : "", style);
    }
}

static void refuse_style(const FcFontSet *family, const char *name, const FcPattern *request,
                         const char *written, limn_error *error) {
    lm_listing styles = {0};
    list_styles(&styles, family);
    char *list = lm_listing_take(&styles);
    double weight;
    bool is_css = read_scale(request, FC_WEIGHT, &weight) && weight > FC_WEIGHT_EXTRABLACK;
    lm_error_set(error, LIMN_ERROR_FILE, "the font '%s' has no style '%s'%s; it has %s", name,
                 written, is_css ? " (Fontconfig's regular weighs 80, and its bold 200)" : "",
                 list ? list : "no named styles");
    free(list);
}

// The system's rules are left out, since with them a match would report a synthetic bold as bold.
static FcPattern *nearest_style(FcFontSet *fonts, const FcPattern *request) {
    FcConfig *no_rules = FcConfigCreate();
    FcPattern *wanted = FcPatternCreate();
    bool ok = no_rules && wanted;
    for (size_t i = 0; ok && i < LM_COUNT(scales); i++) {
        double value = scales[i].ordinary;
        read_scale(request, scales[i].name, &value);
        ok = FcPatternAddDouble(wanted, scales[i].name, value);
    }
    FcResult result;
    FcPattern *match = ok ? FcFontSetMatch(no_rules, &fonts, 1, wanted, &result) : NULL;
    if (wanted) FcPatternDestroy(wanted);
    if (no_rules) FcConfigDestroy(no_rules);
    return match;
}

static FcPattern *match_style(const FcFontSet *family, const char *name, const FcPattern *request,
                              const char *written, limn_error *error) {
    FcFontSet *named = FcFontSetCreate();
    bool ok = named != NULL;
    for (int i = 0; ok && i < family->nfont; i++)
        ok = !meets_names(family->fonts[i], request) || add_font(named, family->fonts[i]);
    FcPattern *match = NULL;
    if (ok && named->nfont) ok = (match = nearest_style(named, request)) != NULL;
    if (named) FcFontSetDestroy(named);
    if (!ok) return lm_fail_memory(error), NULL;
    if (match && meets_scales(match, request)) return match;
    if (match) FcPatternDestroy(match);
    refuse_style(family, name, request, written, error);
    return NULL;
}

// ---- Families ----

static bool is_generic(const char *family) {
    static const char *const names[] = {"sans-serif", "sans",      "serif", "monospace", "mono",
                                        "cursive",    "system-ui", "math",  "fantasy",   "emoji"};
    for (size_t i = 0; i < LM_COUNT(names); i++)
        if (lm_same_font_name(family, names[i])) return true;
    return false;
}

// Adds the usable fonts that have this name as the property.
static bool gather(FcFontSet *to, const FcFontSet *from, const char *property, const char *name) {
    for (int i = 0; from && i < from->nfont; i++) {
        FcPattern *font = from->fonts[i];
        if (has_name(font, property, name) && lm_is_usable_font(font) && !add_font(to, font))
            return false;
    }
    return true;
}

// The family that the system's rules put first for a name such as "serif".
static bool gather_generic(FcFontSet *to, FcConfig *config, const char *name,
                           const FcPattern *request) {
    FcPattern *wanted = FcPatternDuplicate(request);
    if (!wanted) return false;
    FcPatternDel(wanted, FC_FAMILY);
    bool ok = FcPatternAddString(wanted, FC_FAMILY, (const FcChar8 *)name) &&
              FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *sorted = ok ? FcFontSort(config, wanted, FcFalse, NULL, &result) : NULL;
    for (int i = 0; ok && sorted && i < sorted->nfont && !to->nfont; i++) {
        const char *family = lm_pattern_string(sorted->fonts[i], FC_FAMILY, 0);
        ok = !family || gather(to, sorted, FC_FAMILY, family);
    }
    if (sorted) FcFontSetDestroy(sorted);
    FcPatternDestroy(wanted);
    return ok;
}

// The named instances of a variable font often have no full names of their own.
static bool gather_by_style(FcFontSet *to, const FcFontSet *from, const char *name) {
    for (int i = 0; from && i < from->nfont; i++) {
        FcPattern *font = from->fonts[i];
        const char *family = lm_pattern_string(font, FC_FAMILY, 0);
        const char *style = lm_pattern_string(font, FC_STYLE, 0);
        if (!family || !style) continue;
        char full[256];
        (void)snprintf(full, sizeof full, "%s %s", family, style);
        if (lm_same_font_name(full, name) && lm_is_usable_font(font) && !add_font(to, font))
            return false;
    }
    return true;
}

// One font may also go by its full name, as "Roboto Bold", or its PostScript one, as "Roboto-Bold".
static bool gather_family(FcFontSet *to, FcConfig *config, const char *name,
                          const FcPattern *request) {
    static const char *const properties[] = {FC_FAMILY, FC_FULLNAME, FC_POSTSCRIPT_NAME};
    if (is_generic(name)) return gather_generic(to, config, name, request);
    for (size_t i = 0; i < LM_COUNT(properties) && !to->nfont; i++)
        if (!gather(to, FcConfigGetFonts(config, FcSetSystem), properties[i], name)) return false;
    return to->nfont || gather_by_style(to, FcConfigGetFonts(config, FcSetSystem), name);
}

// A few letters apart, or one is a part of the other.
static bool is_near(const char *name, const char *family, int distance) {
    if (strlen(name) < 3) return distance == 0;
    return distance <= 1 + (int)strlen(name) / 5 ||
           FcStrStrIgnoreCase((const FcChar8 *)family, (const FcChar8 *)name) ||
           FcStrStrIgnoreCase((const FcChar8 *)name, (const FcChar8 *)family);
}

// The nearest family that is not yet among the `count` in `listed`, or NULL.
static const char *suggest(const FcFontSet *installed, const char *name, const char **listed,
                           int count) {
    const char *best = NULL;
    for (int i = 0, least = INT32_MAX; installed && i < installed->nfont; i++) {
        const char *family = lm_pattern_string(installed->fonts[i], FC_FAMILY, 0);
        for (int k = 0; family && k < count; k++)
            if (!strcmp(listed[k], family)) family = NULL;
        if (!family) continue;
        int distance = lm_font_name_distance(name, family);
        if (distance < least && is_near(name, family, distance)) best = family, least = distance;
    }
    return best;
}

static void refuse_family(FcConfig *config, const char *name, limn_error *error) {
    const FcFontSet *installed = FcConfigGetFonts(config, FcSetSystem);
    const char *near[MAX_SUGGESTIONS];
    lm_listing hint = {0};
    int count = 0;
    for (; count < MAX_SUGGESTIONS && (near[count] = suggest(installed, name, near, count));
         count++)
        lm_listing_print(&hint, "%s '%s'", count ? " or" : "did you mean", near[count]);
    lm_listing_print(&hint, "%s", count ? "?" : "`fc-list : family` lists those that are");
    char *text = lm_listing_take(&hint);
    if (count && lm_same_font_name(near[0], name))
        lm_error_set(error, LIMN_ERROR_UNSUPPORTED,
                     "the font '%s' is installed, but not as a TrueType or OpenType file", name);
    else
        lm_error_set(error, LIMN_ERROR_FILE, "the font '%s' is not installed; %s%s", name,
                     text ? text : "",
                     lm_ends_in_size(name) ? " (A font has no size: " LM_NO_FONT_SIZE ".)" : "");
    free(text);
}

static bool any_has_name(const FcFontSet *fonts, const char *property, const char *name) {
    for (int i = 0; fonts && i < fonts->nfont; i++)
        if (has_name(fonts->fonts[i], property, name)) return true;
    return false;
}

// Refuses a style, a size or a text option in the list of families. It would otherwise be taken for
// a family that is not installed, and be ignored.
static bool check_listed(FcConfig *config, const FcFontSet *family, const char *family_name,
                         const char *name, limn_error *error) {
    if (any_has_name(FcConfigGetFonts(config, FcSetSystem), FC_FAMILY, name)) return true;
    if (lm_is_style_words(name) || any_has_name(family, FC_STYLE, name))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "'%s' is a style, and not a font; write \"%s:%s\"", name, family_name, name);
    if (*name >= '0' && *name <= '9' && lm_ends_in_size(name))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "'%s' is not a font, and a font has no size: " LM_NO_FONT_SIZE, name);
    limn_typesetting unused;
    if (name[strspn(name, " \t\r\n,")] && lm_parse_typesetting(name, &unused, NULL))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "'%s' is a text option, and not a font; options come after the font, as in "
                       "\"%s\", \"%s\"",
                       name, family->nfont ? family_name : "", name);
    return true;
}

FcPattern *lm_match_installed(FcConfig *config, const FcPattern *request, const char *written,
                              limn_error *error) {
    FcFontSet *family = FcFontSetCreate();
    if (!family) return lm_fail_memory(error), NULL;
    const char *first = lm_pattern_string(request, FC_FAMILY, 0);
    if (!first) first = "sans-serif";
    const char *name = first;
    bool ok;
    for (int i = 1; (ok = gather_family(family, config, name, request)) && !family->nfont; i++)
        if (!(name = lm_pattern_string(request, FC_FAMILY, i))) break;
    if (!ok) lm_fail_memory(error);
    const char *listed;
    for (int i = 0; ok && (listed = lm_pattern_string(request, FC_FAMILY, i)); i++)
        ok = check_listed(config, family, name ? name : i ? first : "sans-serif", listed, error);
    if (ok && !name) refuse_family(config, first, error);
    FcPattern *match = ok && name ? match_style(family, name, request, written, error) : NULL;
    FcFontSetDestroy(family);
    return match;
}

// ---- Files ----

static bool asks_for_style(const FcPattern *request) {
    double value;
    for (size_t i = 0; i < LM_COUNT(scales); i++)
        if (read_scale(request, scales[i].name, &value)) return true;
    return lm_pattern_string(request, FC_STYLE, 0) != NULL;
}

// Listing a file's styles is slow, since Fontconfig also lists the characters of each.
FcPattern *lm_match_in_file(const char *path, const FcPattern *request, const char *written,
                            limn_error *error) {
    FcFontSet *styles = FcFontSetCreate();
    if (!styles) return lm_fail_memory(error), NULL;
    if (asks_for_style(request))
        FcFreeTypeQueryAll((const FcChar8 *)path, (unsigned)-1, NULL, NULL, styles);
    FcPattern *match;
    if (styles->nfont) {
        match = match_style(styles, path, request, written, error);
    } else {
        int index = 0;
        FcPatternGetInteger(request, FC_INDEX, 0, &index);
        match = FcPatternBuild(NULL, FC_FILE, FcTypeString, path, FC_INDEX, FcTypeInteger, index,
                               (char *)NULL);
        if (!match) lm_fail_memory(error);
    }
    FcFontSetDestroy(styles);
    return match;
}
