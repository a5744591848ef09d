// Where glyphs go: the order of mixed lines, spacing, alignment, and the spellings of one text.
#include "import/installed_fonts.h"

#include <math.h>
#include <stdlib.h>

#define SANS "DejaVu Sans"
#define MONO "DejaVu Sans Mono"
// From the tables of DejaVu, which has 2,048 units to the em.
#define CELL (1233 / 2048.0)
#define ASCENT (1901 / 2048.0)
#define DESCENT (483 / 2048.0)
#define CAP_HEIGHT (1493 / 2048.0)

static void assert_same_layout(const char *font, const char *text, const char *other) {
    lm_text_layout a = lay_out(font, text, ""), b = lay_out(font, other, "");
    assert_int_equal(a.glyphs.count, b.glyphs.count);
    for (size_t i = 0; i < a.glyphs.count; i++) {
        assert_int_equal(a.glyphs.items[i].glyph, b.glyphs.items[i].glyph);
        assert_float_equal(a.glyphs.items[i].x, b.glyphs.items[i].x, 1e-12);
        assert_float_equal(a.glyphs.items[i].y, b.glyphs.items[i].y, 1e-12);
    }
    free(a.glyphs.items);
    free(b.glyphs.items);
}

// `pieces` are what the line shows from left to right, each set on its own.
static void assert_order(const char *text, const char *const *pieces) {
    lm_text_layout whole = lay_out(SANS, text, "");
    size_t at = 0;
    for (; *pieces; pieces++) {
        lm_text_layout piece = lay_out(SANS, *pieces, "");
        assert_true(at + piece.glyphs.count <= whole.glyphs.count);
        for (size_t i = 0; i < piece.glyphs.count; i++)
            assert_int_equal(whole.glyphs.items[at++].glyph, piece.glyphs.items[i].glyph);
        free(piece.glyphs.items);
    }
    assert_int_equal(at, whole.glyphs.count);
    free(whole.glyphs.items);
}

static void mixed_lines_are_in_reading_order(void **state) {
    file_of(SANS);
    assert_order("ab אב גד cd", WORDS("ab ", "ד", "ג", " ", "ב", "א", " cd"));
    assert_order("אב ab 12!", WORDS("!ab 12 ", "ב", "א"));
    assert_order("א (ב) 12", WORDS("12 (", "ב", ") ", "א"));
    assert_order("x مسافة שלום", WORDS("x ", "שלום", " ", "مسافة"));
    assert_order("א!\na!", WORDS("!", "א", "a!")); // each line has its own direction
}

static void spellings_of_one_text_agree(void **state) {
    file_of(SANS), file_of("Roboto"), file_of("Lobster Two:bold:italic"),
        file_of("Noto Sans CJK KR");
    assert_same_layout("Roboto", "Zo\u00eb Vi\u1ec7t", "Zoe\u0308 Vie\u0323\u0302t");
    assert_same_layout("Lobster Two:bold:italic", "\u01d8 \u1f04",
                       "u\u0308\u0301 \u03b1\u0313\u0301");
    assert_same_layout("Roboto", "\ud55c \u304c", "\u1112\u1161\u11ab \u304b\u3099");
    assert_same_layout(SANS, "a\n\nb", "\ufeffa\r\n\r\nb\r\n");
    assert_same_layout(SANS, "a\nb\nc", "a\rb\u2028c");
}

static void spacing_goes_between_clusters(void **state) {
    file_of(MONO), file_of(SANS), file_of("Roboto");
    assert_float_equal(advance_of(MONO, "ab q\u0308", "spacing=0.25"), 4 * CELL + 0.75, 1e-9);
    assert_float_equal(advance_of(MONO, "a\u200bb", "spacing=-0.1"), 2 * CELL - 0.1, 1e-9);
    // The words stay whole, and only the space between them widens.
    assert_float_equal(advance_of(SANS, "سلام مسافة", "spacing=0.25"),
                       advance_of(SANS, "سلام مسافة", "") + 0.5, 1e-9);
    const char *const cases[][2] = {
        {"Roboto", ""}, {"Roboto", "spacing=0.1"}, {"Roboto:fontfeatures=-liga", ""}};
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        lm_text_layout layout = lay_out(cases[i][0], "fi", cases[i][1]);
        assert_int_equal(layout.glyphs.count, i ? 2 : 1);
        free(layout.glyphs.items);
    }
}

