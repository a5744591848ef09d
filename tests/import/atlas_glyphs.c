// An atlas's glyphs and kerning, against the same font's text.
#include "atlas/sampling.h"
#include "import/installed_fonts.h"

static limn_atlas *atlas_of(const char *name, const char *text) {
    file_of(name);
    limn_font *font = open_font(name);
    limn_atlas *atlas = limn_atlas_create(NULL, NULL);
    limn_error error;
    if (!limn_atlas_add_text(atlas, font, text, &error) || !limn_atlas_bake(atlas, &error))
        fail_msg("%s", error.message);
    limn_font_destroy(font);
    return atlas;
}

static double kerning_of(const limn_atlas *atlas, uint32_t left, uint32_t right) {
    const limn_kerning *k;
    for (size_t i = 0; (k = limn_atlas_kerning_at(atlas, i)); i++)
        if (k->left == left && k->right == right) return k->advance;
    return 0;
}

static void each_pair_is_as_wide_as_in_text(void **state) {
    static const char *const fonts[] = {"Roboto", "DejaVu Serif", "Inter"};
    static const char letters[] = " ,.ATVWYaorvy";
    for (int f = 0; f < 3; f++) {
        limn_atlas *atlas = atlas_of(fonts[f], letters);
        limn_font *font = open_font(fonts[f]);
        const limn_atlas_glyph *a, *b;
        for (size_t i = 0; (a = limn_atlas_glyph_at(atlas, i)); i++) {
            for (size_t j = 0; (b = limn_atlas_glyph_at(atlas, j)); j++) {
                double advance;
                assert_true(limn_text_advance(font, (char[]){letters[i], letters[j], 0}, NULL,
                                              &advance, NULL));
                assert_float_equal(a->advance + kerning_of(atlas, a->character, b->character) +
                                       b->advance,
                                   advance, 1e-9);
            }
        }
        assert_true(kerning_of(atlas, 'T', 'o') < -0.02);
        assert_int_equal(limn_atlas_glyph_at(atlas, 0)->region.width, 0);
        limn_font_destroy(font);
        limn_atlas_destroy(atlas);
    }
}

// Inter's contours overlap. No drawn point may be wrong by more than a third of a texel.
static void a_glyph_is_the_one_in_text(void **state) {
    static const char *const cases[][2] = {{"Inter", "Ð"},
                                           {"Inter", "$"},
                                           {"Inter:bold", "&"},
                                           {"Noto Sans CJK SC", "场"},
                                           {"DejaVu Sans", "Å"}};
    for (int c = 0; c < 5; c++) {
        limn_atlas *atlas = atlas_of(cases[c][0], cases[c][1]);
        const limn_atlas_glyph *g = limn_atlas_glyph_at(atlas, 0);
        const limn_atlas_texture *t = limn_atlas_pixels(atlas);
        limn_path *path = path_of(cases[c][0], cases[c][1], "");
        limn_scene *scene = limn_scene_create();
        limn_program *program =
            limn_compile_shape(limn_path_shape(scene, path), LIMN_STYLE_MASK, NULL);
        limn_query *query = limn_query_create(program, NULL, NULL);
        for (int i = 0; i < 100 * 100; i++) {
            int column = i % 100, row = i / 100;
            double x = 0.5 + (g->region.width - 1) * (column / 100.0),
                   y = 0.5 + (g->region.height - 1) * (row / 100.0);
            double distance = 48 * limn_query_distance(query, (float)(g->left + x) / 48,
                                                       (float)(g->top - y) / 48);
            if ((sample_median(t->pixels, t->width, g->region.x + x, g->region.y + y) > 127.5) !=
                (distance < 0))
                assert_float_equal(distance, 0, 0.33);
        }
        limn_query_destroy(query);
        limn_program_destroy(program);
        limn_scene_destroy(scene);
        limn_path_destroy(path);
        limn_atlas_destroy(atlas);
    }
}

static void a_later_font_supplies_what_is_missing(void **state) {
    file_of("Noto Sans CJK SC");
    limn_atlas *atlas = atlas_of("Roboto", "a场距\r\n\ta");
    assert_null(limn_atlas_glyph_at(atlas, 1));
    assert_int_equal(*limn_atlas_missing_at(atlas, 0), 0x573a);
    assert_int_equal(*limn_atlas_missing_at(atlas, 1), 0x8ddd);
    double advance = limn_atlas_glyph_at(atlas, 0)->advance;
    limn_font *font = open_font("Noto Sans CJK SC");
    assert_true(limn_atlas_add_text(atlas, font, "a场", NULL) && limn_atlas_bake(atlas, NULL));
    assert_float_equal(limn_atlas_glyph_at(atlas, 0)->advance, advance, 0);
    assert_int_equal(limn_atlas_glyph_at(atlas, 1)->character, 0x573a);
    assert_int_equal(*limn_atlas_missing_at(atlas, 0), 0x8ddd);
    assert_null(limn_atlas_missing_at(atlas, 1));
    limn_font_destroy(font);
    limn_atlas_destroy(atlas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pair_is_as_wide_as_in_text),
        cmocka_unit_test(a_glyph_is_the_one_in_text),
        cmocka_unit_test(a_later_font_supplies_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
