// Reading a font file with HarfBuzz. Outlines are the designer's own, with no hinting.
#include "import/text/face.h"

#include "base/array.h"
#include "base/error.h"
#include "path/path.h"
#include "path/pen.h"

#include <hb-aat.h>
#include <hb-ot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// HarfBuzz's positions are integers, and a variable font's fall between the font's own units.
enum { SUBUNITS = 64, MAX_AXES = 64 };

// ---- Opening ----

static bool has_table(hb_face_t *face, const char *tag) {
    hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(tag, 4));
    bool has = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return has;
}

static bool has_pictures(hb_face_t *face) {
    static const char *const tables[] = {"CBDT", "EBDT", "sbix", "COLR", "SVG "};
    for (size_t i = 0; i < LM_COUNT(tables); i++)
        if (has_table(face, tables[i])) return true;
    return false;
}

// The upper half of Fontconfig's index is a named instance, counted from 1.
static bool load(lm_face *face, unsigned index, limn_error *error) {
    hb_blob_t *blob = hb_blob_create_from_file_or_fail(face->file);
    if (!blob) return lm_fail(error, LIMN_ERROR_FILE, "cannot read the font '%s'", face->file);
    unsigned count = hb_face_count(blob), number = index & 0xffff;
    hb_face_t *source = hb_face_create(blob, number);
    hb_blob_destroy(blob);
    face->font = hb_font_create(source);
    face->em = hb_face_get_upem(source) * SUBUNITS;
    face->glyph_count = hb_face_get_glyph_count(source);
    face->has_pictures = has_pictures(source);
    bool has_shapes = face->has_pictures || has_table(source, "glyf") ||
                      has_table(source, "CFF ") || has_table(source, "CFF2");
    hb_face_destroy(source);
    if (count > 0 && number >= count)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "'%s' has no index %u; its last font is %u",
                       face->file, number, count - 1);
    if (face->font == hb_font_get_empty()) return lm_fail_memory(error);
    if (!face->glyph_count || !has_shapes)
        return lm_fail(error, LIMN_ERROR_FILE,
                       "'%s' is not a whole TrueType or OpenType font; convert a WOFF or Type 1 "
                       "font to one first",
                       face->file);
    hb_font_set_scale(face->font, (int)face->em, (int)face->em);
    if (index >> 16) hb_font_set_var_named_instance(face->font, (index >> 16) - 1);
    face->glyphs = calloc(face->glyph_count, sizeof(limn_path *));
    return face->glyphs || lm_fail_memory(error);
}

static bool refuse_variation(const lm_face *face, const char *setting,
                             const hb_ot_var_axis_info_t *axes, unsigned count, limn_error *error) {
    char list[MAX_AXES * 48] = " none";
    for (unsigned i = 0, at = 0; i < count; i++) {
        char tag[5] = {0};
        hb_tag_to_string(axes[i].tag, tag);
        at += (unsigned)snprintf(list + at, sizeof list - at, "%s %s from %g to %g", i ? "," : "",
                                 tag, axes[i].min_value, axes[i].max_value);
    }
    return lm_fail(error, LIMN_ERROR_ARGUMENT, "'%s' cannot vary to '%s'; its axes are:%s",
                   face->file, setting, list);
}

// Sets the axes that `settings`, such as "wght=650,wdth=80", names, and leaves the others.
static bool vary(lm_face *face, const char *settings, limn_error *error) {
    hb_ot_var_axis_info_t axes[MAX_AXES];
    unsigned count = MAX_AXES, set_count;
    hb_ot_var_get_axis_infos(hb_font_get_face(face->font), 0, &count, axes);
    const float *set = hb_font_get_var_coords_design(face->font, &set_count);
    float values[MAX_AXES];
    for (unsigned i = 0; i < count; i++) values[i] = i < set_count ? set[i] : axes[i].default_value;
    for (const char *at = settings; *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        hb_variation_t variation;
        unsigned i = hb_variation_from_string(at, (int)length, &variation) ? 0 : count;
        while (i < count && axes[i].tag != variation.tag) i++;
        if (i == count || variation.value < axes[i].min_value ||
            variation.value > axes[i].max_value)
            return refuse_variation(face, settings, axes, count, error);
        values[i] = variation.value;
        at += length;
    }
    hb_font_set_var_coords_design(face->font, values, count);
    return true;
}

static bool vary_by(lm_face *face, const FcPattern *pattern, limn_error *error) {
    FcChar8 *settings;
    for (int i = 0; FcPatternGetString(pattern, FC_FONT_VARIATIONS, i, &settings) == FcResultMatch;
         i++)
        if (!vary(face, (const char *)settings, error)) return false;
    return true;
}

lm_face *lm_face_open(const FcPattern *pattern, const FcPattern *request, limn_error *error) {
    FcChar8 *file;
    int index = 0;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    lm_face *face = calloc(1, sizeof *face);
    if (face && FcPatternGetString(pattern, FC_FILE, 0, &file) == FcResultMatch)
        face->file = strdup((const char *)file);
    bool ok = (face && face->file) || lm_fail_memory(error);
    if (ok && load(face, (unsigned)index, error) && vary_by(face, pattern, error) &&
        (!request || vary_by(face, request, error)))
        return face;
    lm_face_destroy(face);
    return NULL;
}

