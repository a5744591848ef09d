// Lays out <text>: gathers its characters with their spans and positions, and sets them in runs.
#include "import/svg/walk.h"

#include "import/svg/font_settings.h"

#include <fribidi.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Against the limit on data, a character counts as about the path data of its outline.
enum { CHARACTER_COST = 256 };

// What one element says of the characters directly in it.
typedef struct span {
    const lm_svg_figure *figure;
    lm_svg_font_request font;
    lm_svg_font_settings settings;
    double size, letter_spacing, word_spacing, rise, line_height;
    int anchor, baseline;
    bool is_right_to_left;
} span;

enum { X, Y, DX, DY, ROTATE, POSITION_COUNT };

typedef struct character {
    const span *span;
    char bytes[5];
    double positions[POSITION_COUNT]; // NaN where none is given
} character;

typedef struct setting {
    lm_svg_walk *walk;
    LM_ARRAY(character) characters;
    bool ends_in_space; // one that is dropped if no more follows

    lm_svg_part *whole;
    double x, y, line_x;
    // A chunk starts at each absolute position, and is anchored as a whole.
    lm_svg_part *chunk;
    const span *chunk_span;
    double chunk_start, chunk_end;
} setting;

// ---- Gathering ----------------------------------------------------------------------------------

static span *new_span(setting *s, const lm_element *element, const lm_svg_context *context,
                      const span *parent) {
    const lm_svg_value *of = context->style.of;
    lm_svg_units ems = context->units; // percentages here are of the font's size
    ems.width = ems.em;
    span *made = lm_svg_allocate(s->walk->svg, sizeof *made);
    if (!made) return NULL;
    const lm_svg_value *height = &of[LM_SVG_LINE_HEIGHT];
    *made = (span){
        .figure = lm_svg_paint(s->walk, element, context),
        .font = {of[LM_SVG_FONT_FAMILY].text, of[LM_SVG_FONT_WEIGHT].length.number,
                 of[LM_SVG_FONT_STRETCH].length.number, of[LM_SVG_FONT_STYLE].keyword != 0},
        .settings = {lm_svg_font_variations(s->walk->svg, element, &context->style),
                     lm_svg_font_features(s->walk->svg, element, &context->style)},
        .size = ems.em,
        .letter_spacing = lm_svg_pixels(of[LM_SVG_LETTER_SPACING].length, &ems, LM_SVG_ACROSS),
        .word_spacing = lm_svg_pixels(of[LM_SVG_WORD_SPACING].length, &ems, LM_SVG_ACROSS),
        .rise = parent ? parent->rise + of[LM_SVG_BASELINE_SHIFT].length.number : 0,
        .line_height = height->length.number * (height->keyword ? ems.em : 1),
        .anchor = of[LM_SVG_TEXT_ANCHOR].keyword,
        .baseline = of[LM_SVG_DOMINANT_BASELINE].keyword,
        .is_right_to_left = of[LM_SVG_DIRECTION].keyword,
    };
    size_t bytes = strlen(made->settings.variations) + strlen(made->settings.features);
    return made->figure && lm_svg_spend(s->walk, element, 0, bytes) ? made : NULL;
}

static void add_characters(setting *s, const char *text, const span *from, int white_space) {
    bool keeps_spaces = white_space == LM_SVG_KEEP_SPACES || white_space >= LM_SVG_KEEP_BOTH;
    while (*text && lm_svg_spend(s->walk, from->figure->element, 0, CHARACTER_COST)) {
        character c = {.span = from, .positions = {NAN, NAN, NAN, NAN, NAN}};
        size_t length = 0;
        do c.bytes[length++] = *text++;
        while (length < 4 && (*text & 0xc0) == 0x80);
        if (*c.bytes == '\n' && white_space >= LM_SVG_KEEP_LINES) {
            s->characters.count -= s->ends_in_space;
        } else if (strchr(LM_SVG_SPACE, *c.bytes)) {
            *c.bytes = ' ';
            size_t count = s->characters.count;
            if (!keeps_spaces && (!count || strchr(" \n", *s->characters.items[count - 1].bytes)))
                continue;
        }
        s->ends_in_space = *c.bytes == ' ' && !keeps_spaces;
        if (!LM_PUSH(s->characters, c)) lm_svg_fail_memory(s->walk->svg);
    }
}

