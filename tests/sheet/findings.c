// What a sheet says will go wrong, and its preview.
#include "sheets.h"

#define FINDINGS(...)                    \
    (const limn_finding[]){__VA_ARGS__}, \
        sizeof((const limn_finding[]){__VA_ARGS__}) / sizeof(limn_finding)
#define NONE NULL, 0

// In any order. It destroys the sheet.
static void assert_findings(limn_sheet *sheet, const limn_finding *expected, size_t count) {
    const limn_finding *f;
    for (size_t i = 0; (f = limn_sheet_finding(sheet, 0, i)); i++) {
        bool is_expected = false;
        for (const limn_finding *e = expected; count && e < expected + count; e++)
            is_expected |= e->kind == f->kind && hypot(e->x - f->x, e->y - f->y) < 0.06 &&
                           fabs(e->width - f->width) < 3 * TOLERANCE;
        if (!is_expected)
            fail_msg("finding of kind %d at %g,%g, %g wide", f->kind, f->x, f->y, f->width);
    }
    assert_int_equal(limn_sheet_layer(sheet, 0)->findings, count);
    limn_sheet_destroy(sheet);
}

static limn_sheet *moved(limn_shape shape, double offset) {
    return sheet_of(shape, tracing_with(offset, 0), layer_with(LIMN_LAYER_CUT, 0, 0));
}

static limn_sheet *inspected(limn_shape shape, double width) {
    limn_layer layer = layer_with(LIMN_LAYER_CUT, 0, 0);
    layer.min_width = width;
    return sheet_of(shape, tracing_with(0, 0), layer);
}

static void an_outward_offset_closes_holes_and_joins_parts(void **state) {
    limn_shape holes = limn_union(disc_at(*state, 1, 1, 0.1f), disc_at(*state, 3, 1, 0.5f));
    limn_shape plate = limn_subtract(box_at(*state, 0, 0, 4, 2), holes);
    assert_findings(moved(plate, 0.09), NONE);
    assert_findings(moved(plate, 0.11), FINDINGS({LIMN_FINDING_HOLE_CLOSED, 1, 1, 0}));
    limn_sheet *sheet = moved(limn_union(plate, disc_at(*state, 5, 1, 0.9f)), 0.06);
    assert_findings(sheet, FINDINGS({LIMN_FINDING_PARTS_JOINED, 4.05, 1, 0}));
}

static limn_shape dumbbell(limn_scene *scene) {
    return limn_union(limn_union(box_at(scene, 0, 0, 2, 2), box_at(scene, 3, 0, 5, 2)),
                      box_at(scene, 1, 0.9f, 4, 1.1f));
}

static void an_inward_offset_splits_parts_loses_them_and_opens_holes(void **state) {
    assert_findings(moved(dumbbell(*state), -0.09), NONE);
    assert_findings(moved(dumbbell(*state), -0.11), FINDINGS({LIMN_FINDING_PART_SPLIT, 2.5, 1, 0}));
    limn_shape plate = limn_subtract(box_at(*state, 0, 0, 4, 2), disc_at(*state, 0.5f, 1, 0.4f));
    assert_findings(
        moved(limn_union(plate, disc_at(*state, 6, 1, 0.1f)), -0.15),
        FINDINGS({LIMN_FINDING_HOLE_OPENED, 0.05, 1, 0}, {LIMN_FINDING_PART_LOST, 6, 1, 0}));
}

static void each_thin_place_is_reported_once_where_it_is_narrowest(void **state) {
    limn_shape shape = limn_union(dumbbell(*state), disc_at(*state, 6.1f, 1.3f, 1));
    shape = limn_subtract(shape, disc_at(*state, 0.65f, 0.9f, 0.5f));
    assert_findings(inspected(shape, 0.09), NONE);
    assert_findings(inspected(shape, 0.12), FINDINGS({LIMN_FINDING_THIN_GAP, 5.05, 1.3, 0.1}));
    assert_findings(inspected(shape, 0.25), FINDINGS({LIMN_FINDING_THIN_GAP, 5.05, 1.3, 0.1},
                                                     {LIMN_FINDING_THIN_BRIDGE, 0.075, 0.9, 0.15},
                                                     {LIMN_FINDING_THIN_BRIDGE, 2.5, 1, 0.2}));
}

