// The true distance against brute force, and as a shape in a scene.
#include "brute_force.h"
#include "outline/distance.h"
#include "shape/scenes.h"
#include "support/words.h"

#include "outline/distance.h"
#include "outline/outline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void assert_nearest_at(const limn_outline *outline, point p) {
    limn_nearest found = limn_outline_nearest(outline, p.x, p.y);
    double expected = signed_distance(outline, p);
    if (!(fabs(found.distance - expected) < 1e-7))
        fail_msg("at %.17g, %.17g: %.9g, not %.9g", p.x, p.y, found.distance, expected);
    assert_float_equal(unsigned_distance(outline, (point){found.x, found.y}), 0, 1e-7);
    assert_float_equal(hypot(found.normal_x, found.normal_y), 1, 1e-12);
    assert_float_equal(found.x + found.distance * found.normal_x, p.x, 1e-9);
    assert_float_equal(found.y + found.distance * found.normal_y, p.y, 1e-9);
}

// The grid's points fall on vertices, on centres and abreast of ends.
static void assert_nearest_all_over(limn_outline *outline, rng *r) {
    for (int row = -12; row <= 12; row++)
        for (int column = -12; column <= 12; column++)
            assert_nearest_at(outline, (point){column / 4.0, row / 4.0});
    size_t count;
    const limn_vertex *loop = limn_outline_loop(outline, 0, &count);
    for (int i = 0; i < 1000; i++) {
        limn_vertex v = loop[rng_below(r, count)];
        double reach = pow(10, rng_between(r, -5, 0.5)), angle = rng_between(r, 0, 2 * M_PI);
        assert_nearest_at(outline, (point){v.x + reach * cos(angle), v.y + reach * sin(angle)});
    }
    limn_outline_destroy(outline);
}

// Spiky, with lines and with arcs from very flat to round. NULL if it crosses itself, or is a
// sliver.
static limn_outline *random_star(rng *r, int corners) {
    limn_vertex *vertices = calloc(corners + 1, sizeof *vertices);
    for (int i = 0; i < corners; i++) {
        double angle = (i + rng_between(r, 0, 0.4)) * 2 * M_PI / corners;
        double radius = rng_between(r, 0.5, 2), bulge = rng_between(r, -2, 3) / corners;
        bulge *= (double[]){0, 1, 1, pow(10, rng_between(r, -16, 0))}[rng_below(r, 4)];
        vertices[i] = (limn_vertex){radius * cos(angle), radius * sin(angle), bulge};
    }
    vertices[corners] = (limn_vertex)END;
    limn_outline *outline = outline_of(vertices, corners + 1);
    free(vertices);
    if (!find_crossing(outline, &(point){0}) && limn_outline_measures(outline)->area > 0.01)
        return outline;
    limn_outline_destroy(outline);
    return NULL;
}

static limn_outline *simple_star(rng *r, int corners) {
    limn_outline *outline = NULL;
    while (!outline) outline = random_star(r, corners);
    return outline;
}

static void random_outlines_agree_with_brute_force(void **state) {
    rng r = {7};
    for (int i = 0; i < scaled(30); i++) assert_nearest_all_over(simple_star(&r, 2 + i % 30), &r);
}

static void the_sign_is_right_around_cusps(void **state) {
    rng r = {8};
    double quarter = tan(M_PI / 8);
    // Between four discs, as a part and as a hole.
    assert_nearest_all_over(
        OUTLINE({1, 0, -quarter}, {0, 1, -quarter}, {-1, 0, -quarter}, {0, -1, -quarter}, END), &r);
    assert_nearest_all_over(OUTLINE({1, 0, quarter}, {0, -1, quarter}, {-1, 0, quarter},
                                    {0, 1, quarter}, END, {2, 0, 1}, {-2, 0, 1}, END),
                            &r);
    // Between a disc and a corner of its square.
    assert_nearest_all_over(OUTLINE({1, 0, 0}, {1, 1, 0}, {0, 1, -quarter}, END), &r);
    // An arbelos, at whose tips both sides curve the same way.
    assert_nearest_all_over(OUTLINE({2, 0, 1}, {-2, 0, -1}, {0.5, 0, -1}, END), &r);
}

