// libpng reads back exactly what the PNG writer was given.
#include "format/png_writer.h"
#include "support/folder.h"

#include <stdlib.h>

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

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(every_layout_survives_any_bands_and_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