static void corners_are_not_thin_but_two_that_nearly_meet_are(void **state) {
    assert_findings(inspected(limn_star(*state, 3, 5, 3), 0.3), NONE);
    assert_findings(
        inspected(limn_union(box_at(*state, 0, 0, 1, 1), box_at(*state, 1.06f, 1.08f, 2, 2)), 0.3),
        FINDINGS({LIMN_FINDING_THIN_GAP, 1.03, 1.04, 0.1}));
}

static void what_falls_off_the_page_is_reported(void **state) {
    for (int is_outside = 0; is_outside < 2; is_outside++) {
        limn_sheet *sheet = limn_sheet_create(LIMN_UNIT_MM, 10, 6, NULL);
        limn_error error;
        assert_true(add_shape(sheet, disc_at(*state, 4, 4, 2), tracing_with(0.25 * is_outside, 0),
                              limn_default_layer("disc"), &error));
        assert_findings(sheet, &(limn_finding){LIMN_FINDING_OUTSIDE_PAGE, 4, 6.25, 0.25},
                        (size_t)is_outside);
    }
}

static void the_preview_tints_loose_parts_apart_and_rings_a_finding(void **state) {
    enum { WIDTH = 440, HEIGHT = 240 }; // 100 pixels to the unit, with the margin
    limn_sheet *sheet =
        inspected(limn_union(box_at(*state, 0, 0, 1.98f, 2), box_at(*state, 2.02f, 0, 4, 2)), 0.1);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    limn_program *program = limn_sheet_preview(sheet, &frame, NULL);
    static uint8_t pixels[HEIGHT][WIDTH][4];
    assert_true(limn_render(program, &frame, &pixels[0][0][0], sizeof *pixels, NULL));
    assert_memory_equal(pixels[5][5], "\xff\xff\xff\xff", 4);
    assert_memory_not_equal(pixels[120][100], pixels[5][5], 4);
    assert_memory_not_equal(pixels[120][100], pixels[120][340], 4);
    assert_memory_equal(pixels[120][100], pixels[40][200], 4);
    const limn_finding *gap = limn_sheet_finding(sheet, 0, 0);
    assert_memory_equal(pixels[(int)(220 - 100 * gap->y)][231], "\xe0\x00\x7a\xff", 4);
    limn_program_destroy(program);
    limn_sheet_destroy(sheet);
}

static void a_preview_of_too_large_a_sheet_names_the_limit(void **state) {
    limn_tracing tracing = limn_default_tracing();
    tracing.width = 1e16;
    limn_sheet *sheet = sheet_of(limn_circle(*state, 1), tracing, layer_with(LIMN_LAYER_CUT, 0, 0));
    limn_frame frame = limn_default_frame(64, 64);
    limn_error error;
    assert_null(limn_sheet_preview(sheet, &frame, &error));
    assert_int_equal(error.status, LIMN_ERROR_LIMIT);
    assert_contains(error.message, "coordinates must be below");
    limn_sheet_destroy(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scene(an_outward_offset_closes_holes_and_joins_parts),
        test_with_scene(an_inward_offset_splits_parts_loses_them_and_opens_holes),
        test_with_scene(each_thin_place_is_reported_once_where_it_is_narrowest),
        test_with_scene(corners_are_not_thin_but_two_that_nearly_meet_are),
        test_with_scene(what_falls_off_the_page_is_reported),
        test_with_scene(the_preview_tints_loose_parts_apart_and_rings_a_finding),
        test_with_scene(a_preview_of_too_large_a_sheet_names_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