static void arcs_may_sweep_most_of_a_turn(void **state) {
    rng r = {9};
    assert_nearest_all_over(OUTLINE({1, 0.25, 9}, {1, -0.25, -5}, END), &r);
    assert_nearest_all_over(OUTLINE({1, 0, 1}, {-1, 0, 1}, END), &r);
}

static void far_points_are_outside_and_others_are_nan(void **state) {
    limn_outline *outline = OUTLINE({0, 0, 0}, {1, 0, 0.3}, {0, 1, 0}, END);
    for (int power = 10; power <= 300; power += 5)
        for (int i = 0; i < 8; i++) {
            double far = pow(10, power);
            limn_nearest found = limn_outline_nearest(outline, far * cos(i), far * sin(i));
            assert_float_equal(found.distance / far, 1, 1e-9);
            assert_float_equal(found.normal_x, cos(i), 1e-9);
        }
    assert_true(isnan(limn_outline_nearest(outline, INFINITY, 0).distance));
    assert_true(isnan(limn_outline_nearest(outline, 0, NAN).normal_y));
    limn_outline_destroy(outline);
}

static void batches_of_any_spread_equal_single_points(void **state) {
    rng r = {10};
    for (int i = 0; i < scaled(10); i++) {
        limn_outline *outline = simple_star(&r, 3 + i % 10 * 4);
        for (int batch = 0; batch < 100; batch++) {
            double xs[LM_BATCH_POINTS], ys[LM_BATCH_POINTS];
            float values[LM_BATCH_POINTS];
            float x = rng_between(&r, -3, 2), y = rng_between(&r, -3, 2);
            float side = pow(10, rng_between(&r, -8, 1));
            size_t count = 1 + rng_below(&r, LM_BATCH_POINTS);
            for (size_t n = 0; n < count; n++) {
                xs[n] = x + side * (float)rng_below(&r, 17) / 16;
                ys[n] = y + side * (float)rng_below(&r, 17) / 16;
            }
            lm_outline_distances(outline, xs, ys, count, values);
            for (size_t n = 0; n < count; n++)
                assert_true(values[n] ==
                            (float)limn_outline_nearest(outline, xs[n], ys[n]).distance);
        }
        limn_outline_destroy(outline);
    }
}

// ---- As a shape ----

// The shape outlives the outline.
static limn_shape box_from_outline(limn_scene *scene) {
    limn_outline *outline =
        OUTLINE({-0.5, -0.25, 0}, {0.5, -0.25, 0}, {0.5, 0.25, 0}, {-0.5, 0.25, 0}, END);
    limn_shape shape = limn_outline_shape(scene, outline);
    limn_outline_destroy(outline);
    return shape;
}

static limn_shape combine(limn_shape box) {
    limn_shape moved = limn_translate(limn_rotate(limn_scale(box, 1.5f), 0.4f), 0.1f, 0.2f);
    return limn_smooth_union(limn_subtract(moved, limn_circle(box.scene, 0.2f)),
                             limn_translate(limn_grow(box, 0.05f), 0, -0.6f), 0.1f);
}

