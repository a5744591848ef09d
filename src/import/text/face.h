// One style of one font file: what HarfBuzz shapes with, and its glyphs as paths.
#pragma once

#include <limn/text.h>

#include <fontconfig/fontconfig.h>
#include <hb.h>

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

typedef struct lm_face {
    char *file;
    hb_font_t *font;
    double em;          // in the units of `font`
    bool has_pictures;  // bitmaps or colour drawings, for which a glyph may have no outline
    limn_path **glyphs; // NULL until each is used
    unsigned glyph_count;
    size_t edge_count; // of those glyphs
} lm_face;

// Opens the pattern's file at its index. The font variations are the pattern's, and then those of
// `request`, which may be NULL.
lm_face *lm_face_open(const FcPattern *pattern, const FcPattern *request, limn_error *error);
void lm_face_destroy(lm_face *face);

// Writes the name of its family, which is cut to fit and may be empty.
void lm_face_family(const lm_face *face, char *name, unsigned size);
limn_font_metrics lm_face_metrics(const lm_face *face);
bool lm_face_has_feature(const lm_face *face, hb_tag_t feature);

// In ems, with its contours welded. It belongs to the face.
const limn_path *lm_face_glyph(lm_face *face, hb_codepoint_t glyph, limn_error *error);
void lm_face_drop_glyphs(lm_face *face);
