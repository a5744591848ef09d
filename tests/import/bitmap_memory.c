// Running out of memory at each allocation in turn, while a bitmap is read, gives an error.
#include "cli/process.h"
#include "support/failing_allocator.h"

#include <limn/artwork.h>

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 24 };

// A disc with a square hole has an arc, lines and corners. The transparent border gives a warning.
static void write_picture(const char *path, int border) {
    uint8_t pixels[SIDE][SIDE][2];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            int u = abs(x - SIDE / 2), v = abs(y - SIDE / 2);
            pixels[y][x][0] = u * u + v * v < 90 && (u > 3 || v > 3) ? 0 : 255;
            pixels[y][x][1] = x < border ? 0 : 255;
        }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_GA};
    assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

static void fail_each_allocation(const char *path) {
    limn_importing importing = limn_default_importing();
    allocation_count = 0;
    limn_artwork *artwork = limn_artwork_load(path, &importing, NULL);
    long count = allocation_count;
    assert_true(artwork && count > 10);
    limn_artwork_destroy(artwork);
    for (long i = 0; i < count; i++) {
        limn_error error = {0};
        allocation_count = 0;
        failing_allocation = i;
        artwork = limn_artwork_load(path, &importing, &error);
        failing_allocation = -1;
        if (artwork) fail_msg("the failure of allocation %ld goes unreported", i);
        if (error.status != LIMN_ERROR_MEMORY || !strstr(error.message, "memory"))
            fail_msg("allocation %ld gives status %d: %s", i, error.status, error.message);
    }
}

static void a_png_survives_each_failed_allocation(void **state) {
    for (int border = 0; border < 2; border++) {
        write_picture("a.png", border);
        fail_each_allocation("a.png");
    }
}

static void a_jpeg_survives_each_failed_allocation(void **state) {
    write_picture("a.png", 0);
    succeed(WORDS("ffmpeg", "-v", "error", "-i", "a.png", "a.jpg"));
    fail_each_allocation("a.jpg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_png_survives_each_failed_allocation),
        test_in_folder(a_jpeg_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