static void it_combines_and_has_gradients_like_the_library_shape(void **state) {
    limn_scene *brief = limn_scene_create();
    limn_query *ours = query_shape(combine(box_from_outline(brief)));
    limn_scene_destroy(brief);
    limn_query *theirs = query_shape(combine(limn_box(*state, 0.5f, 0.25f)));
    rng r = {11};
    for (int i = 0; i < 500; i++) {
        float x = rng_between(&r, -2, 2), y = rng_between(&r, -2, 2);
        assert_float_equal(limn_query_distance(ours, x, y), limn_query_distance(theirs, x, y),
                           1e-6);
        limn_vec2 a = limn_query_gradient(ours, x, y), b = limn_query_gradient(theirs, x, y);
        assert_float_equal(hypotf(a.x - b.x, a.y - b.y), 0, 1e-4);
    }
    limn_bounds a, b;
    assert_true(limn_query_bounds(ours, &a, NULL) && limn_query_bounds(theirs, &b, NULL));
    assert_float_equal(a.x0, b.x0, 0.01);
    assert_float_equal(a.y1, b.y1, 0.01);
    limn_query_destroy(ours);
    limn_query_destroy(theirs);
}

static limn_scene *paint(limn_shape box) {
    limn_paint(box.scene, limn_cover_light(box, 0.8f, 0.9f, 0.1f), LIMN_GRAY);
    limn_fill(box.scene, combine(box), LIMN_AZURE);
    limn_stroke(box.scene, combine(box), 0.02f, LIMN_WHITE);
    return box.scene;
}

static void it_paints_like_the_library_shape(void **state) {
    limn_scene *other = limn_scene_create();
    limn_background(*state, LIMN_BLACK);
    limn_background(other, LIMN_BLACK);
    picture ours = draw_scene(paint(box_from_outline(*state)), 120, 90);
    picture theirs = draw_scene(paint(limn_box(other, 0.5f, 0.25f)), 120, 90);
    assert_pictures_match(&ours, &theirs, 1);
    picture_free(&ours);
    picture_free(&theirs);
    limn_scene_destroy(other);
}

static void pruning_skips_most_pixels_and_changes_none(void **state) {
    limn_fill(*state, combine(box_from_outline(*state)), LIMN_AZURE);
    limn_program *program = limn_compile(*state, NULL);
    limn_frame frame = limn_default_frame(600, 500);
    limn_engine_options options = limn_default_engine_options();
    options.no_prune = true;
    limn_engine *pruning = limn_engine_create(NULL, NULL);
    limn_engine *plain = limn_engine_create(&options, NULL);
    picture a = draw_frame(pruning, program, &frame), b = draw_frame(plain, program, &frame);
    assert_pictures_match(&a, &b, 0);
    assert_true(limn_engine_stats(pruning)->filled_samples > 600 * 500 / 2);
    picture_free(&a);
    picture_free(&b);
    limn_engine_destroy(pruning);
    limn_engine_destroy(plain);
    limn_program_destroy(program);
}

static void opengl_draws_it_too(void **state) {
    if (!gl_engine()) skip();
    limn_program *program = limn_compile_shape(box_from_outline(*state), LIMN_STYLE_FILL, NULL);
    limn_frame frame = limn_default_frame(50, 37);
    picture gl = draw_frame(gl_engine(), program, &frame);
    picture cpu = draw_frame(cpu_engine(), program, &frame);
    assert_pictures_match(&gl, &cpu, 1);
    picture_free(&gl);
    picture_free(&cpu);
    limn_program_destroy(program);
}

static void a_null_outline_sticks_to_the_scene(void **state) {
    limn_error error;
    assert_null(limn_compile_shape(limn_outline_shape(*state, NULL), LIMN_STYLE_FILL, &error));
    assert_string_equal(error.message, "limn_outline_shape: the outline is NULL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_outlines_agree_with_brute_force),
        cmocka_unit_test(the_sign_is_right_around_cusps),
        cmocka_unit_test(arcs_may_sweep_most_of_a_turn),
        cmocka_unit_test(far_points_are_outside_and_others_are_nan),
        cmocka_unit_test(batches_of_any_spread_equal_single_points),
        test_with_scene(it_combines_and_has_gradients_like_the_library_shape),
        test_with_scene(it_paints_like_the_library_shape),
        test_with_scene(pruning_skips_most_pixels_and_changes_none),
        test_with_scene(opengl_draws_it_too),
        test_with_scene(a_null_outline_sticks_to_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
