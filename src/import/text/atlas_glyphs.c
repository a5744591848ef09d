// A font's characters as the entries of an atlas.
#include "base/error.h"
#include "base/label.h"
#include "import/text/characters.h"
#include "import/text/kerning.h"
#include "import/text/welds.h"
#include "path/path.h"

#include <hb-ot.h>

#include <stdlib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, MAX_GLYPHS = 32 }; // for one character

typedef LM_ARRAY(lm_letter) letters;

static hb_unicode_general_category_t category_of(uint32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

static bool is_printed(uint32_t character) {
    hb_unicode_general_category_t category = category_of(character);
    return character != BYTE_ORDER_MARK && category != HB_UNICODE_GENERAL_CATEGORY_CONTROL &&
           category != HB_UNICODE_GENERAL_CATEGORY_SURROGATE &&
           category != HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR &&
           category != HB_UNICODE_GENERAL_CATEGORY_PARAGRAPH_SEPARATOR;
}

static double stated_metric(const lm_face *face, hb_ot_metrics_tag_t tag) {
    hb_position_t value;
    hb_ot_metrics_get_position_with_fallback(face->font, tag, &value);
    return value / face->em;
}

static void take_metrics(lm_atlas_metrics *m, const limn_font *font) {
    const lm_face *face = font->face;
    *m = (lm_atlas_metrics){"font",
                            font->metrics.line_height,
                            font->metrics.ascent,
                            -font->metrics.descent,
                            stated_metric(face, HB_OT_METRICS_TAG_UNDERLINE_OFFSET),
                            stated_metric(face, HB_OT_METRICS_TAG_UNDERLINE_SIZE)};
    char name[sizeof m->name];
    lm_face_family(face, name, sizeof name);
    if (lm_check_label("", name, sizeof name, NULL)) memcpy(m->name, name, strlen(name) + 1);
}

// `path` stays NULL if the font lacks the character, or has it only as a picture.
static bool draw_character(limn_font *font, uint32_t character, limn_path **path, lm_letter *letter,
                           limn_error *error) {
    if (!lm_shape_without_ligatures(font, &character, 1)) return lm_fail_memory(error);
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(font->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(font->buffer, NULL);
    if (count == 0 || count > MAX_GLYPHS) return true;
    *letter = (lm_letter){character, count == 1 ? glyphs->codepoint : 0, 0, places->x_offset};
    lm_placed_glyph placed[MAX_GLYPHS];
    double em = font->face->em;
    for (unsigned i = 0; i < count; i++) {
        if (glyphs[i].codepoint == 0) return true;
        placed[i] =
            (lm_placed_glyph){font->face, glyphs[i].codepoint,
                              (letter->advance + places[i].x_offset) / em, places[i].y_offset / em};
        letter->advance += places[i].x_advance;
    }
    const limn_path *first = lm_face_glyph(font->face, glyphs->codepoint, error);
    if (!first) return false;
    if (font->face->has_pictures && first->edges.count == 0 && !lm_is_blank_character(character))
        return true;
    *path = count == 1 && placed->x == 0 && placed->y == 0 ? lm_path_retain(first)
                                                           : lm_weld_glyphs(placed, count, error);
    return *path != NULL;
}

static bool add_character(limn_atlas *atlas, limn_font *font, uint32_t character, letters *added,
                          limn_error *error) {
    limn_path *path = NULL;
    lm_letter letter;
    lm_font_trim(font);
    if (!draw_character(font, character, &path, &letter, error)) return false;
    if (category_of(character) != HB_UNICODE_GENERAL_CATEGORY_UNASSIGNED)
        lm_set_bit(atlas->wanted, character);
    if (!path) return true;
    bool ok =
        lm_atlas_add(atlas,
                     (lm_atlas_entry){
                         {character, .advance = letter.advance / font->face->em}, path, 0, 0, 1},
                     error) &&
        (!letter.glyph || LM_PUSH(*added, letter) || lm_fail_memory(error));
    limn_path_destroy(path);
    return ok;
}

bool limn_atlas_add_characters(limn_atlas *atlas, limn_font *font, const uint32_t *characters,
                               size_t count, limn_error *error) {
    if (!lm_atlas_reopen(atlas, error)) return false;
    if (!font || (!characters && count))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the font or the list of characters is NULL");
    for (size_t i = 0; i < count; i++)
        if (characters[i] >= LM_CHARACTER_COUNT)
            return lm_fail(error, LIMN_ERROR_ARGUMENT, "0x%X is not a Unicode character",
                           characters[i]);
    if (!*atlas->metrics.name) take_metrics(&atlas->metrics, font);
    letters added = {0};
    uint8_t *tried = calloc(1, sizeof atlas->present);
    bool ok = tried || lm_fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t c = characters[i];
        if (!lm_has_bit(tried, c) && !lm_has_bit(atlas->present, c) && is_printed(c))
            ok = add_character(atlas, font, c, &added, error);
        lm_set_bit(tried, c);
    }
    ok = ok && (lm_add_kerning(atlas, font, added.items, added.count) || lm_fail_memory(error));
    free(tried);
    free(added.items);
    return ok;
}

bool limn_atlas_add_text(limn_atlas *atlas, limn_font *font, const char *text, limn_error *error) {
    lm_characters list = {0};
    bool ok = (text || lm_fail(error, LIMN_ERROR_ARGUMENT, "the text is NULL")) &&
              lm_add_characters_of(&list, text, strlen(text), error) &&
              limn_atlas_add_characters(atlas, font, list.items, list.count, error);
    free(list.items);
    return ok;
}
