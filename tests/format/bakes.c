// Baked distances, in memory and read back from files, against the distance to a circle.
#include "outline/brute_force.h"
#include "support/folder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// It takes more than one band, and no whole number of blocks. The view is widened sideways.
enum { WIDTH = 1001, HEIGHT = 600 };
static const double pixel = 6.0 / HEIGHT;
static limn_outline *disc;

static limn_frame whole_frame(void) {
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.view = (limn_bounds){1, -2, 3, 4};
    return frame;
}

static double expected_at(int column, int row) {
    double x = 2 + (column + 0.5 - WIDTH / 2.0) * pixel, y = 4 - (row + 0.5) * pixel;
    return hypot(x - 1, y - 0.5) - 2;
}

static void a_region_fills_only_its_own_floats(void **state) {
    enum { ACROSS = 150, DOWN = 70, STRIDE = 153 };
    static float distances[DOWN][STRIDE];
    limn_frame frame = whole_frame();
    frame.region = (limn_region){333, 101, ACROSS, DOWN};
    limn_baking baking = limn_default_baking();
    baking.threads = 3;
    assert_true(limn_outline_bake(disc, &frame, &baking, distances[0], sizeof distances[0], NULL));
    for (int row = 0; row < DOWN; row++)
        for (int column = 0; column < STRIDE; column++)
            assert_float_equal(distances[row][column],
                               column < ACROSS ? expected_at(333 + column, 101 + row) : 0, 1e-6);
}

static void a_pfm_holds_the_distances_from_the_bottom_row(void **state) {
    limn_frame frame = whole_frame();
    limn_baking baking = limn_default_baking();
    baking.format = LIMN_BAKE_PFM;
    assert_true(limn_outline_save_bake(disc, &frame, &baking, "disc.pfm", NULL));
    static const char header[] = "Pf\n1001 600\n-1.0\n";
    bytes file = read_file("disc.pfm");
    assert_int_equal(file.count, strlen(header) + sizeof(float) * WIDTH * HEIGHT);
    assert_memory_equal(file.data, header, strlen(header));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        float found;
        memcpy(&found, file.data + strlen(header) + i * sizeof found, sizeof found);
        assert_float_equal(found, expected_at(i % WIDTH, HEIGHT - 1 - i / WIDTH), 1e-6);
    }
    free(file.data);
}

static void assert_png(const limn_baking *baking, int depth, double range) {
    limn_frame frame = whole_frame();
    assert_true(limn_outline_save_bake(disc, &frame, baking, "disc.png", NULL));
    bytes rows = read_png("disc.png", WIDTH, HEIGHT);
    assert_int_equal(rows.count, WIDTH * HEIGHT * depth / 8);
    const uint8_t *at = (const uint8_t *)rows.data;
    for (int i = 0; i < WIDTH * HEIGHT; i++, at += depth / 8) {
        double share = fmin(fmax(0.5 - expected_at(i % WIDTH, i / WIDTH) / pixel / range, 0), 1);
        assert_float_equal(depth == 8 ? at[0] : at[0] << 8 | at[1], share * ((1 << depth) - 1),
                           0.51);
    }
    free(rows.data);
}

static void a_png_is_half_grey_on_the_edge_and_brighter_inside(void **state) {
    assert_png(NULL, 8, 8);
    limn_baking baking = limn_default_baking();
    baking.format = LIMN_BAKE_PNG16;
    baking.range = 100.5;
    assert_png(&baking, 16, 100.5);
}

static bool cancel(void *user, double done) {
    *(double *)user = done;
    return false;
}

static void assert_fails(const limn_outline *outline, limn_frame frame, limn_baking baking,
                         const char *cause) {
    limn_error error;
    assert_false(limn_outline_save_bake(outline, &frame, &baking, "old.png", &error));
    assert_contains(error.message, cause);
    assert_file_holds("old.png", "old");
    assert_int_equal(count_files(), 1);
}

static void a_buffer_fills_band_by_band_until_cancelled(void **state) {
    static float distances[HEIGHT][WIDTH];
    limn_frame frame = whole_frame();
    double done = 0;
    limn_baking baking = {sizeof baking, .progress = cancel, .user = &done};
    limn_error error;
    assert_false(
        limn_outline_bake(disc, &frame, &baking, distances[0], sizeof distances[0], &error));
    assert_int_equal(error.status, LIMN_ERROR_CANCELLED);
    assert_float_equal(distances[HEIGHT - 1][0], 0, 0);
    assert_true(limn_outline_bake(disc, &frame, NULL, distances[0], sizeof distances[0], NULL));
    for (int row = 0; row < HEIGHT; row++)
        assert_float_equal(distances[row][7], expected_at(7, row), 1e-6);
}

static void a_failure_names_its_cause_and_keeps_the_old_file(void **state) {
    write_text("old.png", "old");
    limn_frame frame = whole_frame();
    size_t size = sizeof(limn_baking);
    double done = 0;
    assert_fails(NULL, frame, limn_default_baking(), "the outline is NULL");
    assert_fails(disc, limn_default_frame(0, 5), limn_default_baking(), "no pixels");
    assert_fails(disc, frame, (limn_baking){size, .range = -1}, "range");
    assert_fails(disc, frame, (limn_baking){size, .range = NAN}, "range");
    assert_fails(disc, frame, (limn_baking){size, .threads = -1}, "threads");
    assert_fails(disc, frame, (limn_baking){size, .format = LIMN_BAKE_MTSDF + 1}, "format");
    assert_fails(disc, frame, (limn_baking){size, .progress = cancel, .user = &done}, "cancelled");
    assert_true(done > 0 && done < 1);
    limn_error error;
    assert_false(limn_outline_bake(disc, &frame, NULL, &(float){0}, WIDTH, &error));
    assert_contains(error.message, "stride");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_fills_only_its_own_floats),
        cmocka_unit_test(a_buffer_fills_band_by_band_until_cancelled),
        test_in_folder(a_pfm_holds_the_distances_from_the_bottom_row),
        test_in_folder(a_png_is_half_grey_on_the_edge_and_brighter_inside),
        test_in_folder(a_failure_names_its_cause_and_keeps_the_old_file),
    };
    disc = OUTLINE({3, 0.5, 1}, {-1, 0.5, 1}, END);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    limn_outline_destroy(disc);
    return failures;
}
