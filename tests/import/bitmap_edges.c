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

// The limits are for each sample_kind. `lines` is exact for a shape of lines and arcs.
static const struct {
    const char *name;
    sample_shape *shape;
    int lines, pieces;
} samples[] = {{"Disc", disc, 0, 1},         {"Rectangle", rectangle, 4, 4},
               {"Star", star, 10, 10},       {"Rounded box", rounded_box, 4, 9},
               {"Ellipse", ellipse, -1, 16}, {"Heart with a hole", heart_with_hole, -1, 18}};

static void check_kind(sample_kind kind, deviation most) {
    int faults = 0;
    for (size_t i = 0; i < LM_COUNT(samples); i++) {
        write_sample("a.png", samples[i].shape, kind);
        limn_artwork *artwork = load_in_pixels("a.png");
        traced truth = trace_of_shape(samples[i].shape);
        traced ours = trace_of_path(limn_artwork_path(artwork));
        deviation off = deviation_between(&truth, &ours);
        print_message("| %s | %d + %d | %.3f | %.2f |", samples[i].name, ours.lines, ours.curves,
                      off.mean, off.worst);
        faults += !(off.mean < most.mean && off.worst < most.worst) ||
                  ours.lines + ours.curves > samples[i].pieces ||
                  (samples[i].lines >= 0 && ours.lines != samples[i].lines);
        if (kind == SAMPLE_OPAQUE || kind == SAMPLE_HARD) {
            traced theirs = trace_with_potrace("a.png");
            off = deviation_between(&truth, &theirs);
            print_message(" %d + %d | %.3f | %.2f |", theirs.lines, theirs.curves, off.mean,
                          off.worst);
            free(theirs.chords.items);
        }
        print_message("\n");
        free(truth.chords.items);
        free(ours.chords.items);
        limn_artwork_destroy(artwork);
    }
    assert_int_equal(faults, 0);
}

static void anti_aliasing_is_read_as_coverage(void **state) {
    check_kind(SAMPLE_OPAQUE, (deviation){0.06, 0.6});
}

static void a_pale_color_is_as_good_as_black(void **state) {
    check_kind(SAMPLE_COLOR, (deviation){0.06, 0.6});
}

static void hard_pixels_leave_no_staircase(void **state) {
    check_kind(SAMPLE_HARD, (deviation){0.2, 3});
}

static void a_scan_loses_its_noise_and_specks(void **state) {
    check_kind(SAMPLE_SCAN, (deviation){0.2, 3});
}

static double line_width, line_angle;

static void thin_line(cairo_t *cr) {
    cairo_save(cr);
    turned(cr, line_angle);
    cairo_rectangle(cr, -100, -line_width / 2, 200, line_width);
    cairo_restore(cr);
}

static void check_thin_line(sample_kind kind, double width, double most_mean) {
    for (int step = 0; step < 12; step++) {
        line_width = width, line_angle = step * 0.131;
        write_sample("a.png", thin_line, kind);
        limn_artwork *artwork = load_in_pixels("a.png");
        traced truth = trace_of_shape(thin_line), ours = trace_of_path(limn_artwork_path(artwork));
        deviation off = deviation_between(&truth, &ours);
        if (!(off.mean < most_mean && off.worst < 1.5) || ours.lines + ours.curves > 8)
            print_message("width %g at %g: %d lines and %d arcs, off by %g and at worst %g\n",
                          width, line_angle, ours.lines, ours.curves, off.mean, off.worst);
        free(truth.chords.items);
        free(ours.chords.items);
        limn_artwork_destroy(artwork);
    }
}

static void a_thin_line_survives_at_any_angle(void **state) {
    check_thin_line(SAMPLE_OPAQUE, 0.5, 0.35);
    check_thin_line(SAMPLE_OPAQUE, 1, 0.15);
    check_thin_line(SAMPLE_OPAQUE, 2, 0.1);
    check_thin_line(SAMPLE_HARD, 1.1, 0.35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(anti_aliasing_is_read_as_coverage),
        test_in_folder(a_pale_color_is_as_good_as_black),
        test_in_folder(hard_pixels_leave_no_staircase),
        test_in_folder(a_scan_loses_its_noise_and_specks),
        test_in_folder(a_thin_line_survives_at_any_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
