// SVG's <text>, beside the measures of DejaVu Sans's "I", which is a rectangle.
#include "svg_cases.h"

#include <limn/text.h>

#include <stdio.h>
#include <string.h>

// At this size a hundred of the font's units are a millimetre.
#define TEXT(attributes, content)                                                       \
    PAGE("<g font-family='DejaVu Sans' font-size='20.48'><text " attributes ">" content \
         "</text></g>")
#define LEFT 2.01
#define RIGHT 4.03
#define HEIGHT 14.93
#define ADVANCE 6.04
#define SPACE 6.51
#define AREA ((RIGHT - LEFT) * HEIGHT)
#define BOLD_AREA (3.85 * HEIGHT)
// `count` letters, of which the first starts at x0, y0 and the last at x1, y1.
#define LETTERS(count, x0, y0, x1, y1) \
    (count) * AREA, { (x0) + LEFT, (y0)-HEIGHT, (x1) + RIGHT, y1 }

static void need_font(void) {
    limn_font *font = limn_font_open("DejaVu Sans:bold", NULL);
    if (!font) skip();
    limn_font_destroy(font);
}

static void positions(void **state) {
    need_font();
    CHECK_CASES(
        {TEXT("x='10' y='30'", "II"), LETTERS(2, 10, 30, 10 + ADVANCE, 30)},
        {TEXT("x='0 20' dy='0 5 5'", "III"), LETTERS(3, 0, 0, 20 + ADVANCE, 10)},
        {TEXT("", "I<tspan dx='3'>I</tspan>I"), LETTERS(3, 0, 0, 3 + 2 * ADVANCE, 0)},
        {TEXT("x='1 2'", "I<tspan x='9' y='30'>I</tspan>"), LETTERS(2, 1, 0, 9, 30)},
        {TEXT("", "I<tspan display='none'>I</tspan><tspan fill='none'>I</tspan>I"),
         LETTERS(2, 0, 0, 2 * ADVANCE, 0)},
        {TEXT("text-anchor='middle'", "I<tspan>I</tspan>"), LETTERS(2, -ADVANCE, 0, 0, 0)},
        {TEXT("text-anchor='end'", "II<tspan x='0' y='20'>I</tspan>"),
         LETTERS(3, -2 * ADVANCE, 0, -ADVANCE, 20)},
        {TEXT("letter-spacing='2'", "II<tspan>I</tspan>"), LETTERS(3, 0, 0, 4 + 2 * ADVANCE, 0)},
        {TEXT("word-spacing='2'", "I I"), LETTERS(2, 0, 0, 2 + ADVANCE + SPACE, 0)},
        {TEXT("", "<tspan baseline-shift='3'>I</tspan>I"), LETTERS(2, 0, -3, ADVANCE, 0)},
        {TEXT("rotate='90'", "I"), AREA, {0, LEFT, HEIGHT, RIGHT}},
        {TEXT("stroke='red'", "I"), (RIGHT - LEFT + 1) * (HEIGHT + 1)});
}

static void an_accent_stays_on_its_letter(void **state) {
    need_font();
    limn_artwork *joined = read_svg(TEXT("rotate='30'", "&#xCD;"), NULL);
    limn_artwork *apart = read_svg(TEXT("rotate='30' x='0 50'", "I<tspan>&#x301;</tspan>"), NULL);
    limn_bounds wanted = limn_path_bounds(limn_artwork_path(joined));
    limn_bounds found = limn_path_bounds(limn_artwork_path(apart));
    assert_memory_equal(&found, &wanted, sizeof found);
    limn_artwork_destroy(joined);
    limn_artwork_destroy(apart);
}

static void white_space(void **state) {
    need_font();
    CHECK_CASES(
        {TEXT("text-anchor='end'", "\n  I \t<tspan> I </tspan>\n"),
         LETTERS(2, -2 * ADVANCE - SPACE, 0, -ADVANCE, 0)},
        {TEXT("xml:space='preserve'", " I\n I"), LETTERS(2, SPACE, 0, 3 * SPACE + ADVANCE, 0)},
        {TEXT("style='white-space:pre;line-height:2'", "I\n I"), LETTERS(2, 0, 0, SPACE, 40.96)},
        // As Figma ends a line.
        {TEXT("style='white-space:pre'", "<tspan>I&#10;</tspan><tspan x='0' y='20'>I</tspan>"),
         LETTERS(2, 0, 0, 0, 20)});
}

