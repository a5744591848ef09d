// How near to the true edge a bitmap is traced, and in how many pieces. It prints the table of
// docs/bitmaps.md.
#include "import/bitmap_samples.h"
#include "support/folder.h"

#include <math.h>
#include <stdlib.h>

static void disc(cairo_t *cr) { cairo_arc(cr, 120.3, 118.8, 90.4, 0, 2 * M_PI); }

static void turned(cairo_t *cr, double angle) {
    cairo_translate(cr, 120.2, 119.6);
    cairo_rotate(cr, angle);
}

static void rectangle(cairo_t *cr) {
    cairo_save(cr);
    turned(cr, 0.3);
    cairo_rectangle(cr, -85, -50, 170, 100);
    cairo_restore(cr);
}

static void star(cairo_t *cr) {
    for (int i = 0; i < 10; i++) {
        double radius = i % 2 ? 42 : 110, angle = 0.2 + i * M_PI / 5;
        cairo_line_to(cr, 120 + radius * cos(angle), 120 + radius * sin(angle));
    }
    cairo_close_path(cr);
}

static void rounded_box(cairo_t *cr) {
    cairo_save(cr);
    turned(cr, -0.15);
    for (int i = 0; i < 4; i++)
        cairo_arc(cr, i % 3 ? -70 : 70, i < 2 ? 45 : -45, 22, i * M_PI / 2, (i + 1) * M_PI / 2);
    cairo_close_path(cr);
    cairo_restore(cr);
}

static void ellipse(cairo_t *cr) {
    cairo_save(cr);
    turned(cr, 0.5);
    cairo_scale(cr, 105, 50);
    cairo_arc(cr, 0, 0, 1, 0, 2 * M_PI);
    cairo_restore(cr);
}

static void heart_with_hole(cairo_t *cr) {
    cairo_move_to(cr, 120, 20);
    cairo_curve_to(cr, 300, 150, 170, 280, 120, 170);
    cairo_curve_to(cr, 70, 280, -60, 150, 120, 20);
    cairo_close_path(cr);
    cairo_new_sub_path(cr);
    cairo_arc(cr, 118.4, 105.7, 12.3, 0, 2 * M_PI);
}

typedef struct result {
    int lines, curves;
    deviation off;
} result;

static result judge(sample_shape *shape, traced found) {
    traced truth = trace_of_shape(shape);
    result judged = {found.lines, found.curves, deviation_between(&truth, &found)};
    free(truth.chords.items);
    free(found.chords.items);
    return judged;
}

static result trace_sample(sample_shape *shape, sample_kind kind) {
    write_sample("a.png", shape, kind);
    limn_artwork *artwork = load_in_pixels("a.png");
    result judged = judge(shape, trace_of_path(limn_artwork_path(artwork)));
    limn_artwork_destroy(artwork);
    return judged;
}

static void print_result(result r) {
    print_message(" %d + %d | %.2f | %.2f |", r.lines, r.curves, r.off.mean, r.off.worst);
}

// A shape of lines and arcs has its own counts. For any other, `lines` is -1 and `curves` is the
// most pieces allowed.
static const struct {
    const char *name;
    sample_shape *shape;
    int lines, curves;
} samples[] = {{"Disc", disc, 0, 1},         {"Rectangle", rectangle, 4, 0},
               {"Star", star, 10, 0},        {"Rounded box", rounded_box, 4, 4},
               {"Ellipse", ellipse, -1, 14}, {"Heart with a hole", heart_with_hole, -1, 18}};

static void check_kind(sample_kind kind, deviation most) {
    int spare = kind == SAMPLE_SCAN;
    for (size_t i = 0; i < LM_COUNT(samples); i++) {
        result ours = trace_sample(samples[i].shape, kind);
        print_message("| %s |", samples[i].name);
        print_result(ours);
        if (kind == SAMPLE_OPAQUE || kind == SAMPLE_HARD)
            print_result(judge(samples[i].shape, trace_with_potrace("a.png")));
        print_message("\n");
        assert_float_equal(ours.off.mean, 0, most.mean);
        assert_float_equal(ours.off.worst, 0, most.worst);
        if (samples[i].lines < 0) {
            assert_in_range(ours.lines + ours.curves, 4, samples[i].curves);
        } else {
            assert_in_range(ours.lines, samples[i].lines, samples[i].lines + spare);
            assert_in_range(ours.curves, samples[i].curves, samples[i].curves + spare);
        }
    }
}