// An inner element has come first, and its positions stand. The last rotation goes on to the end.
static void assign_positions(setting *s, const lm_element *element, const lm_svg_units *units,
                             size_t first) {
    static const char *const names[POSITION_COUNT] = {"x", "y", "dx", "dy", "rotate"};
    for (int k = 0; k < POSITION_COUNT; k++) {
        const char *list = lm_svg_attribute(element, names[k]);
        double value = NAN;
        for (size_t i = first; i < s->characters.count; i++) {
            lm_svg_length length;
            if (list && (list = lm_svg_scan_length(lm_svg_skip_comma(list), &length)))
                value =
                    lm_svg_pixels(length, units, k == X || k == DX ? LM_SVG_ACROSS : LM_SVG_DOWN);
            else if (k != ROTATE || isnan(value))
                break;
            if (isnan(s->characters.items[i].positions[k]))
                s->characters.items[i].positions[k] = value;
        }
    }
}

static void warn_of_omissions(lm_svg *svg, const lm_element *element, const lm_svg_style *style) {
    if (lm_svg_attribute(element, "textLength"))
        lm_svg_warn(svg, element, "is set at its natural length, without its textLength");
    if (style->of[LM_SVG_TEXT_DECORATION].keyword)
        lm_svg_warn(svg, element, "is set without the line of its text-decoration");
    if (style->of[LM_SVG_TEXT_TRANSFORM].keyword)
        lm_svg_warn(svg, element, "is set as it is spelt, without its text-transform");
    if (element->tag == LM_TAG_TEXT &&
        style->of[LM_SVG_WRITING_MODE].keyword >= LM_SVG_WRITING_VERTICAL)
        lm_svg_warn(svg, element, "is set across, without its vertical writing-mode");
}

static void gather(setting *s, const lm_element *element, const lm_svg_context *context,
                   const span *parent) {
    lm_svg_walk *walk = s->walk;
    const span *own = new_span(s, element, context, parent);
    size_t first = s->characters.count;
    warn_of_omissions(walk->svg, element, &context->style);
    for (const lm_element *child = element->first; child; child = child->next) {
        if (!own || !lm_svg_spend(walk, element, 0, 1 + child->size)) return;
        if (child->tag == LM_TAG_CHARACTERS)
            add_characters(s, child->characters, own,
                           context->style.of[LM_SVG_WHITE_SPACE].keyword);
        bool is_span = child->tag == LM_TAG_TSPAN || child->tag == LM_TAG_A;
        if (!is_span && child->tag != LM_TAG_TEXT_PATH && child->tag != LM_TAG_TREF) continue;
        lm_svg_context inner = *context;
        if (!lm_svg_enter(walk, &inner, child)) continue;
        if (is_span)
            gather(s, child, &inner, own);
        else
            lm_svg_leave_out(walk, child, &inner, "such text must first be converted to paths");
    }
    assign_positions(s, element, &context->units, first);
}

// ---- Setting ------------------------------------------------------------------------------------

static void end_chunk(setting *s) {
    if (!s->chunk) return;
    const span *first = s->chunk_span;
    double share =
        (first->is_right_to_left ? LM_SVG_ANCHOR_END - first->anchor : first->anchor) / 2.0;
    s->chunk->matrix.e = (s->chunk_start - s->chunk_end) * share;
    for (lm_svg_part *run = s->chunk->first; run && first->is_right_to_left; run = run->next)
        run->matrix.e = s->chunk_start + s->chunk_end - run->matrix.e - run->figure->run.advance;
    s->x += s->chunk->matrix.e;
    lm_svg_adopt(s->whole, s->chunk);
    s->chunk = NULL;
}

static double given(const character *c, int k) {
    return isnan(c->positions[k]) ? 0 : c->positions[k];
}

static void move_to_character(setting *s, const character *c) {
    if (!isnan(c->positions[X]) || !isnan(c->positions[Y])) end_chunk(s);
    if (!isnan(c->positions[X])) s->x = s->line_x = c->positions[X];
    if (!isnan(c->positions[Y])) s->y = c->positions[Y];
    s->x += given(c, DX), s->y += given(c, DY);
    if (s->chunk) return;
    s->chunk = lm_svg_new_part(s->walk->svg, LM_SVG_IDENTITY);
    s->chunk_span = c->span;
    s->chunk_start = s->chunk_end = s->x;
}

// How far above the font's own baseline the dominant one is, in ems.
static double baseline_height(int baseline, const limn_font_metrics *font) {
    if (baseline >= LM_SVG_BASELINE_BOTTOM) return -font->descent;
    if (baseline >= LM_SVG_BASELINE_TOP) return font->ascent;
    switch (baseline) {
    case LM_SVG_BASELINE_MIDDLE: return font->x_height / 2;
    case LM_SVG_BASELINE_CENTRAL: return (font->ascent - font->descent) / 2;
    case LM_SVG_BASELINE_HANGING: return 0.8 * font->ascent;
    case LM_SVG_BASELINE_MATHEMATICAL: return font->ascent / 2;
    default: return 0;
    }
}

