// limn_text_shape, beside closed forms and beside the same text as one path.
#include "import/installed_fonts.h"
#include "import/text/welds.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static limn_query *query_of(limn_shape shape) {
    limn_error error;
    limn_program *program = limn_compile_shape(shape, LIMN_STYLE_FILL, &error);
    if (!program) fail_msg("%s", error.message);
    limn_query *query = limn_query_create(program, NULL, NULL);
    assert_non_null(query);
    limn_program_destroy(program);
    return query;
}

static void assert_as_the_path(limn_font *font, const char *text, double spacing, double leading) {
    enum { POINTS = 20000 };
    limn_typesetting typesetting = limn_default_typesetting();
    typesetting.align = LIMN_ALIGN_CENTER;
    typesetting.letter_spacing = spacing;
    typesetting.line_height = leading;
    limn_scene *scene = limn_scene_create();
    limn_path *path = limn_text_path(font, text, &typesetting, NULL);
    limn_query *whole = query_of(limn_path_shape(scene, path));
    limn_query *parts = query_of(limn_text_shape(scene, font, text, 1, 0, 0, &typesetting));
    limn_bounds b = limn_path_bounds(path);
    rng r = {1};
    static limn_vec2 points[POINTS];
    static float expected[POINTS], found[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] = (limn_vec2){rng_between(&r, b.x0, b.x1), rng_between(&r, b.y0, b.y1)};
    assert_true(limn_query_distances(whole, points, POINTS, expected, NULL));
    assert_true(limn_query_distances(parts, points, POINTS, found, NULL));
    for (int i = 0; i < POINTS; i++) assert_float_equal(found[i], expected[i], 1e-4);
    limn_query_destroy(whole);
    limn_query_destroy(parts);
    limn_path_destroy(path);
    limn_scene_destroy(scene);
}

// A seam would show as a distance near zero inside the ink.
static void the_distance_is_that_of_the_welded_text(void **state) {
    limn_font *font = open_font(file_of("DejaVu Sans"));
    assert_as_the_path(font, "AVATAR To 1,024", 0, 0);
    assert_as_the_path(font, "السَّلَام مسافة السلام", 0, 0);
    assert_as_the_path(font, "a___b ç\u0336", 0, 0);
    assert_as_the_path(font, "tight\nlines\njoin up", -0.15, 0.5);
    assert_as_the_path(font, "T.\n.T\nT.\n.T\nT.\n.T\n''\n,,\n''\n,,\nOO", -0.3, 0.02);
    limn_font_destroy(font);
    font = open_font(file_of("Lobster Two:bold:italic"));
    assert_as_the_path(font, "Annabelle fixes Annabelle", 0, 0);
    limn_font_destroy(font);
}

static void a_long_text_is_the_same_too(void **state) {
    char text[1400] = "";
    for (size_t i = 0; i + 1 < sizeof text; i++) text[i] = i % 50 == 49 ? '\n' : "__I-"[i % 4];
    limn_font *font = open_font(file_of("DejaVu Sans"));
    assert_as_the_path(font, text, 0, 0);
    limn_font_destroy(font);
}

// DejaVu's I is a rectangle from x = 201 to 403, and 1,493 high, at 2,048 to the em.
static void text_is_upright_at_its_place(void **state) {
    for (int up = -1; up <= 1; up += 2) {
        limn_font *font = open_font(file_of("DejaVu Sans"));
        limn_scene *scene = limn_scene_create();
        if (up < 0) limn_scene_use_pixels(scene);
        limn_shape shape = limn_text_shape(scene, font, "I", 2048, 100, 5000, NULL);
        limn_font_destroy(font);
        limn_query *query = query_of(shape);
        assert_float_equal(limn_query_distance(query, 402, 5000 + up * 1500), 7, 0.01);
        assert_float_equal(limn_query_distance(query, 402, 5000 - up * 3), 3, 0.01);
        assert_float_equal(limn_query_distance(query, 311, 5000 + up * 700), -10, 0.01);
        limn_query_destroy(query);
        limn_scene_destroy(scene);
    }
}