static void a_tab_goes_to_the_next_stop(void **state) {
    file_of(MONO);
    assert_float_equal(advance_of(MONO, "abc\td", ""), 9 * CELL, 1e-9);
    assert_float_equal(advance_of(MONO, "12345678\t\t", ""), 24 * CELL, 1e-9);
}

static void lines_align_and_the_block_is_anchored(void **state) {
    file_of(MONO);
    static const struct {
        const char *options;
        double x, y, last_x, line_height;
    } cases[] = {
        {"", 0, 0, 0, ASCENT + DESCENT},
        {"right top", -3 * CELL, -ASCENT, -CELL, ASCENT + DESCENT},
        {"center middle line-height=2", -1.5 * CELL, 1 - CAP_HEIGHT / 2, -CELL / 2, 2},
        {"bottom line-height=2", 0, 2 + DESCENT, 0, 2},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        lm_text_layout layout = lay_out(MONO, "abc\nd", cases[i].options);
        const lm_placed_glyph *first = layout.glyphs.items, *last = first + 3;
        assert_float_equal(layout.advance, 3 * CELL, 1e-9);
        assert_float_equal(first->x, cases[i].x, 1e-9);
        assert_float_equal(first->y, cases[i].y, 1e-9);
        assert_float_equal(last->x, cases[i].last_x, 1e-9);
        assert_float_equal(last->y, cases[i].y - cases[i].line_height, 1e-9);
        free(layout.glyphs.items);
    }
}

static void assert_refused(limn_font *font, const char *text, limn_typesetting typesetting,
                           const char *cause) {
    limn_error error;
    assert_null(limn_text_path(font, text, &typesetting, &error));
    assert_contains(error.message, cause);
}

static void bad_text_and_settings_are_refused(void **state) {
    limn_font *font = open_font(file_of(SANS));
    const limn_typesetting plain = limn_default_typesetting();
    assert_refused(font, "Zo\xeb", plain, "not UTF-8: its byte 3 is 0xEB");
    assert_refused(font, "\xc0\x80", plain, "not UTF-8");
    assert_refused(font, "\xed\xa0\x80", plain, "not UTF-8");
    limn_typesetting bad[] = {plain, plain, plain};
    bad[0].letter_spacing = NAN;
    bad[1].line_height = -1;
    bad[2].align = 3;
    assert_refused(font, "a", bad[0], "letter spacing");
    assert_refused(font, "a", bad[1], "height");
    assert_refused(font, "a", bad[2], "align");

    static char text[LM_MAX_TEXT_CHARACTERS + 2];
    for (char *end = stpcpy(text, "a"); end < text + 62;) end = stpcpy(end, "\u0301");
    assert_refused(font, text, plain, "U+0061 has over 30 marks");
    memset(text, 'i', LM_MAX_TEXT_CHARACTERS);
    double advance;
    assert_true(limn_text_advance(font, text, NULL, &advance, NULL));
    text[LM_MAX_TEXT_CHARACTERS] = 'i';
    assert_refused(font, text, plain, "over 100000 characters");
    limn_font_destroy(font);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_lines_are_in_reading_order),
        cmocka_unit_test(spellings_of_one_text_agree),
        cmocka_unit_test(spacing_goes_between_clusters),
        cmocka_unit_test(a_tab_goes_to_the_next_stop),
        cmocka_unit_test(lines_align_and_the_block_is_anchored),
        cmocka_unit_test(bad_text_and_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
