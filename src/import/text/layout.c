// Shapes each run with HarfBuzz, and places the runs in lines and the lines in a block.
#include "import/text/layout.h"

#include "base/sized.h"
#include "import/text/characters.h"
#include "import/text/runs.h"

#include <math.h>
#include <stdlib.h>

enum { SPACES_IN_A_TAB = 8, MAX_EMS = 1000 };

typedef struct typesetter {
    limn_font *font;
    limn_typesetting settings;
    lm_text_layout *layout;
    limn_error *error;
    lm_characters characters;
    LM_ARRAY(hb_feature_t) features; // `ligatures` switched off, and then the font's
    lm_text_runs runs;
    size_t line_count;

    // The line being set.
    const uint32_t *line;
    size_t length;
    double x;
    enum { AFTER_NOTHING, AFTER_LETTER, AFTER_JOINED_LETTER } place;
} typesetter;

// What letter spacing switches off, as it does in CSS.
static const char *const ligatures[] = {"-liga", "-clig", "-dlig", "-hlig"};

// ---- Runs ----

// Scripts whose letters touch, so that a gap between them would break the word.
static bool is_joined(hb_script_t script) {
    static const hb_script_t scripts[] = {
        HB_SCRIPT_ARABIC,     HB_SCRIPT_SYRIAC,  HB_SCRIPT_NKO,      HB_SCRIPT_MANDAIC,
        HB_SCRIPT_MONGOLIAN,  HB_SCRIPT_ADLAM,   HB_SCRIPT_PHAGS_PA, HB_SCRIPT_HANIFI_ROHINGYA,
        HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI};
    for (size_t i = 0; i < LM_COUNT(scripts); i++)
        if (script == scripts[i]) return true;
    return false;
}

