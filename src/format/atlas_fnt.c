// An atlas's metrics in BMFont's format: in whole pixels, with y down from the top of a line. Its
// text and its XML have the same tags and keys.
#include "atlas/patch.h"
#include "base/error.h"
#include "base/label.h"
#include "format/atlas_files.h"
#include "format/text_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
    const limn_atlas *atlas;
    const char *picture;
    bool is_xml;
    lm_listing *to;
} writer;

typedef struct number {
    const char *key;
    double value;
} number;

static double pixels_in(const writer *w, double ems) { return round(ems * w->atlas->options.em); }

static void start_tag(const writer *w, const char *tag) {
    lm_listing_print(w->to, w->is_xml ? "<%s" : "%s", tag);
}

// The text form has no way to write a double quote, so it gets a single one.
static void put_text(const writer *w, const char *key, const char *text) {
    lm_listing_print(w->to, " %s=\"", key);
    for (; *text; text++) {
        if (w->is_xml && strchr("\"&<>", *text))
            lm_listing_print(w->to, "&#%d;", *text);
        else
            lm_listing_print(w->to, "%c", *text == '"' ? '\'' : *text);
    }
    lm_listing_print(w->to, "\"");
}

static void put_word(const writer *w, const char *key, const char *word) {
    lm_listing_print(w->to, w->is_xml ? " %s=\"%s\"" : " %s=%s", key, word);
}

// The list ends with a zeroed one.
static void put_numbers(const writer *w, const number *numbers) {
    for (; numbers->key; numbers++) put_word(w, numbers->key, LM_DECIMAL(numbers->value, 3));
}

#define PUT(w, ...) put_numbers(w, (const number[]){__VA_ARGS__, {0}})

static void end_line(const writer *w, const char *in_xml) {
    lm_listing_print(w->to, "%s\n", w->is_xml ? in_xml : "");
}

static void put_xml(const writer *w, const char *line) {
    if (w->is_xml) lm_listing_print(w->to, "%s\n", line);
}

static void write_header(const writer *w) {
    const lm_atlas_metrics *m = &w->atlas->metrics;
    start_tag(w, "info");
    put_text(w, "face", *m->name ? m->name : "icons");
    PUT(w, {"size", pixels_in(w, 1)}, {"bold", 0}, {"italic", 0});
    put_text(w, "charset", "");
    PUT(w, {"unicode", 1}, {"stretchH", 100}, {"smooth", 1}, {"aa", 1});
    put_word(w, "padding", "0,0,0,0");
    put_word(w, "spacing", "1,1");
    end_line(w, "/>");
    start_tag(w, "common");
    PUT(w, {"lineHeight", pixels_in(w, m->line_height)}, {"base", pixels_in(w, m->ascender)},
        {"scaleW", w->atlas->texture.width}, {"scaleH", w->atlas->texture.height}, {"pages", 1},
        {"packed", 0});
    end_line(w, "/>");
    put_xml(w, "<pages>");
    start_tag(w, "page");
    PUT(w, {"id", 0});
    put_text(w, "file", w->picture);
    end_line(w, "/>");
    put_xml(w, "</pages>");
}

static void write_characters(const writer *w) {
    start_tag(w, "chars");
    PUT(w, {"count", (double)w->atlas->entries.count});
    end_line(w, ">");
    const limn_atlas_glyph *g;
    for (size_t i = 0; (g = limn_atlas_glyph_at(w->atlas, i)); i++) {
        start_tag(w, "char");
        PUT(w, {"id", g->character}, {"x", g->region.x}, {"y", g->region.y},
            {"width", g->region.width}, {"height", g->region.height}, {"xoffset", g->left},
            {"yoffset", pixels_in(w, w->atlas->metrics.ascender) - g->top},
            {"xadvance", pixels_in(w, g->advance)}, {"page", 0}, {"chnl", 15});
        end_line(w, "/>");
    }
    put_xml(w, "</chars>");
}

static int to_character(const void *character, const void *entry) {
    uint32_t a = *(const uint32_t *)character, b = ((const lm_atlas_entry *)entry)->glyph.character;
    return (a > b) - (a < b);
}

// It makes up for the rounding of the advance, so that the pair is off by half a pixel at most.
static double amount_of(const writer *w, const limn_kerning *k) {
    const lm_atlas_entry *left = bsearch(&k->left, w->atlas->entries.items, w->atlas->entries.count,
                                         sizeof *left, to_character);
    return pixels_in(w, left->glyph.advance + k->advance) - pixels_in(w, left->glyph.advance);
}

static void write_kernings(const writer *w) {
    const limn_kerning *k;
    double count = 0;
    for (size_t i = 0; (k = limn_atlas_kerning_at(w->atlas, i)); i++) count += amount_of(w, k) != 0;
    start_tag(w, "kernings");
    PUT(w, {"count", count});
    end_line(w, ">");
    for (size_t i = 0; (k = limn_atlas_kerning_at(w->atlas, i)); i++) {
        if (amount_of(w, k) == 0) continue;
        start_tag(w, "kerning");
        PUT(w, {"first", k->left}, {"second", k->right}, {"amount", amount_of(w, k)});
        end_line(w, "/>");
    }
    put_xml(w, "</kernings>");
}

// `distanceField` is not BMFont's own. It comes last, since some readers take the lines by their
// order.
static void write_fnt(void *context, lm_listing *to) {
    writer *w = context;
    w->to = to;
    put_xml(w, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<font>");
    write_header(w);
    write_characters(w);
    write_kernings(w);
    start_tag(w, "distanceField");
    put_word(w, "fieldType", lm_has_channels(w->atlas->options.format) ? "msdf" : "sdf");
    PUT(w, {"distanceRange", w->atlas->options.range});
    end_line(w, "/>");
    put_xml(w, "</font>");
}

bool lm_write_atlas_fnt(const limn_atlas *atlas, const char *picture, bool is_xml,
                        lm_output_file *file, limn_error *error) {
    if (!lm_atlas_check_baked(atlas, error) ||
        !lm_check_label("the picture's name", picture, LM_PATH_SIZE, error))
        return false;
    if (!is_xml && strchr(picture, '"'))
        return lm_fail(
            error, LIMN_ERROR_ARGUMENT,
            "a .fnt file cannot name the picture '%s', since it has no way to write a '\"'",
            picture);
    return lm_write_text(write_fnt, &(writer){atlas, picture, is_xml, NULL}, file, error);
}

bool limn_atlas_save_fnt(const limn_atlas *atlas, const char *picture, bool is_xml,
                         const char *path, limn_error *error) {
    lm_output_file file;
    bool ok = lm_output_open(&file, path, error) &&
              lm_write_atlas_fnt(atlas, picture, is_xml, &file, error);
    return lm_output_finish(&file, ok, error);
}
