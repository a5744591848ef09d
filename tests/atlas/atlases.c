// Packing icons, and what an atlas says of them.
#include "atlas/sampling.h"
#include "support/folder.h"
#include "support/words.h"

#include <limn/limn.h>

#include <stdio.h>
#include <stdlib.h>

static bool add_rectangle(limn_atlas *atlas, const char *name, double width, double height,
                          limn_bounds box, limn_error *error) {
    limn_pen *pen = limn_pen_create();
    limn_move_to(pen, 0, 0), limn_line_to(pen, width, 0), limn_line_to(pen, width, height),
        limn_line_to(pen, 0, height);
    limn_path *path = limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, NULL);
    bool ok = limn_atlas_add_path(atlas, name, path, box, error);
    limn_path_destroy(path);
    limn_pen_destroy(pen);
    return ok;
}

static const limn_bounds unit = {0, 0, 1, 1};

// Their sizes are `sizes[2 * i]` by `sizes[2 * i + 1]` ems.
static limn_atlas *random_atlas(int count, limn_atlas_options options, double *sizes) {
    limn_atlas *atlas = limn_atlas_create(&options, NULL);
    rng r = {(uint64_t)count};
    for (int i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        sizes[2 * i] = rng_between(&r, 0.2, 1), sizes[2 * i + 1] = rng_between(&r, 0.5, 1);
        assert_true(add_rectangle(atlas, name, sizes[2 * i], sizes[2 * i + 1], unit, NULL));
    }
    return atlas;
}

static void assert_edge_at(const limn_atlas_texture *t, const limn_atlas_glyph *g, double x,
                           double y) {
    assert_float_equal(
        sample_median(t->pixels, t->width, g->region.x - g->left + x, g->region.y + g->top - y),
        127.5, 0.6);
}

static void icons_are_packed_tightly_and_apart(void **state) {
    static const int counts[] = {1, 2, 7, 100, 1200};
    static double sizes[2 * 1200];
    limn_atlas_options options = limn_default_atlas_options();
    options.em = 30;
    for (int c = 0; c < 5; c++) {
        limn_atlas *atlas = random_atlas(counts[c], options, sizes);
        assert_true(limn_atlas_bake(atlas, NULL));
        const limn_atlas_texture *t = limn_atlas_pixels(atlas);
        uint8_t *is_taken = calloc((size_t)t->width + 1, (size_t)t->height + 1);
        double area = 0;
        for (int i = 0; i < counts[c]; i++) {
            const limn_atlas_glyph *g = limn_atlas_glyph_at(atlas, (size_t)i);
            limn_region r = g->region;
            assert_int_equal(g->character, LIMN_FIRST_ICON + i);
            assert_int_equal(strtol(g->name, NULL, 10), i);
            assert_true(r.x >= 0 && r.y >= 0 && r.x + r.width <= t->width &&
                        r.y + r.height <= t->height);
            for (int y = r.y; y <= r.y + r.height; y++) // with the gap
                for (int x = r.x; x <= r.x + r.width; x++)
                    assert_int_equal(is_taken[y * (t->width + 1) + x]++, 0);
            area += (r.width + 1) * (r.height + 1);
            double right = 30 * sizes[2 * i], top = 30 * sizes[2 * i + 1];
            assert_edge_at(t, g, 0, top / 2), assert_edge_at(t, g, right, top / 2);
            assert_edge_at(t, g, right / 2, 0), assert_edge_at(t, g, right / 2, top);
            assert_true(sample_median(t->pixels, t->width, r.x + 0.5, r.y + r.height / 2.0) < 1);
        }
        assert_null(limn_atlas_glyph_at(atlas, (size_t)counts[c]));
        if (counts[c] >= 100) assert_true(area > 0.88 * t->width * t->height);
        free(is_taken);
        limn_atlas_destroy(atlas);
    }
}

static bool bakes_within(size_t side, limn_error *error) {
    double sizes[2 * 50];
    limn_atlas_options options = limn_default_atlas_options();
    options.max_side = side;
    limn_atlas *atlas = random_atlas(50, options, sizes);
    bool ok = limn_atlas_bake(atlas, error);
    assert_int_equal(limn_atlas_pixels(atlas) != NULL, ok);
    limn_atlas_destroy(atlas);
    return ok;
}

static void a_set_that_is_too_large_is_refused_with_the_size_that_it_needs(void **state) {
    limn_error error;
    assert_false(bakes_within(128, &error));
    assert_int_equal(error.status, LIMN_ERROR_LIMIT);
    assert_contains(error.message, "the atlas needs ");
    char *rest;
    long width = strtol(error.message + strlen("the atlas needs "), &rest, 10),
         height = strtol(rest + 1, NULL, 10);
    assert_true(bakes_within((size_t)(width > height ? width : height), NULL));
}

static bool cancel(void *user, double done) { return false; }

