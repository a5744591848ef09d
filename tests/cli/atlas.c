// limn atlas, and the kinds of limn bake.
#include "cli/process.h"

#include <jansson.h>
#include <stdlib.h>

#define ATLAS(...) WORDS(LIMN_PROGRAM, "atlas", __VA_ARGS__)
#define BAKE(...) WORDS(LIMN_PROGRAM, "bake", "-e", "sdBox(p, vec2(1, .5))", __VA_ARGS__)
#define FONT "--font=DejaVu Sans"

static json_t *load(const char *path) {
    json_error_t error;
    json_t *json = json_load_file(path, 0, &error);
    if (!json) fail_msg("%s: %s", path, error.text);
    return json;
}

static double number_in(json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static void by_default_it_is_an_msdf_of_printable_ascii(void **state) {
    assert_int_equal(run(ATLAS(FONT))->status, 0);
    json_t *all = load("atlas.json"), *atlas = json_object_get(all, "atlas"),
           *glyphs = json_object_get(all, "glyphs");
    assert_string_equal(json_string_value(json_object_get(atlas, "type")), "msdf");
    assert_int_equal(json_array_size(glyphs), 95);
    assert_null(json_object_get(json_array_get(glyphs, 0), "planeBounds"));
    assert_float_equal(number_in(json_object_get(all, "metrics"), "descender"), -483.0 / 2048,
                       1e-8);

    // The stem of the "I" goes from 201 to 403 of 2048, and up to 1493.
    json_t *letter = json_array_get(glyphs, 'I' - ' '),
           *plane = json_object_get(letter, "planeBounds"),
           *box = json_object_get(letter, "atlasBounds");
    int width = (int)number_in(atlas, "width"), height = (int)number_in(atlas, "height");
    bytes texels = read_png("atlas.png", width, height);
    assert_float_equal(number_in(box, "right") - number_in(box, "left"),
                       48 * (number_in(plane, "right") - number_in(plane, "left")), 1e-6);
    double x = number_in(box, "left") + 48 * (302.0 / 2048 - number_in(plane, "left")),
           y = number_in(box, "top") - 3;
    double depth = 48 * (1493.0 / 2048 - number_in(plane, "top")) + 3;
    const uint8_t *texel = (uint8_t *)texels.data + 4 * ((height - 1 - (int)y) * width + (int)x);
    int level = (int)(128 + 255 * depth / 4), near = 0;
    for (int c = 0; c < 3; c++) near += abs(texel[c] - level) <= 1;
    assert_in_range(near, 2, 3);
    free(texels.data);
    json_decref(all);
}

static void characters_can_be_given_in_any_way(void **state) {
    succeed(ATLAS(FONT, "--text=ABCé", "-o", "a.png"));
    write_text("windows.txt", "\xef\xbb\xbf"
                              "CAB\r\n\tAe\xcc\x81\r\n");
    const char *const *ways[] = {ATLAS(FONT, "--text-file=windows.txt", "-ob.png"),
                                 ATLAS(FONT, "--characters=U+41-43, u+00E9", "-ob.png"),
                                 ATLAS(FONT, "--characters=65-0x42,233", "--text=C", "-ob.png")};
    for (int i = 0; i < 3; i++) {
        succeed(ways[i]);
        assert_same(read_file("b.png"), read_file("a.png"));
        assert_same(read_file("b.json"), read_file("a.json"));
    }
}

static void missing_characters_are_listed(void **state) {
    const outcome *o = run(ATLAS(FONT, "--text=a距", "--characters=U+4E00-4E09", "-oa.png"));
    assert_int_equal(o->status, 0);
    assert_contains(o->errors.data, "11 characters are left out");
    assert_contains(o->errors.data, "U+4E00-4E09\n  U+8DDD 距\n");
}

static void icons_come_from_drawings_and_fields(void **state) {
    write_text("art/a \"wide\" <one>.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 "
                                           "24 12'><rect x='6' width='12' height='6'/></svg>");
    write_text("shapes.glsl", "float disc(vec2 p) { return length(p) - 1.; }\nfloat bar(vec2 p) { "
                              "return max(abs(p.x) - 1., abs(p.y) - 3.); }");
    succeed(
        ATLAS("art/a \"wide\" <one>.svg", "shapes.glsl#disc,bar", "--bmfont=xml", "-o", "a&b.png"));
    json_t *all = load("a&b.json"), *glyphs = json_object_get(all, "glyphs");
    static const char *const names[] = {"a \"wide\" <one>", "disc", "bar"};
    assert_int_equal(json_array_size(glyphs), 3);
    for (size_t i = 0; i < 3; i++)
        assert_string_equal(json_string_value(json_object_get(json_array_get(glyphs, i), "name")),
                            names[i]);
    json_t *plane = json_object_get(json_array_get(glyphs, 0), "planeBounds");
    assert_float_equal(number_in(plane, "left"), 0.25 - 2.5 / 48, 0.6 / 48);
    assert_float_equal(number_in(plane, "top"), 0.5 + 2.5 / 48, 0.6 / 48);
    assert_float_equal(number_in(json_array_get(glyphs, 2), "advance"), 2.6 / 6.6, 0.01);
    json_decref(all);
    bytes file = output_of(WORDS("python3", "-c",
                                 "import xml.etree.ElementTree as t; "
                                 "print(t.parse('a&b.xml').find('pages/page').get('file'))"));
    assert_string_equal(file.data, "a&b.png\n");
    free(file.data);
}

static void bmfont_text_has_its_lines_in_order(void **state) {
    succeed(ATLAS(FONT, "--text=AV", "--alpha", "--em=64", "--bmfont=fnt", "-oa.png"));
    bytes text = read_file("a.fnt");
    static const char *const lines[] = {"info face=\"DejaVu Sans\" size=64 ",
                                        "\ncommon lineHeight=75 base=59 ",
                                        "\npage id=0 file=\"a.png\"\nchars count=2\nchar id=65 ",
                                        " xadvance=44 page=0 chnl=15\nkernings count=",
                                        "\nkerning first=65 second=86 amount=-4\n",
                                        "\ndistanceField fieldType=sdf distanceRange=4\n"};
    const char *rest = text.data;
    for (int i = 0; i < 6; i++) assert_contains(rest, lines[i]), rest = strstr(rest, lines[i]);
    free(text.data);
}

static void mistakes_leave_no_file(void **state) {
    write_text("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><rect width='1' "
                        "height='1'/></svg>");
    write_text("atlas.json", "abc");
    write_bytes("utf16.txt", "a\0b\0", 4);
    expect_error(1, "the atlas needs", ATLAS(FONT, "--max-size=64"));
    expect_error(1, "none of the characters", ATLAS(FONT, "--text=距"));
    expect_error(2, "not UTF-8", ATLAS(FONT, "--text-file=utf16.txt"));
    expect_error(1, "cannot read 'none.txt'", ATLAS(FONT, "--text-file=none.txt"));
    expect_error(2, "one of the inputs", ATLAS(FONT, "--text-file=atlas.json"));
    expect_error(2, "runs backwards", ATLAS("--characters=90-65"));
    expect_error(2, "expected characters", ATLAS("--characters=A-Z"));
    expect_error(2, "already has an icon named 'a'", ATLAS("a.svg", "./a.svg"));
    expect_error(2, "is a .png file", ATLAS(FONT, "-o-"));
    expect_error(2, "--msdf was given too", ATLAS("--msdf", "--alpha"));
    expect_error(2, "cannot name the picture", ATLAS(FONT, "--bmfont=fnt", "-oa\"b.png"));
    expect_error(2, "--msdf is for a PNG", BAKE("--msdf", "-oa.pfm"));
    expect_error(2, "--depth 16 is for a grey PNG", BAKE("--mtsdf", "--depth=16", "-oa.png"));
    expect_error(2, "--json takes standard output", BAKE("--json", "-o-"));
    assert_file_holds("atlas.json", "abc");
}

static void bake_reports_the_view_that_it_used(void **state) {
    bytes text = output_of(
        BAKE("--alpha", "--json", "--size=40x10", "--range=6", "--view=-2,-1,2,1", "-oa.png"));
    assert_string_equal(text.data,
                        "{\n  \"type\": \"sdf\",\n  \"width\": 40,\n  \"height\": 10,\n  \"view\": "
                        "[-4, -1, 4, 1],\n  \"scale\": 5,\n  \"range\": 6\n}\n");
    bytes texels = read_png("a.png", 40, 10);
    assert_memory_equal(texels.data + 4 * (3 * 40 + 20), ((uint8_t[]){255, 255, 255, 170}),
                        4); // one pixel inside
    free(texels.data);
    free(text.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(by_default_it_is_an_msdf_of_printable_ascii),
        test_in_folder(characters_can_be_given_in_any_way),
        test_in_folder(missing_characters_are_listed),
        test_in_folder(icons_come_from_drawings_and_fields),
        test_in_folder(bmfont_text_has_its_lines_in_order),
        test_in_folder(mistakes_leave_no_file),
        test_in_folder(bake_reports_the_view_that_it_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
