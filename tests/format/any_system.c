// Files appear whole, under any name, and hold the same bytes on every system.
#include "format/output_file.h"
#include "render/golden.h"

#include <limn/limn.h>

#define NAME "caf\xc3\xa9 \xe5\x9c\x86.txt"

typedef struct contents {
    uint8_t bytes[1 << 16];
    size_t count;
} contents;

static const contents *read_back(const char *path) {
    static contents all;
    FILE *file = lm_open_for_reading(path);
    assert_non_null(file);
    all.count = fread(all.bytes, 1, sizeof all.bytes - 1, file);
    all.bytes[all.count] = 0;
    fclose(file);
    return &all;
}

static void write_file(const char *text, bool is_complete) {
    lm_output_file file = {0};
    limn_error error;
    if (!lm_output_open(&file, NAME, &error)) fail_msg("%s", error.message);
    assert_true(lm_output_write(&file, text, strlen(text), NULL));
    assert_int_equal(lm_output_finish(&file, is_complete, NULL), is_complete);
    assert_null(lm_open_for_reading(file.replacement.temporary));
}

static void a_file_is_replaced_whole_or_not_at_all(void **state) {
    write_file("one\n", true);
    write_file("two\n\x1a\r\n", true);
    write_file("three\n", false);
    assert_string_equal((const char *)read_back(NAME)->bytes, "two\n\x1a\r\n");
}

static void a_folder_or_a_missing_one_is_an_error(void **state) {
    static const char *const paths[][2] = {{".", "Is a directory"},
                                           {"no/such.txt", "No such file"}};
    for (int i = 0; i < 2; i++) {
        lm_output_file file;
        limn_error error;
        assert_false(lm_output_open(&file, paths[i][0], &error));
        lm_output_close(&file);
        assert_contains(error.message, paths[i][1]);
    }
}

static void the_null_device_is_a_stream(void **state) {
#ifdef _WIN32
    const char *path = "NUL";
#else
    const char *path = "/dev/null";
#endif
    lm_output_file file;
    assert_true(lm_is_stream(path) && !lm_is_stream(NAME));
    assert_true(lm_output_open(&file, path, NULL) && lm_output_write(&file, "a", 1, NULL));
    assert_true(lm_output_finish(&file, true, NULL));
}

static limn_program *plate(limn_style style) {
    limn_scene *scene = limn_scene_create();
    limn_shape shape =
        limn_subtract(limn_rounded_box(scene, 0.9f, 0.7f, 0.2f), limn_star(scene, 0.5f, 5, 0.5f));
    limn_program *program = limn_compile_shape(shape, style, NULL);
    limn_scene_destroy(scene);
    return program;
}

static void assert_hash(const char *path, uint64_t golden) {
    const contents *all = read_back(path);
    uint64_t hash = hash_of(all->bytes, all->count);
    if (hash != golden) fail_msg("%s has the hash 0x%016" PRIx64, path, hash);
}

static void an_outline_is_the_same_text(void **state) {
    limn_program *program = plate(LIMN_STYLE_FILL);
    limn_tracing tracing = limn_default_tracing();
    tracing.width = 60, tracing.offset = 0.1;
    limn_outline *outline = limn_trace(program, NULL, &tracing, NULL);
    assert_true(limn_outline_save_svg(outline, LIMN_UNIT_MM, "plate.svg", NULL));
    assert_hash("plate.svg", 0x7c5c78e5cdbd94ed);
    limn_outline_destroy(outline);
    limn_program_destroy(program);
}

static void a_png_is_saved_and_loads_if_there_is_libpng(void **state) {
    limn_program *program = plate(LIMN_STYLE_BANDS);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    assert_true(limn_save_png(program, &frame, "plate.png", NULL));
    limn_program_destroy(program);
    assert_memory_equal(read_back("plate.png")->bytes, "\x89PNG\r\n\x1a\n", 8);
    limn_error error;
    limn_texture *texture =
        limn_texture_load_png("plate.png", LIMN_FILTER_LINEAR, LIMN_WRAP_CLAMP, &error);
    assert_int_equal(texture != NULL, HAS_LIBPNG);
    if (!texture) assert_contains(error.message, "built without libpng");
    limn_texture_destroy(texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_whole_or_not_at_all),
        cmocka_unit_test(a_folder_or_a_missing_one_is_an_error),
        cmocka_unit_test(the_null_device_is_a_stream),
        cmocka_unit_test(an_outline_is_the_same_text),
        cmocka_unit_test(a_png_is_saved_and_loads_if_there_is_libpng),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