static bool shape(typesetter *t, const lm_text_run *run) {
    hb_buffer_t *buffer = t->font->buffer;
    hb_buffer_reset(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(buffer, run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run->script);
    hb_buffer_set_language(buffer, t->font->language);
    // With the rest of the line as context, letters join across a change of face.
    hb_buffer_add_codepoints(buffer, t->line, (int)t->length, (unsigned)run->start,
                             (int)run->count);
    size_t first =
        t->settings.letter_spacing != 0 && !is_joined(run->script) ? 0 : LM_COUNT(ligatures);
    hb_shape(run->face->font, buffer, t->features.items + first,
             (unsigned)(t->features.count - first));
    return hb_buffer_allocation_successful(buffer) || lm_fail_memory(t->error);
}

// Spacing goes between clusters and not after the last, so that a centred line stays centred.
static void start_cluster(typesetter *t, const lm_text_run *run, uint32_t character) {
    bool joins = is_joined(run->script) &&
                 hb_unicode_general_category(hb_unicode_funcs_get_default(), character) !=
                     HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
    if (t->place == AFTER_LETTER || (t->place == AFTER_JOINED_LETTER && !joins))
        t->x += t->settings.letter_spacing;
    t->place = joins ? AFTER_JOINED_LETTER : AFTER_LETTER;
}

static bool set_run(typesetter *t, const lm_text_run *run) {
    if (!shape(t, run)) return false;
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(t->font->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(t->font->buffer, NULL);
    double em = run->face->em, baseline = -(double)t->line_count * t->settings.line_height;
    for (unsigned i = 0; i < count; i++) {
        uint32_t character = t->line[glyphs[i].cluster];
        if (!glyphs[i].codepoint)
            return lm_fail(t->error, LIMN_ERROR_FILE,
                           "the font '%s' has no glyph for the character U+%04X with its marks",
                           run->face->file, character);
        if (!i || glyphs[i].cluster != glyphs[i - 1].cluster) start_cluster(t, run, character);
        lm_placed_glyph placed = {run->face, glyphs[i].codepoint, t->x + positions[i].x_offset / em,
                                  baseline + positions[i].y_offset / em};
        if (!LM_PUSH(t->layout->glyphs, placed)) return lm_fail_memory(t->error);
        t->x += positions[i].x_advance / em;
    }
    return true;
}

static void set_tab(typesetter *t) {
    const lm_face *face = t->font->face;
    hb_codepoint_t glyph;
    double space = 0;
    if (hb_font_get_nominal_glyph(face->font, ' ', &glyph))
        space = hb_font_get_glyph_h_advance(face->font, glyph) / face->em;
    double stop = SPACES_IN_A_TAB * (space > 0 ? space : 0.25);
    t->x = (floor(t->x / stop + 1e-9) + 1) * stop; // on a stop to within rounding is past it
    t->place = AFTER_NOTHING;
}

// ---- Lines ----

static bool set_line(typesetter *t) {
    lm_text_layout *layout = t->layout;
    size_t first = layout->glyphs.count;
    t->x = 0;
    t->place = AFTER_NOTHING;
    t->runs.count = 0;
    if (t->length && !lm_find_text_runs(t->font, t->line, t->length, &t->runs, t->error))
        return false;
    for (size_t i = 0; i < t->runs.count; i++) {
        if (!t->runs.items[i].face)
            set_tab(t);
        else if (!set_run(t, &t->runs.items[i]))
            return false;
    }
    static const double shares[] = {[LIMN_ALIGN_CENTER] = 0.5, [LIMN_ALIGN_RIGHT] = 1};
    for (size_t i = first; i < layout->glyphs.count; i++)
        layout->glyphs.items[i].x -= t->x * shares[t->settings.align];
    layout->advance = fmax(layout->advance, t->x);
    t->line_count++;
    return true;
}

static bool ends_line(uint32_t character) {
    return (character >= '\n' && character <= '\r') || character == 0x85 || character == 0x2028 ||
           character == 0x2029;
}

// A break at the very end starts no further line, as in a text file.
static bool set_lines(typesetter *t) {
    const uint32_t *characters = t->characters.items;
    for (size_t at = 0, count = t->characters.count; at < count; at++) {
        t->line = characters + at;
        for (t->length = 0; at < count && !ends_line(characters[at]); at++) t->length++;
        if (!set_line(t)) return false;
        at += at + 1 < count && characters[at] == '\r' && characters[at + 1] == '\n';
    }
    return true;
}

static double anchor_height(const typesetter *t) {
    const limn_font_metrics *metrics = &t->font->metrics;
    double last_baseline = (1 - (double)t->line_count) * t->settings.line_height;
    switch (t->settings.anchor) {
    case LIMN_ANCHOR_TOP: return metrics->ascent;
    case LIMN_ANCHOR_MIDDLE: return (metrics->cap_height + last_baseline) / 2;
    case LIMN_ANCHOR_BOTTOM: return last_baseline - metrics->descent;
    default: return 0;
    }
}

// ---- Arguments ----

static bool read_settings(typesetter *t, const limn_typesetting *given) {
    limn_typesetting *s = &t->settings;
    if (!lm_read_sized(s, sizeof *s, given, "limn_default_typesetting", t->error)) return false;
    if ((unsigned)s->align > LIMN_ALIGN_RIGHT || (unsigned)s->anchor > LIMN_ANCHOR_BOTTOM)
        return lm_fail(t->error, LIMN_ERROR_ARGUMENT, "the text's align or anchor is unknown");
    if (!(fabs(s->letter_spacing) <= MAX_EMS))
        return lm_fail(t->error, LIMN_ERROR_ARGUMENT,
                       "letter spacing must be from -%d to %d ems, not %g", MAX_EMS, MAX_EMS,
                       s->letter_spacing);
    if (!(s->line_height >= 0 && s->line_height <= MAX_EMS))
        return lm_fail(t->error, LIMN_ERROR_ARGUMENT,
                       "a line's height must be from 0 to %d ems, not %g", MAX_EMS, s->line_height);
    if (s->line_height == 0) s->line_height = t->font->metrics.line_height;
    return true;
}

static bool list_features(typesetter *t) {
    if (!LM_RESERVE(t->features, LM_COUNT(ligatures) + t->font->features.count))
        return lm_fail_memory(t->error);
    for (size_t i = 0; i < LM_COUNT(ligatures); i++)
        hb_feature_from_string(ligatures[i], -1, &t->features.items[t->features.count++]);
    for (size_t i = 0; i < t->font->features.count; i++)
        t->features.items[t->features.count++] = t->font->features.items[i];
    return true;
}

static bool decode(typesetter *t, const char *text) {
    size_t most_bytes = 4 * (size_t)LM_MAX_TEXT_CHARACTERS, length = strnlen(text, most_bytes + 1);
    if (length <= most_bytes && !lm_decode_text(&t->characters, text, length, t->error))
        return false;
    if (length > most_bytes || t->characters.count > LM_MAX_TEXT_CHARACTERS)
        return lm_fail(t->error, LIMN_ERROR_LIMIT, "the text has over %d characters",
                       LM_MAX_TEXT_CHARACTERS);
    return true;
}

bool lm_lay_out_text(limn_font *font, const char *text, const limn_typesetting *typesetting,
                     lm_text_layout *layout, limn_error *error) {
    if (!font || !text)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the %s is NULL", font ? "text" : "font");
    typesetter t = {.font = font, .layout = layout, .error = error};
    bool ok =
        read_settings(&t, typesetting) && list_features(&t) && decode(&t, text) && set_lines(&t);
    double height = ok ? anchor_height(&t) : 0;
    for (size_t i = 0; i < layout->glyphs.count; i++) layout->glyphs.items[i].y -= height;
    free(t.characters.items);
    free(t.features.items);
    free(t.runs.items);
    return ok;
}
