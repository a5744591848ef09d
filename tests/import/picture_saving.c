// Saved pictures, as ImageMagick, ffmpeg and OpenEXR's own tools read them.
#include "cli/process.h"
#include "support/failing_allocator.h"

#include <limn/glsl.h>
#include <limn/picture.h>

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 37, HEIGHT = 35 };

static limn_program *ramp;
static limn_engine *engine;
static limn_error error;

static int set_up(void **state) {
    limn_shader shader = limn_default_shader("ramp.frag");
    shader.text = "void main() {\n"
                  "    vec2 p = floor(gl_FragCoord.xy);\n"
                  "    gl_FragColor = vec4(p.x / 16. - .5, p.y / 37., .3, p.x / 36.);\n"
                  "}\n";
    limn_engine_options options = limn_default_engine_options();
    options.threads = 1;
    options.flags = LIMN_ENGINE_NO_JIT;
    ramp = limn_compile_shader(&shader, NULL);
    engine = limn_engine_create(&options, NULL);
    return !ramp || !engine;
}

static int tear_down(void **state) {
    limn_engine_destroy(engine);
    limn_program_destroy(ramp);
    return 0;
}

// `y` counts from the top.
static double ramp_at(int x, int y, int channel) {
    return (double[]){x / 16. - .5, (HEIGHT - 1 - y) / 37., .3, x / 36.}[channel];
}

static double clamped(double value) { return fmin(fmax(value, 0), 1); }

static bool save_part(limn_saving saving, limn_region region, const char *path) {
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.region = region;
    saving.struct_size = sizeof saving;
    return limn_engine_save(engine, ramp, &frame, &saving, path, &error);
}

static bool save(limn_saving saving, const char *path) {
    return save_part(saving, (limn_region){0}, path);
}

static void assert_prints(const char *part, const char *const *words) {
    bytes output = output_of(words);
    assert_contains(output.data, part);
    free(output.data);
}

#define DESCRIBE(path) WORDS("identify", "-units", "PixelsPerInch", "-format", "%m %z %x %y", path)

static void a_deep_png_has_every_bit_and_its_density(void **state) {
    assert_true(save((limn_saving){.depth = 16, .dpi = 254}, "a.PNG"));
    assert_prints("PNG 16 254 254", DESCRIBE("a.PNG"));
    bytes read = output_of(WORDS("convert", "a.PNG", "rgba:-"));
    assert_int_equal(read.count, WIDTH * HEIGHT * 8);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        assert_float_equal(((uint16_t *)read.data)[i],
                           65535 * clamped(ramp_at(i / 4 % WIDTH, i / 4 / WIDTH, i % 4)), 0.51);
    free(read.data);
}

static void a_jpeg_is_the_picture_over_black(void **state) {
    assert_true(save((limn_saving){.quality = 100, .dpi = 300}, "a.jpeg"));
    assert_prints("JPEG 8 300 300", DESCRIBE("a.jpeg"));
    bytes read = output_of(WORDS("convert", "a.jpeg", "rgb:-"));
    assert_int_equal(read.count, WIDTH * HEIGHT * 3);
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        int x = i / 3 % WIDTH, y = i / 3 / WIDTH;
        assert_float_equal((uint8_t)read.data[i],
                           255 * clamped(ramp_at(x, y, i % 3)) * ramp_at(x, y, 3), 4);
    }
    free(read.data);
    assert_true(save((limn_saving){0}, "a.jpg"));
    assert_prints("90 1x1", WORDS("identify", "-format", "%Q %[jpeg:sampling-factor]", "a.jpg"));
    assert_true(save((limn_saving){.quality = 40}, "a.jpg"));
    assert_prints("40 2x2", WORDS("identify", "-format", "%Q %[jpeg:sampling-factor]", "a.jpg"));
}

