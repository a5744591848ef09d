// A field that is only a path is traced from that path's own lines and arcs.
#include "brute_force.h"

#include <limn/path.h>

#include <stdio.h>

static limn_path *path_of(const char *data, double stroke_width) {
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, data);
    limn_stroking stroking = limn_default_stroking(stroke_width);
    limn_path *path = stroke_width > 0 ? limn_path_stroke(pen, &stroking, NULL, NULL)
                                       : limn_path_fill(pen, LIMN_FILL_EVEN_ODD, NULL, NULL);
    limn_pen_destroy(pen);
    assert_non_null(path);
    return path;
}

static limn_shape as_it_is(limn_shape shape) { return shape; }

static limn_program *program_of(const char *data, double stroke_width,
                                limn_shape (*place)(limn_shape)) {
    limn_path *path = path_of(data, stroke_width);
    limn_scene *scene = limn_scene_create();
    limn_program *program =
        limn_compile_shape(place(limn_path_shape(scene, path)), LIMN_STYLE_MASK, NULL);
    limn_scene_destroy(scene);
    limn_path_destroy(path);
    return program;
}

static limn_outline *trace(limn_program *program, double offset) {
    limn_tracing tracing = limn_default_tracing();
    tracing.offset = offset;
    limn_outline *outline = limn_trace(program, NULL, &tracing, NULL);
    limn_program_destroy(program);
    assert_non_null(outline);
    return outline;
}

static limn_outline *trace_fill(const char *data) {
    return trace(program_of(data, 0, as_it_is), 0);
}

static void assert_counts(const limn_outline *outline, size_t loops, size_t lines, size_t arcs) {
    const limn_measures *m = limn_outline_measures(outline);
    assert_int_equal(m->loops, loops);
    assert_int_equal(m->lines, lines);
    assert_int_equal(m->arcs, arcs);
}

static void assert_has_vertex(const limn_outline *outline, limn_vertex v) {
    const limn_vertex *loop;
    for (size_t n = 0, count; (loop = limn_outline_loop(outline, n, &count)); n++)
        for (size_t i = 0; i < count; i++)
            if (hypot(loop[i].x - v.x, loop[i].y - v.y) + fabs(loop[i].bulge - v.bulge) < 1e-9)
                return;
    fail_msg("no vertex at %g, %g with a bulge of %g", v.x, v.y, v.bulge);
}

static void rounded_rectangles_are_exact(void **state) {
    rng random = {1};
    for (int i = 0; i < 200; i++) {
        double x = rng_between(&random, -900, 900), y = rng_between(&random, -900, 900);
        double w = rng_between(&random, 5, 600), h = rng_between(&random, 5, 200);
        double r = pow(10, rng_between(&random, -1.5, 1)), q = tan(M_PI / 8);
        const limn_vertex v[] = {{x, y - r, 0},         {x + w, y - r, q},     {x + w + r, y, 0},
                                 {x + w + r, y + h, q}, {x + w, y + h + r, 0}, {x, y + h + r, q},
                                 {x - r, y + h, 0},     {x - r, y, q}};
        char data[1024];
        int length = sprintf(data, "M%.17g %.17g", v->x, v->y);
        for (int k = 1; k <= 8; k++) {
            length += k % 2 ? sprintf(data + length, "L")
                            : sprintf(data + length, "A%.17g %.17g 0 0 1 ", r, r);
            length += sprintf(data + length, "%.17g %.17g", v[k % 8].x, v[k % 8].y);
        }
        limn_outline *outline = trace_fill(data);
        assert_counts(outline, 1, 4, 4);
        for (int k = 0; k < 8; k++) assert_has_vertex(outline, v[k]);
        limn_outline_destroy(outline);
    }
}

static void polygons_are_exact(void **state) {
    rng random = {2};
    for (size_t count = 3; count < 60; count++) {
        limn_vertex v[60];
        char data[4096];
        int length = 0;
        for (size_t k = 0; k < count; k++) {
            double angle = 2 * M_PI * (double)k / (double)count, r = rng_between(&random, 60, 100);
            v[k] = (limn_vertex){r * cos(angle), r * sin(angle), 0};
            length += sprintf(data + length, "%c%.17g %.17g", k ? 'L' : 'M', v[k].x, v[k].y);
        }
        limn_outline *outline = trace_fill(data);
        assert_counts(outline, 1, count, 0);
        for (size_t k = 0; k < count; k++) assert_has_vertex(outline, v[k]);
        limn_outline_destroy(outline);
    }
}

static limn_shape moved(limn_shape shape) { return limn_translate(limn_scale(shape, 2), 8, 1); }

