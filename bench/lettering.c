// Sets a page of words in Roboto.
#include "lettering.h"

#include "import/text/layout.h"

#include <err.h>
#include <stdlib.h>

static char *make_text(int lines, int glyphs_in_a_line) {
    static const char *const words[] = {
        "the",   "distance", "of",     "a",      "point",   "to",    "edge,", "Field",
        "is",    "signed",   "inside", "and",    "outside", "every", "shape", "Union",
        "blend", "2048",     "with",   "curves", "quickly", "by",    "zero.", "glyphs"};
    char *text = malloc((size_t)lines * (2 * (size_t)glyphs_in_a_line + 1)), *end = text;
    if (!text) err(1, "text");
    uint64_t state = 1;
    for (int line = 0; line < lines; line++) {
        for (int left = glyphs_in_a_line; left > 0; *end++ = left ? ' ' : '\n') {
            const char *word = words[(size_t)(next_random(&state) * 1000) % COUNT(words)];
            for (; *word && left > 0; left--) *end++ = *word++;
        }
    }
    end[-1] = '\0';
    return text;
}

// ---- HarfBuzz's outlines as Cairo's path data ----

typedef struct recorder {
    LM_ARRAY(cairo_path_data_t) data;
    double x, y, em;
} recorder;

static void record(recorder *r, cairo_path_data_type_t type, int count, const float *points) {
    bool ok = LM_PUSH(r->data, (cairo_path_data_t){.header = {type, 1 + count}});
    for (int i = 0; i < count; i++, points += 2)
        ok &= LM_PUSH(r->data, (cairo_path_data_t){
                                   .point = {r->x + points[0] / r->em, r->y + points[1] / r->em}});
    if (!ok) err(1, "curves");
}

#define UNUSED __attribute__((unused))
#define PEN hb_draw_funcs_t *functions UNUSED, void *to, hb_draw_state_t *state UNUSED

static void move_to(PEN, float x, float y, void *user UNUSED) {
    record(to, CAIRO_PATH_MOVE_TO, 1, (float[]){x, y});
}

static void line_to(PEN, float x, float y, void *user UNUSED) {
    record(to, CAIRO_PATH_LINE_TO, 1, (float[]){x, y});
}

// Cairo has no quadratic curves, and HarfBuzz raises them to cubic ones exactly.
static void cubic_to(PEN, float x1, float y1, float x2, float y2, float x, float y,
                     void *user UNUSED) {
    record(to, CAIRO_PATH_CURVE_TO, 3, (float[]){x1, y1, x2, y2, x, y});
}

static void close_path(PEN, void *user UNUSED) { record(to, CAIRO_PATH_CLOSE_PATH, 0, NULL); }

static void record_glyphs(lettering *page, const lm_text_layout *layout) {
    hb_draw_funcs_t *functions = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(functions, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(functions, line_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(functions, cubic_to, NULL, NULL);
    hb_draw_funcs_set_close_path_func(functions, close_path, NULL, NULL);
    if (!(page->glyphs = calloc(layout->glyphs.count, sizeof *page->glyphs))) err(1, "glyphs");
    recorder r = {0};
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        const lm_placed_glyph *placed = &layout->glyphs.items[i];
        size_t start = r.data.count;
        r.x = placed->x, r.y = placed->y, r.em = placed->face->em;
        hb_font_draw_glyph(placed->face->font, placed->glyph, functions, &r);
        if (r.data.count > start)
            page->glyphs[page->glyph_count++] = (glyph_curves){start, r.data.count, r.x, r.y};
    }
    page->curves = r.data.items;
    hb_draw_funcs_destroy(functions);
}

lettering make_lettering(int lines, int glyphs_in_a_line) {
    limn_error error;
    limn_font *font = limn_font_open("Roboto:fontfeatures=-liga", &error);
    require(font, &error);
    char *text = make_text(lines, glyphs_in_a_line);
    limn_typesetting centred = limn_default_typesetting();
    centred.align = LIMN_ALIGN_CENTER;
    centred.anchor = LIMN_ANCHOR_MIDDLE;
    lettering page = {.path = limn_text_path(font, text, &centred, &error)};
    lm_text_layout layout = {0};
    require(page.path && lm_lay_out_text(font, text, &centred, &layout, &error), &error);
    record_glyphs(&page, &layout);
    free(layout.glyphs.items);
    free(text);
    limn_font_destroy(font);
    return page;
}

void free_lettering(lettering *page) {
    limn_path_destroy(page->path);
    free(page->curves);
    free(page->glyphs);
}