void lm_face_destroy(lm_face *face) {
    if (!face) return;
    lm_face_drop_glyphs(face);
    free(face->glyphs);
    hb_font_destroy(face->font);
    free(face->file);
    free(face);
}

// ---- Name, metrics and features ----

void lm_face_family(const lm_face *face, char *name, unsigned size) {
    *name = '\0';
    hb_ot_name_get_utf8(hb_font_get_face(face->font), HB_OT_NAME_ID_FONT_FAMILY,
                        HB_LANGUAGE_INVALID, &size, name);
}

// Measures the letter itself if it can, since many fonts state no such height, or a wrong one.
static double height_of(const lm_face *face, char letter, hb_ot_metrics_tag_t stated) {
    hb_codepoint_t glyph;
    hb_glyph_extents_t extents = {0};
    if (hb_font_get_nominal_glyph(face->font, (hb_codepoint_t)letter, &glyph))
        hb_font_get_glyph_extents(face->font, glyph, &extents);
    if (extents.y_bearing <= 0)
        hb_ot_metrics_get_position_with_fallback(face->font, stated, &extents.y_bearing);
    return extents.y_bearing / face->em;
}

limn_font_metrics lm_face_metrics(const lm_face *face) {
    hb_font_extents_t line;
    hb_font_get_extents_for_direction(face->font, HB_DIRECTION_LTR, &line);
    return (limn_font_metrics){
        .ascent = line.ascender / face->em,
        .descent = -(line.descender / face->em),
        .line_height = ((double)line.ascender - line.descender + line.line_gap) / face->em,
        .cap_height = height_of(face, 'H', HB_OT_METRICS_TAG_CAP_HEIGHT),
        .x_height = height_of(face, 'x', HB_OT_METRICS_TAG_X_HEIGHT),
    };
}

static bool table_has_feature(hb_face_t *face, hb_tag_t table, hb_tag_t feature) {
    for (unsigned i = 0, count = 1; count; i++) {
        hb_tag_t tag;
        hb_ot_layout_table_get_feature_tags(face, table, i, &count, &tag);
        if (count && tag == feature) return true;
    }
    return false;
}

// Kerning may come from an older table, and Apple's tables name their features in another way.
bool lm_face_has_feature(const lm_face *face, hb_tag_t feature) {
    hb_face_t *source = hb_font_get_face(face->font);
    return feature == HB_TAG('k', 'e', 'r', 'n') || hb_aat_layout_has_substitution(source) ||
           table_has_feature(source, HB_OT_TAG_GSUB, feature) ||
           table_has_feature(source, HB_OT_TAG_GPOS, feature);
}

// ---- Glyphs ----

#define CALLBACK_PARAMETERS(...)                                     \
    hb_draw_funcs_t *functions __attribute__((unused)), void *pen,   \
        hb_draw_state_t *state __attribute__((unused)), __VA_ARGS__, \
        void *user __attribute__((unused))

static void move_to(CALLBACK_PARAMETERS(float x, float y)) { limn_move_to(pen, x, y); }
static void line_to(CALLBACK_PARAMETERS(float x, float y)) { limn_line_to(pen, x, y); }

static void quadratic_to(CALLBACK_PARAMETERS(float x1, float y1, float x, float y)) {
    limn_quadratic_to(pen, x1, y1, x, y);
}

static void cubic_to(CALLBACK_PARAMETERS(float x1, float y1, float x2, float y2, float x,
                                         float y)) {
    limn_cubic_to(pen, x1, y1, x2, y2, x, y);
}

static limn_path *draw(const lm_face *face, hb_codepoint_t glyph, limn_error *error) {
    hb_draw_funcs_t *functions = hb_draw_funcs_create();
    if (hb_draw_funcs_is_immutable(functions)) return lm_fail_memory(error), NULL;
    hb_draw_funcs_set_move_to_func(functions, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(functions, line_to, NULL, NULL);
    hb_draw_funcs_set_quadratic_to_func(functions, quadratic_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(functions, cubic_to, NULL, NULL);
    limn_pen *pen = limn_pen_create();
    // A 20,000th of an em is a tenth of the font's own rounding, and halves the count of arcs.
    lm_pen_set_least_size(pen, 1);
    hb_font_draw_glyph(face->font, glyph, functions, pen);
    hb_draw_funcs_destroy(functions);
    limn_matrix to_ems = {1 / face->em, 0, 0, 1 / face->em, 0, 0};
    limn_path *path = limn_path_fill(pen, LIMN_FILL_NONZERO, &to_ems, error);
    limn_pen_destroy(pen);
    return path;
}

const limn_path *lm_face_glyph(lm_face *face, hb_codepoint_t glyph, limn_error *error) {
    if (glyph >= face->glyph_count) {
        lm_error_set(error, LIMN_ERROR_FILE, "the font '%s' is damaged: it has no glyph %u",
                     face->file, glyph);
        return NULL;
    }
    if (!face->glyphs[glyph] && (face->glyphs[glyph] = draw(face, glyph, error)))
        face->edge_count += face->glyphs[glyph]->edges.count;
    return face->glyphs[glyph];
}

void lm_face_drop_glyphs(lm_face *face) {
    for (unsigned i = 0; face->glyphs && i < face->glyph_count; i++) {
        limn_path_destroy(face->glyphs[i]);
        face->glyphs[i] = NULL;
    }
    face->edge_count = 0;
}