static void threads_change_nothing_and_a_bake_can_be_cancelled(void **state) {
    double sizes[2 * 40];
    limn_atlas *atlases[3];
    limn_atlas_options options = limn_default_atlas_options();
    for (int i = 0; i < 3; i++) {
        options.threads = 1 + 3 * i;
        options.progress = i == 2 ? cancel : NULL;
        limn_error error;
        bool ok = limn_atlas_bake(atlases[i] = random_atlas(40, options, sizes), &error);
        assert_true(i == 2 ? !ok && error.status == LIMN_ERROR_CANCELLED : ok);
    }
    const limn_atlas_texture *a = limn_atlas_pixels(atlases[0]), *b = limn_atlas_pixels(atlases[1]);
    assert_memory_equal(a->pixels, b->pixels, 4 * (size_t)(a->width * a->height));
    for (int i = 0; i < 3; i++) limn_atlas_destroy(atlases[i]);
}

static void a_box_gives_the_size_and_the_origin(void **state) {
    limn_atlas *atlas = limn_atlas_create(NULL, NULL);
    assert_true(add_rectangle(atlas, "own", 10, 20, (limn_bounds){0}, NULL));
    assert_true(limn_atlas_bake(atlas, NULL));
    assert_true(add_rectangle(atlas, "boxed", 10, 20, (limn_bounds){-10, -20, 30, 20}, NULL));
    assert_null(limn_atlas_pixels(atlas));
    assert_true(limn_atlas_bake(atlas, NULL));
    const limn_atlas_glyph *own = limn_atlas_glyph_at(atlas, 0),
                           *boxed = limn_atlas_glyph_at(atlas, 1);
    assert_float_equal(own->advance, 0.5, 1e-9);
    assert_edge_at(limn_atlas_pixels(atlas), own, 12, 48);
    assert_float_equal(boxed->advance, 1, 1e-9);
    assert_edge_at(limn_atlas_pixels(atlas), boxed, 12, 30),
        assert_edge_at(limn_atlas_pixels(atlas), boxed, 18, 24);
    limn_atlas_destroy(atlas);
}

// In both scenes the bar lies from 4 to 12 pixels below the top of the frame.
static void a_field_looks_as_it_does_in_its_frame(void **state) {
    for (int is_y_down = 0; is_y_down < 2; is_y_down++) {
        limn_scene *scene = limn_scene_create();
        if (is_y_down) limn_scene_use_pixels(scene);
        limn_shape bar = limn_translate(limn_box(scene, 10, 4), 16, is_y_down ? 108 : 140);
        limn_program *program = limn_compile_shape(bar, LIMN_STYLE_FILL, NULL);
        limn_frame frame = limn_default_frame(48, 48);
        frame.view = (limn_bounds){0, 100, 48, 148};
        limn_atlas *atlas = limn_atlas_create(NULL, NULL);
        assert_true(limn_atlas_add_field(atlas, "bar", program, &frame, NULL));
        assert_true(limn_atlas_bake(atlas, NULL));
        const limn_atlas_glyph *glyph = limn_atlas_glyph_at(atlas, 0);
        assert_int_equal(glyph->top, 44 + 3); // with half of the range, and half a texel
        assert_edge_at(limn_atlas_pixels(atlas), glyph, 16, 44);
        assert_edge_at(limn_atlas_pixels(atlas), glyph, 16, 36);
        assert_edge_at(limn_atlas_pixels(atlas), glyph, 6, 40);
        limn_atlas_destroy(atlas);
        limn_program_destroy(program);
        limn_scene_destroy(scene);
    }
}

static void mistakes_are_named(void **state) {
    limn_error error;
    limn_atlas *atlas = limn_atlas_create(NULL, NULL);
    assert_false(limn_atlas_bake(atlas, &error));
    assert_int_equal(error.status, LIMN_ERROR_EMPTY);
    assert_true(add_rectangle(atlas, "a", 1, 1, unit, NULL));
    static const char *const names[][2] = {
        {"a", "already has"}, {"", "from 1 to"}, {"a\nb", "line break"}, {"caf\xe9", "UTF-8"}};
    for (int i = 0; i < 4; i++) {
        assert_false(add_rectangle(atlas, names[i][0], 1, 1, unit, &error));
        assert_contains(error.message, names[i][1]);
    }
    assert_false(limn_atlas_save_json(atlas, "a.json", &error));
    assert_contains(error.message, "limn_atlas_bake");
    assert_int_equal(count_files(), 0);
    assert_true(add_rectangle(atlas, "vast", 1000, 1, unit, NULL));
    assert_false(limn_atlas_bake(atlas, &error));
    assert_contains(error.message, "vast takes");
    limn_atlas_destroy(atlas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(icons_are_packed_tightly_and_apart),
        cmocka_unit_test(a_set_that_is_too_large_is_refused_with_the_size_that_it_needs),
        cmocka_unit_test(threads_change_nothing_and_a_bake_can_be_cancelled),
        cmocka_unit_test(a_box_gives_the_size_and_the_origin),
        cmocka_unit_test(a_field_looks_as_it_does_in_its_frame),
        test_in_folder(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