static void fonts(void **state) {
    need_font();
    CHECK_CASES(
        {TEXT("font-weight='bold'", "I"), BOLD_AREA},
        {TEXT("", "<tspan font-weight='bolder'>I</tspan>"), BOLD_AREA},
        {TEXT("font-family=\"'DejaVuSans-Bold'\"", "I"), BOLD_AREA},
        {TEXT("style='font: normal 700 40.96px/1.2 \"DejaVu Sans\", serif'", "I"), 4 * BOLD_AREA},
        {TEXT("font-weight='900'", "I"), BOLD_AREA, .warning = "of weight 900 is not installed"},
        {TEXT("font-family='No Such Font, DejaVu Sans'", "I"), AREA,
         .warning = "set in \"DejaVu Sans\", since the font \"No Such Font\" is not installed"},
        {TEXT("", "I&#x10FFF0;I"), LETTERS(2, 0, 0, ADVANCE, 0), "U+10FFF0"},
        {TEXT("textLength='50'", "I"), AREA, .warning = "textLength"});
}

// The ink is as wide as that of the same text in the font that a pattern names.
static void expect_font(const char *style, const char *pattern) {
    limn_error error;
    limn_font *font = limn_font_open(pattern, &error);
    if (!font && strstr(error.message, "is not installed")) skip();
    if (!font) fail_msg("%s", error.message);
    limn_path *path = limn_text_path(font, "office AV 1/2", NULL, NULL);
    char text[1024];
    snprintf(text, sizeof text, PAGE("<text font-size='10' style=\"%s\">office AV 1/2</text>"),
             style);
    limn_artwork *artwork = read_svg(text, NULL);
    limn_bounds wanted = limn_path_bounds(path),
                found = limn_path_bounds(limn_artwork_path(artwork));
    assert_float_equal(found.x1 - found.x0, 10 * (wanted.x1 - wanted.x0), 1e-3);
    assert_null(limn_artwork_warning(artwork, 0));
    limn_artwork_destroy(artwork);
    limn_path_destroy(path);
    limn_font_destroy(font);
}

#define ROBOTO "font-family:Roboto;"

static void variations_and_features(void **state) {
    expect_font("font-family:Inter;font-variation-settings:'wght' 100, 'wght' 650.5",
                "Inter:fontvariations=wght=650.5");
    expect_font(ROBOTO "font-feature-settings:'smcp','frac' 1, 'kern' off",
                "Roboto:fontfeatures=smcp,frac,-kern");
    expect_font(ROBOTO "font-variant:small-caps diagonal-fractions",
                "Roboto:fontfeatures=smcp,frac");
    expect_font(ROBOTO "font-variant:small-caps;font-variant-caps:normal", "Roboto");
    expect_font(ROBOTO "font-variant:small-caps;font-feature-settings:'smcp' 0", "Roboto");
    expect_font(ROBOTO "font-variant-ligatures:none;font-kerning:none",
                "Roboto:fontfeatures=-liga,-kern");
    expect_font("font:small-caps bold 10px Roboto", "Roboto:bold:fontfeatures=smcp");
}

static void a_setting_that_is_left_out_gives_a_warning(void **state) {
    need_font();
    CHECK_CASES(
        {TEXT("style='font-variant:normal;font-variation-settings:normal;text-transform:none'",
              "I"),
         AREA},
        {TEXT("style='text-transform:lowercase'", "I"), AREA, .warning = "text-transform"},
        {TEXT("style='font-variation-settings:\"wght\" 650;font-kerning:none'", "I"), AREA,
         .warning = "cannot vary"},
        {TEXT("style='font-variation-settings:wght=650'", "I"), AREA, .warning = "wght=650"},
        {TEXT("font-variant='small-caps'", "I"), AREA, .warning = "no feature 'smcp'"},
        {TEXT("font-variant='jis78'", "I"), AREA, .warning = "jis78"});
}

static void a_missing_font_is_replaced_with_a_warning(void **state) {
    need_font();
    limn_artwork *artwork = read_svg(TEXT("font-family='No Such Font'", "I"), NULL);
    assert_contains(limn_artwork_warning(artwork, 0), "\"No Such Font\" is not installed");
    limn_artwork_destroy(artwork);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions),
        cmocka_unit_test(an_accent_stays_on_its_letter),
        cmocka_unit_test(white_space),
        cmocka_unit_test(fonts),
        cmocka_unit_test(variations_and_features),
        cmocka_unit_test(a_setting_that_is_left_out_gives_a_warning),
        cmocka_unit_test(a_missing_font_is_replaced_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