static bool lacks_character(const limn_error *error) {
    return error->status == LIMN_ERROR_FILE || error->status == LIMN_ERROR_UNSUPPORTED;
}

// Writes the run's text, and leaves out with a warning each character that no font has if asked.
static bool spell(lm_svg *svg, lm_svg_figure *figure, const character *characters, size_t count,
                  bool checks_each, limn_error *error) {
    lm_svg_run *run = &figure->run;
    char *out = lm_svg_allocate(svg, 4 * count + 1);
    if (!(run->text = out)) return lm_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        const char *bytes = characters[i].bytes;
        if (!checks_each || limn_text_advance(run->font, bytes, NULL, &run->advance, error))
            out = stpcpy(out, bytes);
        else if (!lacks_character(error))
            return false;
        else
            lm_svg_warn(svg, figure->element, "is set with a character left out: %s",
                        error->message);
    }
    limn_typesetting typesetting = limn_default_typesetting();
    typesetting.letter_spacing = run->spacing / run->size;
    bool ok = limn_text_advance(run->font, run->text, &typesetting, &run->advance, error);
    run->advance *= run->size;
    return ok;
}

static void set_run(setting *s, const character *characters, size_t count, limn_font *font) {
    lm_svg *svg = s->walk->svg;
    const span *own = characters->span;
    lm_svg_figure *figure = lm_svg_allocate(svg, sizeof *figure);
    lm_svg_part *part = lm_svg_new_part(svg, lm_svg_rotation(given(characters, ROTATE)));
    if (!figure || !part) return;
    *figure = *own->figure;
    figure->run = (lm_svg_run){.font = font, .size = own->size, .spacing = own->letter_spacing};
    limn_error error;
    if (!spell(svg, figure, characters, count, false, &error) &&
        !(lacks_character(&error) && spell(svg, figure, characters, count, true, &error)))
        lm_svg_fail(svg, error.status, figure->element, "cannot be set: %s", error.message);
    part->figure = figure;
    part->matrix.e = s->x;
    part->matrix.f =
        s->y - own->rise + own->size * baseline_height(own->baseline, limn_font_measures(font));
    lm_svg_adopt(s->chunk, part);
    s->chunk_end = s->x + figure->run.advance;
    s->x = s->chunk_end + own->letter_spacing;
    if (*characters[count - 1].bytes == ' ') s->x += own->word_spacing;
}

static bool is_mark(const character *c) {
    FriBidiChar code[sizeof c->bytes];
    return fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, c->bytes,
                                      (FriBidiStrIndex)strlen(c->bytes), code) == 1 &&
           fribidi_get_bidi_type(*code) == FRIBIDI_TYPE_NSM;
}

// An accent stays on its letter, whatever span or position it has.
static bool continues_run(const character *before, const character *c) {
    if (*before->bytes != '\n' && is_mark(c)) return true;
    return c->span == before->span && *c->bytes != '\n' && *before->bytes != '\n' &&
           isnan(c->positions[X]) && isnan(c->positions[Y]) && given(c, DX) == 0 &&
           given(c, DY) == 0 && given(c, ROTATE) == 0 && given(before, ROTATE) == 0 &&
           (*before->bytes != ' ' || c->span->word_spacing == 0);
}

static void set_characters(setting *s) {
    const character *all = s->characters.items;
    for (size_t first = 0, end = 1; first < s->characters.count; first = end++) {
        while (end < s->characters.count && continues_run(&all[end - 1], &all[end])) end++;
        const span *own = all[first].span;
        move_to_character(s, &all[first]);
        limn_font *font = lm_svg_find_font(s->walk->svg, &s->walk->fonts, own->figure->element,
                                           own->font, own->settings);
        if (!font) return;
        if (*all[first].bytes == '\n') {
            end_chunk(s);
            s->x = s->line_x;
            s->y += own->line_height > 0 ? own->line_height
                                         : own->size * limn_font_measures(font)->line_height;
        } else if (own->size > 0) {
            set_run(s, &all[first], end - first, font);
        }
    }
    end_chunk(s);
}

lm_svg_part *lm_svg_walk_text(lm_svg_walk *walk, const lm_element *text,
                              const lm_svg_context *context) {
    setting s = {.walk = walk, .whole = lm_svg_new_part(walk->svg, LM_SVG_IDENTITY)};
    gather(&s, text, context, NULL);
    s.characters.count -= s.ends_in_space;
    if (!walk->svg->has_failed) set_characters(&s);
    free(s.characters.items);
    return s.whole;
}
