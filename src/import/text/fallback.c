// Finding the face that draws a character: the font's own, or else the installed one most like it.
#include "base/error.h"
#include "import/text/characters.h"
#include "import/text/font.h"
#include "import/text/font_match.h"
#include "import/text/font_name.h"
#include "path/path.h"

#include <stdlib.h>

// ---- What a face has ----

typedef enum coverage { COVERAGE_NONE, COVERAGE_PICTURE, COVERAGE_OUTLINE } coverage;

static bool maps_each(const lm_face *face, const uint32_t *cluster, size_t count) {
    hb_codepoint_t glyph;
    for (size_t i = 0; i < count; i++)
        if (!hb_font_get_nominal_glyph(face->font, cluster[i], &glyph) || !glyph) return false;
    return true;
}

// Shaping gives the answer, since HarfBuzz composes and decomposes to suit the face, makes up the
// spaces that it lacks, and drops joiners and variation selectors.
static bool measure_coverage(hb_buffer_t *buffer, lm_face *face, const uint32_t *cluster,
                             size_t count, coverage *found, limn_error *error) {
    *found = COVERAGE_OUTLINE;
    if (!face->has_pictures && maps_each(face, cluster, count)) return true;
    hb_buffer_reset(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_codepoints(buffer, cluster, (int)count, 0, (int)count);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(face->font, buffer, NULL, 0);
    if (!hb_buffer_allocation_successful(buffer)) return lm_fail_memory(error);
    unsigned glyph_count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &glyph_count);
    if (glyph_count && face->has_pictures && !lm_is_blank_character(*cluster))
        *found = COVERAGE_PICTURE;
    for (unsigned i = 0; i < glyph_count; i++)
        if (!glyphs[i].codepoint) *found = COVERAGE_NONE;
    for (unsigned i = 0; i < glyph_count && *found == COVERAGE_PICTURE; i++) {
        const limn_path *path = lm_face_glyph(face, glyphs[i].codepoint, error);
        if (!path) return false;
        if (path->edges.count) *found = COVERAGE_OUTLINE;
    }
    return true;
}

// A quick test that saves opening most fonts. Composed and decomposed accents give one answer.
static bool may_have(const FcPattern *font, const uint32_t *cluster, size_t count) {
    FcCharSet *characters;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch) return false;
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_codepoint_t character = cluster[0], other, mark;
    for (size_t i = 1; i < count && hb_unicode_compose(unicode, character, cluster[i], &other); i++)
        character = other;
    for (; !FcCharSetHasChar(characters, character); character = other)
        if (!hb_unicode_decompose(unicode, character, &other, &mark)) return false;
    return lm_is_usable_font(font);
}

// ---- The installed fonts ----

// The families that were named, then the face's own, in the face's weight and slant.
static bool describe_fallback(const limn_font *font, FcPattern *wanted) {
    hb_font_t *own = font->face->font;
    char family[256];
    lm_face_family(font->face, family, sizeof family);
    double weight = FcWeightFromOpenTypeDouble(hb_style_get_value(own, HB_STYLE_TAG_WEIGHT));
    bool is_slanted = hb_style_get_value(own, HB_STYLE_TAG_ITALIC) != 0 ||
                      hb_style_get_value(own, HB_STYLE_TAG_SLANT_ANGLE) != 0;
    bool ok =
        FcPatternAddString(wanted, FC_FAMILY, (FcChar8 *)family) &&
        FcPatternAddDouble(wanted, FC_WEIGHT, weight) &&
        FcPatternAddInteger(wanted, FC_SLANT, is_slanted ? FC_SLANT_ITALIC : FC_SLANT_ROMAN) &&
        FcConfigSubstitute(font->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    return ok;
}

static bool sort_fallbacks(limn_font *font, limn_error *error) {
    if (font->fallbacks) return true;
    if (!lm_font_load_config(font, error)) return false;
    FcObjectSet *kept = FcObjectSetBuild(FC_FAMILY, FC_LANG, (char *)NULL);
    FcPattern *wanted = kept ? FcPatternFilter(font->request, kept) : NULL;
    if (kept) FcObjectSetDestroy(kept);
    FcResult result;
    FcFontSet *sorted = wanted && describe_fallback(font, wanted)
                            ? FcFontSort(font->config, wanted, FcFalse, NULL, &result)
                            : NULL;
    if (sorted) font->fallback_faces = calloc((size_t)sorted->nfont + 1, sizeof(lm_face *));
    if (sorted && font->fallback_faces) {
        font->fallbacks = sorted;
        font->fallback_request = wanted;
        return true;
    }
    if (sorted) FcFontSetDestroy(sorted);
    if (wanted) FcPatternDestroy(wanted);
    return lm_fail_memory(error);
}

static lm_face *open_fallback(limn_font *font, int index, limn_error *error) {
    if (font->fallback_faces[index]) return font->fallback_faces[index];
    // This sets a variable font's axes to the weight that is wanted.
    FcPattern *match =
        FcFontRenderPrepare(font->config, font->fallback_request, font->fallbacks->fonts[index]);
    if (!match) return lm_fail_memory(error), NULL;
    font->fallback_faces[index] = lm_face_open(match, NULL, error);
    FcPatternDestroy(match);
    return font->fallback_faces[index];
}

// ---- Choosing ----

// `picture_face` is a face that has the character but not its outline, or NULL.
static bool refuse(uint32_t character, const lm_face *picture_face, limn_error *error) {
    char shown[FC_UTF8_MAX_LEN + 4] = "";
    bool is_control = character < 0x20 || (character >= 0x7f && character < 0xa0);
    if (!is_control) {
        int length = FcUcs4ToUtf8(character, (FcChar8 *)shown + 2);
        shown[0] = ' ';
        shown[1] = shown[2 + length] = '\'';
    }
    if (picture_face)
        return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                       "the character U+%04X%s has no outline: '%s' has it only as a bitmap or a "
                       "colour picture",
                       character, shown, picture_face->file);
    return lm_fail(error, LIMN_ERROR_FILE, "no installed font has the character U+%04X%s",
                   character, shown);
}

bool lm_font_find_face(limn_font *font, const uint32_t *cluster, size_t count, lm_face **face,
                       limn_error *error) {
    coverage found;
    *face = font->face;
    if (!measure_coverage(font->buffer, *face, cluster, count, &found, error)) return false;
    if (found == COVERAGE_OUTLINE) return true;
    if (found == COVERAGE_PICTURE) return refuse(*cluster, *face, error);
    if (!sort_fallbacks(font, error)) return false;
    const lm_face *picture_face = NULL;
    for (int i = 0; i < font->fallbacks->nfont; i++) {
        if (!may_have(font->fallbacks->fonts[i], cluster, count)) continue;
        if (!(*face = open_fallback(font, i, error)) ||
            !measure_coverage(font->buffer, *face, cluster, count, &found, error))
            return false;
        if (found == COVERAGE_OUTLINE) return true;
        if (found == COVERAGE_PICTURE && !picture_face) picture_face = *face;
    }
    *face = NULL;
    return count > 1 || refuse(*cluster, picture_face, error);
}
