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

typedef struct typesetter {
    lm_svg_walk *walk;
    LM_ARRAY(character) characters;
    bool ends_in_space; // one that is dropped if no more follows

    lm_svg_part *whole;
    double x, y, line_x;
    // A chunk starts at each absolute position, and is anchored as a whole.
    lm_svg_part *chunk;
    const span *chunk_span;
    double chunk_start, chunk_end;
} typesetter;

// ---- Gathering ----------------------------------------------------------------------------------

static span *new_span(typesetter *t, const lm_element *element, const lm_svg_context *context,
                      const span *parent) {
    const lm_svg_value *of = context->style.of;
    lm_svg_units ems = context->units; // percentages here are of the font's size
    ems.width = ems.em;
    span *made = lm_svg_allocate(t->walk->svg, sizeof *made);
    if (!made) return NULL;
    const lm_svg_value *height = &of[LM_SVG_LINE_HEIGHT];
    *made = (span){
        .figure = lm_svg_new_figure(t->walk, element, context),
        .font = {of[LM_SVG_FONT_FAMILY].text, of[LM_SVG_FONT_WEIGHT].length.number,
                 of[LM_SVG_FONT_STRETCH].length.number, of[LM_SVG_FONT_STYLE].keyword != 0},
        .settings = {lm_svg_font_variations(t->walk->svg, element, &context->style),
                     lm_svg_font_features(t->walk->svg, element, &context->style)},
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
    return made->figure && lm_svg_count_work(t->walk, element, 0, bytes) ? made : NULL;
}

static void add_characters(typesetter *t, const char *text, const span *from, int white_space) {
    bool keeps_spaces = white_space == LM_SVG_KEEP_SPACES || white_space >= LM_SVG_KEEP_BOTH;
    while (*text && lm_svg_count_work(t->walk, from->figure->element, 0, CHARACTER_COST)) {
        character c = {.span = from, .positions = {NAN, NAN, NAN, NAN, NAN}};
        size_t length = 0;
        do c.bytes[length++] = *text++;
        while (length < 4 && (*text & 0xc0) == 0x80);
        if (*c.bytes == '\n' && white_space >= LM_SVG_KEEP_LINES) {
            t->characters.count -= t->ends_in_space;
        } else if (strchr(LM_SVG_SPACE, *c.bytes)) {
            *c.bytes = ' ';
            size_t count = t->characters.count;
            if (!keeps_spaces && (!count || strchr(" \n", *t->characters.items[count - 1].bytes)))
                continue;
        }
        t->ends_in_space = *c.bytes == ' ' && !keeps_spaces;
        if (!LM_PUSH(t->characters, c)) lm_svg_fail_memory(t->walk->svg);
    }
}

// Positions that an inner element has given are kept. The last rotation applies to all that follow.
static void assign_positions(typesetter *t, const lm_element *element, const lm_svg_units *units,
                             size_t first) {
    static const char *const names[POSITION_COUNT] = {"x", "y", "dx", "dy", "rotate"};
    for (int k = 0; k < POSITION_COUNT; k++) {
        const char *list = lm_svg_attribute(element, names[k]);
        double value = NAN;
        for (size_t i = first; i < t->characters.count; i++) {
            lm_svg_length length;
            if (list && (list = lm_svg_scan_length(lm_svg_skip_comma(list), &length)))
                value =
                    lm_svg_pixels(length, units, k == X || k == DX ? LM_SVG_ACROSS : LM_SVG_DOWN);
            else if (k != ROTATE || isnan(value))
                break;
            if (isnan(t->characters.items[i].positions[k]))
                t->characters.items[i].positions[k] = value;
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

static void gather(typesetter *t, const lm_element *element, const lm_svg_context *context,
                   const span *parent) {
    lm_svg_walk *walk = t->walk;
    const span *own = new_span(t, element, context, parent);
    size_t first = t->characters.count;
    warn_of_omissions(walk->svg, element, &context->style);
    for (const lm_element *child = element->first; child; child = child->next) {
        if (!own || !lm_svg_count_work(walk, element, 0, 1 + child->size)) return;
        if (child->tag == LM_TAG_CHARACTERS)
            add_characters(t, child->characters, own,
                           context->style.of[LM_SVG_WHITE_SPACE].keyword);
        bool is_span = child->tag == LM_TAG_TSPAN || child->tag == LM_TAG_A;
        if (!is_span && child->tag != LM_TAG_TEXT_PATH && child->tag != LM_TAG_TREF) continue;
        lm_svg_context inner = *context;
        if (!lm_svg_enter(walk, &inner, child)) continue;
        if (is_span)
            gather(t, child, &inner, own);
        else
            lm_svg_leave_out(walk, child, &inner, "such text must first be converted to paths");
    }
    assign_positions(t, element, &context->units, first);
}

// ---- Setting ------------------------------------------------------------------------------------

static void end_chunk(typesetter *t) {
    if (!t->chunk) return;
    const span *first = t->chunk_span;
    double share =
        (first->is_right_to_left ? LM_SVG_ANCHOR_END - first->anchor : first->anchor) / 2.0;
    t->chunk->matrix.e = (t->chunk_start - t->chunk_end) * share;
    for (lm_svg_part *run = t->chunk->first; run && first->is_right_to_left; run = run->next)
        run->matrix.e = t->chunk_start + t->chunk_end - run->matrix.e - run->figure->run.advance;
    t->x += t->chunk->matrix.e;
    lm_svg_append(t->whole, t->chunk);
    t->chunk = NULL;
}

static double given(const character *c, int k) {
    return isnan(c->positions[k]) ? 0 : c->positions[k];
}

static void move_to_character(typesetter *t, const character *c) {
    if (!isnan(c->positions[X]) || !isnan(c->positions[Y])) end_chunk(t);
    if (!isnan(c->positions[X])) t->x = t->line_x = c->positions[X];
    if (!isnan(c->positions[Y])) t->y = c->positions[Y];
    t->x += given(c, DX), t->y += given(c, DY);
    if (t->chunk) return;
    t->chunk = lm_svg_new_part(t->walk->svg, LM_SVG_IDENTITY);
    t->chunk_span = c->span;
    t->chunk_start = t->chunk_end = t->x;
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

// Gives the run its text and its advance. With `drops_missing`, each character that no font has is
// left out with a warning.
static bool measure_run(lm_svg *svg, lm_svg_figure *figure, const character *characters,
                        size_t count, bool drops_missing, limn_error *error) {
    lm_svg_run *run = &figure->run;
    char *out = lm_svg_allocate(svg, 4 * count + 1);
    if (!(run->text = out)) return lm_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        const char *bytes = characters[i].bytes;
        if (!drops_missing || limn_text_advance(run->font, bytes, NULL, &run->advance, error))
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

static void set_run(typesetter *t, const character *characters, size_t count, limn_font *font) {
    lm_svg *svg = t->walk->svg;
    const span *own = characters->span;
    lm_svg_figure *figure = lm_svg_allocate(svg, sizeof *figure);
    lm_svg_part *part = lm_svg_new_part(svg, lm_svg_rotation(given(characters, ROTATE)));
    if (!figure || !part) return;
    *figure = *own->figure;
    figure->run = (lm_svg_run){.font = font, .size = own->size, .spacing = own->letter_spacing};
    limn_error error;
    if (!measure_run(svg, figure, characters, count, false, &error) &&
        !(lacks_character(&error) && measure_run(svg, figure, characters, count, true, &error)))
        lm_svg_fail(svg, error.status, figure->element, "cannot be set: %s", error.message);
    part->figure = figure;
    part->matrix.e = t->x;
    part->matrix.f =
        t->y - own->rise + own->size * baseline_height(own->baseline, limn_font_measures(font));
    lm_svg_append(t->chunk, part);
    t->chunk_end = t->x + figure->run.advance;
    t->x = t->chunk_end + own->letter_spacing;
    if (*characters[count - 1].bytes == ' ') t->x += own->word_spacing;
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

static void set_characters(typesetter *t) {
    const character *all = t->characters.items;
    for (size_t first = 0, end = 1; first < t->characters.count; first = end++) {
        while (end < t->characters.count && continues_run(&all[end - 1], &all[end])) end++;
        const span *own = all[first].span;
        move_to_character(t, &all[first]);
        limn_font *font = lm_svg_find_font(t->walk->svg, &t->walk->fonts, own->figure->element,
                                           own->font, own->settings);
        if (!font) return;
        if (*all[first].bytes == '\n') {
            end_chunk(t);
            t->x = t->line_x;
            t->y += own->line_height > 0 ? own->line_height
                                         : own->size * limn_font_measures(font)->line_height;
        } else if (own->size > 0) {
            set_run(t, &all[first], end - first, font);
        }
    }
    end_chunk(t);
}

lm_svg_part *lm_svg_walk_text(lm_svg_walk *walk, const lm_element *text,
                              const lm_svg_context *context) {
    typesetter t = {.walk = walk, .whole = lm_svg_new_part(walk->svg, LM_SVG_IDENTITY)};
    gather(&t, text, context, NULL);
    t.characters.count -= t.ends_in_space;
    if (!walk->svg->has_failed) set_characters(&t);
    free(t.characters.items);
    return t.whole;
}