static void anti_aliasing_is_read_as_coverage(void **state) {
    check_kind(SAMPLE_OPAQUE, (deviation){0.06, 0.25});
}

static void a_pale_color_is_as_good_as_black(void **state) {
    check_kind(SAMPLE_COLOR, (deviation){0.06, 0.25});
}

static void hard_pixels_leave_no_staircase(void **state) {
    check_kind(SAMPLE_HARD, (deviation){0.2, 1});
}

static void a_scan_loses_its_noise_and_specks(void **state) {
    check_kind(SAMPLE_SCAN, (deviation){0.2, 2});
}

static struct { double x, y, width, height, angle; } place;

static void placed_box(cairo_t *cr) {
    cairo_save(cr);
    cairo_translate(cr, place.x, place.y);
    cairo_rotate(cr, place.angle);
    cairo_rectangle(cr, -place.width / 2, -place.height / 2, place.width, place.height);
    cairo_restore(cr);
}

static void placed_disc(cairo_t *cr) {
    cairo_arc(cr, place.x, place.y, place.width / 2, 0, 2 * M_PI);
}

static void check_random(sample_shape *shape, sample_kind kind, double least_side, result wanted) {
    rng r = {13};
    int exact = 0;
    for (int i = 0; i < 100; i++) {
        place.x = rng_between(&r, 110, 130);
        place.y = rng_between(&r, 110, 130);
        place.width = least_side * pow(150 / least_side, rng_between(&r, 0, 1));
        place.height = least_side * pow(150 / least_side, rng_between(&r, 0, 1));
        place.angle = i % 4 ? rng_between(&r, 0, M_PI) : 0;
        result ours = trace_sample(shape, kind);
        assert_float_equal(ours.off.worst, 0, wanted.off.worst);
        exact += ours.lines == wanted.lines && ours.curves == wanted.curves;
    }
    print_message("%d of 100 are %d + %d\n", exact, wanted.lines, wanted.curves);
    assert_in_range(exact, 90, 100);
}

static void a_rectangle_is_four_lines(void **state) {
    check_random(placed_box, SAMPLE_OPAQUE, 6, (result){4, 0, {.worst = 0.8}});
    check_random(placed_box, SAMPLE_HARD, 12, (result){4, 0, {.worst = 1.5}});
}

static void a_disc_is_one_circle(void **state) {
    check_random(placed_disc, SAMPLE_OPAQUE, 4, (result){0, 1, {.worst = 0.4}});
    check_random(placed_disc, SAMPLE_HARD, 8, (result){0, 1, {.worst = 0.8}});
}

static void check_thin_line(sample_kind kind, double width, double most_mean) {
    for (int step = 0; step < 12; step++) {
        place.x = 120.2, place.y = 119.6;
        place.width = 200, place.height = width, place.angle = step * 0.131;
        result ours = trace_sample(placed_box, kind);
        assert_float_equal(ours.off.mean, 0, most_mean);
        assert_float_equal(ours.off.worst, 0, 3);
        if (width >= 1) assert_in_range(ours.lines + ours.curves, 2, 8);
    }
}

static void a_thin_line_survives_at_any_angle(void **state) {
    check_thin_line(SAMPLE_OPAQUE, 0.5, 0.35);
    check_thin_line(SAMPLE_OPAQUE, 1, 0.15);
    check_thin_line(SAMPLE_OPAQUE, 2, 0.1);
    check_thin_line(SAMPLE_HARD, 1.1, 0.35);
    check_thin_line(SAMPLE_COLOR, 1, 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(anti_aliasing_is_read_as_coverage),
        test_in_folder(a_pale_color_is_as_good_as_black),
        test_in_folder(hard_pixels_leave_no_staircase),
        test_in_folder(a_scan_loses_its_noise_and_specks),
        test_in_folder(a_rectangle_is_four_lines),
        test_in_folder(a_disc_is_one_circle),
        test_in_folder(a_thin_line_survives_at_any_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