static void a_slight_bend_survives_a_move_and_a_scale(void **state) {
    limn_outline *outline = trace(program_of("M0 0H50L100 .015V10H0z", 0, moved), 0);
    assert_counts(outline, 1, 5, 0);
    assert_has_vertex(outline, (limn_vertex){108, 1, 0});
    assert_has_vertex(outline, (limn_vertex){208, 1.03, 0});
    limn_outline_destroy(outline);
}

static void a_circle_is_two_arcs(void **state) {
    limn_outline *outline = trace_fill("M3 0A3 3 0 0 1 -3 0A3 3 0 0 1 3 0");
    assert_counts(outline, 1, 0, 2);
    assert_true(fabs(limn_outline_measures(outline)->area - 9 * M_PI) < 1e-9);
    limn_outline_destroy(outline);
}

static void a_small_curve_takes_few_arcs(void **state) {
    limn_outline *outline = trace_fill("M0 0H100V1H2Q1 3 0 1z");
    const limn_measures *m = limn_outline_measures(outline);
    assert_int_equal(m->lines, 4);
    assert_in_range(m->arcs, 2, 6);
    for (int i = 0; i <= 100; i++) {
        double t = i / 100.0;
        point on_curve = {2 * t, 1 + 4 * t * (1 - t)};
        assert_true(unsigned_distance(outline, on_curve) < m->tolerance);
    }
    limn_outline_destroy(outline);
}

#define FRAME "M0 0H400V150H0z"

static void a_hairline_stroke_is_kept(void **state) {
    limn_outline *outline = trace(program_of(FRAME, 0.01, as_it_is), 0);
    assert_counts(outline, 2, 8, 0);
    assert_true(fabs(limn_outline_measures(outline)->area - 11) < 1e-9);
    limn_outline_destroy(outline);

    outline = trace(program_of(FRAME, 0.01, as_it_is), 3);
    assert_int_equal(limn_outline_measures(outline)->loops, 2);
    assert_float_equal(limn_outline_measures(outline)->area, 1100 * 6.01 - 9 * (4 - M_PI), 10);
    limn_outline_destroy(outline);

    limn_program *program = program_of(FRAME, 0.01, as_it_is);
    limn_frame frame = limn_default_frame(64, 64);
    frame.view = (limn_bounds){-10, -10, 410, 160};
    limn_exact_options options = {sizeof options, .reach = 4};
    outline = limn_trace_exact(program, &frame, &options, NULL);
    assert_float_equal(limn_outline_nearest(outline, 200, 2).distance, 1.995, 1e-6);
    limn_outline_destroy(outline);
    limn_program_destroy(program);
}

static void the_sides_of_a_curved_hairline_do_not_cross(void **state) {
    const char *data = "M0 0C9 20 20 -9 30 9S40 30 50 0M0 -50H300";
    limn_outline *outline = trace(program_of(data, 0.01, as_it_is), 0);
    assert_int_equal(limn_outline_measures(outline)->loops, 2);
    assert_false(find_crossing(outline, &(point){0, 0}));
    limn_outline_destroy(outline);
}

// The first plate has two holes, and an island in one of them, which stays exact.
static void a_hairline_gap_vanishes_and_other_parts_stay_exact(void **state) {
    limn_outline *outline = trace_fill("M0 0H50V40H0z M50.002 0H100V40H50.002z M5 5H15V35H5z "
                                       "M20 9H45V30H20z M25.1 15.1H30V20H25.1z");
    assert_counts(outline, 4, 16, 0);
    assert_float_equal(limn_outline_measures(outline)->area, 4000 - 300 - 525 + 4.9 * 4.9, 0.5);
    assert_has_vertex(outline, (limn_vertex){25.1, 15.1, 0});
    limn_outline_destroy(outline);
}

static void squares_that_touch_are_drawn_apart_or_joined(void **state) {
    limn_outline *outline = trace_fill("M0 0H1V1H0z M1 1H2V2H1z");
    assert_false(find_crossing(outline, &(point){0, 0}));
    limn_outline_destroy(outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounded_rectangles_are_exact),
        cmocka_unit_test(polygons_are_exact),
        cmocka_unit_test(a_slight_bend_survives_a_move_and_a_scale),
        cmocka_unit_test(a_circle_is_two_arcs),
        cmocka_unit_test(a_small_curve_takes_few_arcs),
        cmocka_unit_test(a_hairline_stroke_is_kept),
        cmocka_unit_test(the_sides_of_a_curved_hairline_do_not_cross),
        cmocka_unit_test(a_hairline_gap_vanishes_and_other_parts_stay_exact),
        cmocka_unit_test(squares_that_touch_are_drawn_apart_or_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
