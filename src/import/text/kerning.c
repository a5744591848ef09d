// Finds an atlas's kerning by shaping each pair, which works whichever table the font keeps it in.
#include "import/text/kerning.h"

#include <hb-ot.h>

// These would put other glyphs in the place of a pair, which an atlas cannot record.
static const hb_tag_t replacing[] = {HB_TAG('l', 'i', 'g', 'a'), HB_TAG('c', 'l', 'i', 'g'),
                                     HB_TAG('d', 'l', 'i', 'g'), HB_TAG('h', 'l', 'i', 'g'),
                                     HB_TAG('c', 'a', 'l', 't')};

enum { MAX_FEATURES = 64 };

bool lm_shape_without_ligatures(limn_font *font, const uint32_t *characters, unsigned count) {
    hb_buffer_t *buffer = font->buffer;
    hb_buffer_reset(buffer);
    hb_buffer_add_codepoints(buffer, characters, (int)count, 0, (int)count);
    hb_buffer_set_language(buffer, font->language);
    hb_buffer_guess_segment_properties(buffer);
    if (hb_buffer_get_direction(buffer) == HB_DIRECTION_RTL) hb_buffer_reverse(buffer);
    hb_feature_t features[MAX_FEATURES + LM_COUNT(replacing)];
    unsigned used = 0;
    for (; used < font->features.count && used < MAX_FEATURES; used++)
        features[used] = font->features.items[used];
    for (size_t i = 0; i < LM_COUNT(replacing); i++)
        features[used++] =
            (hb_feature_t){replacing[i], 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    hb_shape(font->face->font, buffer, features, used);
    return hb_buffer_allocation_successful(buffer);
}

// The glyphs that the font's GPOS table may kern. Empty if the kerning is elsewhere.
static hb_set_t *kerned_glyphs(hb_face_t *face) {
    static const hb_tag_t features[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG('d', 'i', 's', 't'),
                                        HB_TAG_NONE};
    hb_set_t *lookups = hb_set_create(), *glyphs = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, NULL, NULL, features, lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, glyphs, glyphs, glyphs,
                                           NULL);
    hb_set_destroy(lookups);
    return glyphs;
}

// Ideographs and syllable blocks stand on a grid, and there are too many to try in pairs.
static bool may_kern(const hb_set_t *kerned, lm_letter letter) {
    if (!hb_set_is_empty(kerned)) return hb_set_has(kerned, letter.glyph);
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter.character);
    return script != HB_SCRIPT_HAN && script != HB_SCRIPT_HANGUL;
}

static bool add_pair(limn_atlas *atlas, limn_font *font, lm_letter left, lm_letter right) {
    if (!lm_shape_without_ligatures(font, (uint32_t[]){left.character, right.character}, 2))
        return false;
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(font->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(font->buffer, NULL);
    if (count != 2 || glyphs[0].codepoint != left.glyph || glyphs[1].codepoint != right.glyph)
        return true;
    hb_position_t change = places[0].x_advance - left.advance +
                           (places[1].x_offset - right.offset) - (places[0].x_offset - left.offset);
    return change == 0 || LM_PUSH(atlas->kernings, (limn_kerning){left.character, right.character,
                                                                  change / font->face->em});
}

bool lm_add_kerning(limn_atlas *atlas, limn_font *font, lm_letter *letters, size_t count) {
    hb_set_t *kerned = kerned_glyphs(hb_font_get_face(font->face->font));
    bool ok = hb_set_allocation_successful(kerned);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (letters[i].advance != 0 && may_kern(kerned, letters[i])) letters[kept++] = letters[i];
    hb_set_destroy(kerned);
    for (size_t i = 0; ok && i < kept * kept; i++)
        ok = add_pair(atlas, font, letters[i / kept], letters[i % kept]);
    return ok;
}