static void text_with_no_ink_or_no_size_is_empty(void **state) {
    limn_font *font = open_font(file_of("DejaVu Sans"));
    limn_scene *scene = limn_scene_create();
    limn_shape shapes[] = {limn_text_shape(scene, font, "", 20, 0, 0, NULL),
                           limn_text_shape(scene, font, " \n\t", 20, 0, 0, NULL),
                           limn_text_shape(scene, font, "A", 0, 0, 0, NULL)};
    limn_query *query = query_of(limn_union_all(scene, shapes, 3));
    assert_true(limn_query_distance(query, 0, 0) > 1e30f);
    limn_query_destroy(query);
    limn_scene_destroy(scene);
    limn_font_destroy(font);
}

static void assert_refused(limn_font *font, const char *text, float size, float x,
                           const char *message) {
    limn_scene *scene = limn_scene_create();
    limn_fill(scene, limn_text_shape(scene, font, text, size, x, 0, NULL), LIMN_RED);
    limn_error error;
    assert_null(limn_compile(scene, &error));
    assert_int_equal(error.status, LIMN_ERROR_ARGUMENT);
    assert_string_equal(error.message, message);
    limn_scene_destroy(scene);
}

static void a_mistake_sticks_to_the_scene(void **state) {
    limn_font *font = open_font(file_of("DejaVu Sans"));
    assert_refused(NULL, "A", 1, 0, "limn_text_shape: the font is NULL");
    assert_refused(font, NULL, 1, 0, "limn_text_shape: the text is NULL");
    assert_refused(font, "A\xff", 1, 0,
                   "limn_text_shape: the text is not UTF-8: its byte 2 is 0xFF");
    assert_refused(font, "A", -2, 0, "limn_text_shape: size is negative (-2)");
    assert_refused(font, "A", 1, NAN, "limn_text_shape: x is NaN");
    limn_font_destroy(font);
}

static size_t kept_after(limn_font *font, const char *text, double spacing) {
    limn_typesetting typesetting = limn_default_typesetting();
    typesetting.letter_spacing = spacing;
    limn_scene *scene = limn_scene_create();
    assert_int_not_equal(limn_text_shape(scene, font, text, 1, 0, 0, &typesetting).id, 0);
    limn_scene_destroy(scene);
    return font->welded_edge_count + font->face->edge_count;
}

static void a_joined_word_is_welded_once(void **state) {
    limn_font *font = open_font(file_of("Lobster Two:bold:italic"));
    size_t kept = kept_after(font, "minimum", 0);
    assert_true(font->welded_edge_count > 0);
    assert_int_equal(kept_after(font, "  minimum\n minimum", 0), kept);
    limn_font_destroy(font);
}

// Each spacing makes new welds.
static void what_a_font_keeps_is_bounded(void **state) {
    limn_font *font = open_font(file_of("DejaVu Sans"));
    limn_scene *scene = limn_scene_create();
    limn_shape early = limn_text_shape(scene, font, "__", 1, 0, 0, NULL);
    for (size_t step = 0, before = 0, kept;
         (kept = kept_after(font, "@&8", -0.2 - step * 1e-5)) > before; step++) {
        assert_true(before <= LM_MAX_KEPT_EDGES);
        before = kept;
    }
    assert_true(font->welded_edge_count < LM_MAX_KEPT_EDGES / 100);
    limn_query *query = query_of(early);
    assert_float_equal(limn_query_distance(query, 0.5f, -411.5f / 2048), -71.5 / 2048, 1e-6);
    limn_query_destroy(query);
    limn_scene_destroy(scene);
    limn_font_destroy(font);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_distance_is_that_of_the_welded_text),
        test_in_folder(a_long_text_is_the_same_too),
        test_in_folder(text_is_upright_at_its_place),
        test_in_folder(text_with_no_ink_or_no_size_is_empty),
        test_in_folder(a_mistake_sticks_to_the_scene),
        test_in_folder(a_joined_word_is_welded_once),
        test_in_folder(what_a_font_keeps_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
