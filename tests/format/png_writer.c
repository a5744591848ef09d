// libpng reads back exactly what the PNG writer was given.
#include "format/png_writer.h"
#include "format/deflate.h"
#include "support/folder.h"

#include <stdlib.h>
#include <string.h>

static void save(const char *path, const uint8_t *rows, size_t stride, int width, int height,
                 lm_png_layout layout, int band, int threads) {
    lm_output_file file;
    assert_true(lm_output_open(&file, path, NULL));
    lm_pool *pool = threads > 1 ? lm_pool_create(threads) : NULL;
    lm_png_writer *writer = lm_png_writer_create(&file, width, height, layout, pool, NULL);
    for (int y = 0; y < height; y += band)
        assert_true(lm_png_write_rows(writer, rows + y * stride,
                                      band < height - y ? band : height - y, NULL));
    assert_false(lm_png_write_rows(writer, rows, 1, NULL));
    lm_png_writer_destroy(writer);
    lm_pool_destroy(pool);
    assert_true(lm_output_commit(&file, NULL));
    lm_output_close(&file);
}

// `run` is how often a byte repeats: 1 is noise, which deflate can only store.
static void check(int width, int height, lm_png_layout layout, int pixel_bytes, uint32_t run) {
    size_t stride = (size_t)width * pixel_bytes, count = stride * height;
    uint8_t *rows = calloc(count, 1), value = 0;
    rng random = {count + run};
    for (size_t i = 0; i < count; i++)
        rows[i] = value = rng_below(&random, run) ? value : rng_bits(&random);
    save("whole.png", rows, stride, width, height, layout, height, 3);
    save("banded.png", rows, stride, width, height, layout, run > 1 ? 3 : 150, 1);

    bytes decoded = read_png("whole.png", width, height);
    assert_int_equal(decoded.count, count);
    assert_memory_equal(decoded.data, rows, count);
    bytes whole = read_file("whole.png"), banded = read_file("banded.png");
    assert_int_equal(whole.count, banded.count);
    assert_memory_equal(whole.data, banded.data, whole.count);
    if (run > 100 && count > 100000) assert_true(whole.count < count / 10);
    free(rows), free(decoded.data), free(whole.data), free(banded.data);
}

static void every_layout_survives_any_bands_and_threads(void **state) {
    // The smallest, odd sides, whole strips, many batches of strips, rows longer than a strip.
    static const int sizes[][2] = {{1, 1},      {33, 17},    {1, 900},
                                   {1023, 512}, {1100, 801}, {140000, 4}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (uint32_t run = 1; run <= 1000; run *= 1000) {
            check(sizes[i][0], sizes[i][1], LM_PNG_RGBA8, 4, run);
            check(sizes[i][0], sizes[i][1], LM_PNG_GREY8, 1, run);
            check(sizes[i][0], sizes[i][1], LM_PNG_GREY16, 2, run);
        }
    }
}

// The input is like a strip of a picture: a filter's number, a flat row, and then sparse changes.
static void compression_does_not_depend_on_the_scratch_address(void **state) {
    enum { COUNT = 250, FLAT = 40, PLACES = 2000, STEP = 1 << 16 };
    static uint8_t input[COUNT] = {2}, first[2 * COUNT], output[2 * COUNT];
    rng random = {1};
    for (size_t i = FLAT; i < COUNT; i++)
        if (!rng_below(&random, 4)) input[i] = rng_below(&random, 8);
    uint8_t *scratch = malloc((size_t)PLACES * STEP + lm_deflate_scratch_size());
    uint32_t length = lm_deflate(scratch, input, COUNT, false, first, sizeof first);
    assert_in_range(length, 1, COUNT);
    for (size_t i = 1; i < PLACES; i++) {
        assert_int_equal(lm_deflate(scratch + i * STEP, input, COUNT, false, output, sizeof output),
                         length);
        assert_true(memcmp(output, first, length) == 0);
    }
    free(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_layout_survives_any_bands_and_threads),
        cmocka_unit_test(compression_does_not_depend_on_the_scratch_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