// ffmpeg has a decoder of its own, which gives planes of green, blue, red and alpha.
static void assert_exr_holds(limn_region part, bool is_straight) {
    bytes read = output_of(WORDS("ffmpeg", "-v", "error", "-i", "a.exr", "-f", "rawvideo", "-"));
    int count = part.width * part.height;
    assert_int_equal(read.count, 16 * count);
    for (int i = 0; i < 4 * count; i++) {
        int x = part.x + i % count % part.width, y = part.y + i % count / part.width;
        int channel = (int[]){1, 2, 0, 3}[i / count];
        double factor = channel < 3 && !is_straight ? ramp_at(x, y, 3) : 1;
        assert_float_equal(((float *)read.data)[i], ramp_at(x, y, channel) * factor, 3e-7);
    }
    free(read.data);
}

// The smallest parts are too small to compress.
static void an_exr_has_unclamped_floats(void **state) {
    static const limn_region parts[] = {{0, 0, WIDTH, HEIGHT}, {5, 3, 30, 16}, {9, 9, 1, 1}};
    for (int i = 0; i < 4; i++) {
        limn_saving saving = {.flags = i == 3 ? LIMN_SAVE_STRAIGHT_ALPHA : 0};
        assert_true(save_part(saving, parts[i % 3], "a.exr"));
        assert_exr_holds(parts[i % 3], i == 3);
        succeed(WORDS("exrmaketiled", "a.exr", "tiled.exr"));
    }
    assert_true(save((limn_saving){.format = LIMN_PICTURE_EXR, .depth = 16, .dpi = 72.5}, "half"));
    assert_prints("R, 16-bit floating-point", WORDS("exrheader", "half"));
    assert_prints("xDensity (type float): 72.5", WORDS("exrheader", "half"));
    succeed(WORDS("exrmaketiled", "half", "tiled.exr"));
}

static void bad_settings_keep_the_old_file(void **state) {
    static const struct {
        limn_saving saving;
        const char *path, *cause;
    } cases[] = {
        {{.depth = 32}, "a.png", "8 or 16"}, {{.depth = 16}, "a.jpg", "a JPEG has 8"},
        {{.depth = 8}, "a.exr", "16 or 32"}, {{.quality = 101}, "a.jpg", "quality"},
        {{.dpi = NAN}, "a.png", "dpi"},      {{.dpi = 70000}, "a.jpg", "65535"},
        {{.format = 9}, "a.png", "format"},  {{0}, "a.webp", ".png, .jpg or .exr"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_text(cases[i].path, "old");
        assert_false(save(cases[i].saving, cases[i].path));
        assert_contains(error.message, cases[i].cause);
        assert_file_holds(cases[i].path, "old");
    }
    assert_int_equal(count_files(), 4);
}

static bool save_and_load(const char *path) {
    if (!save((limn_saving){.depth = strstr(path, ".jpg") ? 8 : 16}, path)) return false;
    limn_texture *texture = limn_texture_load(path, NULL, &error);
    bool is_loaded = texture != NULL;
    limn_texture_destroy(texture);
    return is_loaded;
}

static void each_failed_allocation_is_reported(void **state) {
    static const char *const paths[] = {"a.png", "a.jpg", "a.exr"};
    for (int i = 0; i < 3; i++) {
        assert_true(save_and_load(paths[i])); // the engine keeps what it needs
        allocation_count = 0;
        assert_true(save_and_load(paths[i]));
        int failures = 0;
        for (long call = 0, count = allocation_count; call < count; call++) {
            allocation_count = 0;
            failing_allocation = call;
            bool ok = save_and_load(paths[i]);
            failing_allocation = -1;
            if (!ok) assert_int_equal(error.status, LIMN_ERROR_MEMORY);
            failures += !ok;
        }
        assert_true(failures >= 2);
    }
    assert_int_equal(count_files(), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_deep_png_has_every_bit_and_its_density),
        test_in_folder(a_jpeg_is_the_picture_over_black),
        test_in_folder(an_exr_has_unclamped_floats),
        test_in_folder(bad_settings_keep_the_old_file),
        test_in_folder(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
