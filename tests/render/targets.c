// Drawing into the caller's pixels, in each format, in their place or over them. The reference is
// the picture in floats, laid over the pixels and rounded here.
#include "base/platform/memory.h"
#include "eval/kernels.h"
#include "shape/random_scene.h"
#include "shape/scenes.h"
#include "support/words.h"

#include <math.h>

enum { WIDTH = 133, HEIGHT = 75, PIXELS = WIDTH * HEIGHT };

typedef struct layout {
    limn_format format;
    int size, red;
    bool is_premultiplied;
} layout;

static const layout layouts[] = {{LIMN_FORMAT_RGBA8, 4, 0, false},
                                 {LIMN_FORMAT_BGRA8, 4, 2, false},
                                 {LIMN_FORMAT_RGBA8_PREMULTIPLIED, 4, 0, true},
                                 {LIMN_FORMAT_BGRA8_PREMULTIPLIED, 4, 2, true},
                                 {LIMN_FORMAT_A8, 1, 0, true}};

#define EACH_LAYOUT(l) \
    for (const layout *l = layouts; l < layouts + sizeof layouts / sizeof *layouts; l++)

static void draw(limn_engine *engine, const limn_program *program, limn_frame frame, void *pixels,
                 limn_format format, int size, uint64_t flags) {
    limn_error error;
    limn_target target = limn_default_target(
        (char *)pixels + (frame.region.y * WIDTH + frame.region.x) * size, size * WIDTH, format);
    target.flags = flags;
    if (!limn_engine_draw(engine, program, &frame, &target, &error)) fail_msg("%s", error.message);
}

static limn_frame whole_frame(void) {
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.view = (limn_bounds){-1, -1, 1, 1};
    return frame;
}

// The left half is opaque.
static void fill_randomly(uint8_t *pixels, const layout *l, bool is_valid) {
    rng r = {3};
    for (int i = 0; i < PIXELS; i++, pixels += l->size) {
        uint32_t alpha = i % WIDTH < WIDTH / 2 ? 255 : i % 5 ? rng_below(&r, 256) : 0;
        for (int c = 0; c < l->size; c++)
            pixels[c] =
                (uint8_t)(c == l->size - 1
                              ? alpha
                              : rng_below(&r, l->is_premultiplied && is_valid ? alpha + 1 : 256));
    }
}

static void assert_pixel(const uint8_t *found, const uint8_t *under, const float ink[4],
                         const layout *l) {
    double under_alpha = under ? under[l->size - 1] / 255.0 : 0,
           alpha = ink[3] + under_alpha * (1 - ink[3]);
    assert_float_equal(found[l->size - 1], 255 * alpha, 0.51);
    for (int c = 0; c < l->size - 1 && alpha > 0; c++) {
        int at = c == 1 ? 1 : c ^ l->red;
        double below = under ? under[at] * (l->is_premultiplied ? 1 : under_alpha) : 0;
        double sum = 255.0 * ink[c] * ink[3] + below * (1 - ink[3]);
        assert_float_equal(found[at], l->is_premultiplied ? sum : sum / alpha, 0.52);
    }
}

// Half of the programs are stacks, and the others are one tape.
static limn_program *random_program(int seed, bool blends) {
    limn_scene *scene = seed % 2 ? random_scene((uint64_t)seed, blends) : limn_scene_create();
    if (seed % 2 == 0) add_random_layers(scene, &(rng){(uint64_t)seed}, 2, false);
    limn_program *program = limn_compile(scene, NULL);
    limn_scene_destroy(scene);
    return program;
}

static void each_format_holds_the_picture(void **state) {
    static float colors[PIXELS][4];
    static uint8_t under[4 * PIXELS], found[4 * PIXELS];
    for (int seed = 0; seed < scaled(16); seed++) {
        limn_program *program = random_program(seed, false);
        draw(cpu_engine(), program, whole_frame(), colors, LIMN_FORMAT_RGBA32F, 16, 0);
        EACH_LAYOUT(l) {
            fill_randomly(under, l, true);
            for (uint64_t flags = 0; flags <= LIMN_TARGET_OVER; flags++) {
                draw(cpu_engine(), program, whole_frame(), memcpy(found, under, sizeof found),
                     l->format, l->size, flags);
                for (int i = 0; i < PIXELS; i++)
                    assert_pixel(found + i * l->size, flags ? under + i * l->size : NULL, colors[i],
                                 l);
            }
        }
        limn_program_destroy(program);
    }
}

// Also where the pixels are no valid colours, and with blend modes that see them.
static void bytes_do_not_depend_on_how_they_are_computed(void **state) {
    static uint8_t under[4 * PIXELS], expected[4 * PIXELS], found[4 * PIXELS];
    limn_engine_options options = limn_default_engine_options();
    options.no_prune = true;
    limn_engine *plain = limn_engine_create(&options, NULL);
    options.no_prune = false;
    for (size_t set = 0; lm_kernels_at(set); set++) {
        options.instruction_set = lm_kernels_at(set)->name;
        limn_engine *engine = limn_engine_create(&options, NULL);
        for (int seed = 0; seed < scaled(6); seed++) {
            limn_program *program = random_program(100 + seed, true);
            EACH_LAYOUT(l) {
                uint64_t flags = seed % 3 ? LIMN_TARGET_OVER : 0;
                fill_randomly(under, l, false);
                limn_frame frame = whole_frame();
                draw(plain, program, frame, memcpy(expected, under, sizeof under), l->format,
                     l->size, flags);
                const limn_region parts[] = {
                    {0, 0, 37, HEIGHT}, {37, 0, WIDTH - 37, 20}, {37, 20, WIDTH - 37, HEIGHT - 20}};
                memcpy(found, under, sizeof under);
                for (int i = 0; i < 3; i++) {
                    frame.region = parts[i];
                    draw(engine, program, frame, found, l->format, l->size, flags);
                }
                assert_memory_equal(found, expected, sizeof found);
            }
            limn_program_destroy(program);
        }
        limn_engine_destroy(engine);
    }
    limn_engine_destroy(plain);
}

static void deep_formats_and_several_samples_go_over_the_pixels_too(void **state) {
    limn_fill(*state, limn_half_plane(*state, 1, 0, 0), limn_rgba(1, 0, 0, 0.5f));
    limn_program *program = limn_compile(*state, NULL);
    limn_frame frame = limn_default_frame(3, 1);
    float floats[3][4] = {{0, 4, 0, 1}, {0, 4, 0, 1}, {0, 4, 0, 1}};
    draw(cpu_engine(), program, frame, floats, LIMN_FORMAT_RGBA32F, 16, LIMN_TARGET_OVER);
    assert_memory_equal(floats, ((float[3][4]){{0.5f, 2, 0, 1}, {0.25f, 3, 0, 1}, {0, 4, 0, 1}}),
                        sizeof floats);
    uint16_t deep[3][4] = {{0, 0, 1000, 65535}, {0, 0, 1000, 65535}, {1, 2, 3, 4}};
    draw(cpu_engine(), program, frame, deep, LIMN_FORMAT_RGBA16, 8, LIMN_TARGET_OVER);
    assert_memory_equal(
        deep, ((uint16_t[3][4]){{32768, 0, 500, 65535}, {16384, 0, 750, 65535}, {1, 2, 3, 4}}),
        sizeof deep);
    frame = limn_default_frame(5, 1);
    frame.samples = 3;
    uint8_t bytes[5][4] = {{200, 0, 1, 255}, [4] = {10, 20, 30, 40}};
    draw(cpu_engine(), program, frame, bytes, LIMN_FORMAT_BGRA8_PREMULTIPLIED, 4, LIMN_TARGET_OVER);
    assert_memory_equal(bytes[0], ((uint8_t[]){100, 0, 128, 255}), 4);
    assert_memory_equal(bytes[4], ((uint8_t[]){10, 20, 30, 40}), 4);
    limn_program_destroy(program);
}

// Touching the lower rows would end the test with a fault.
static void pixels_that_nothing_covers_are_not_read(void **state) {
    enum { ROW = 1 << 16, ROWS = 64 };
    uint8_t *pixels = lm_reserve_pages(ROW * ROWS);
    assert_true(pixels && lm_protect_pages(pixels, 16 * ROW, LM_PAGES_WRITABLE));
    limn_scene_use_pixels(*state);
    for (int i = 0; i < 8; i++) { // as one tape, and then as a stack
        limn_fill(*state, limn_translate(limn_circle(*state, 5), 20 * (float)i + 10, 8),
                  limn_rgb(1, 1, 1));
        limn_program *program = limn_compile(*state, NULL);
        limn_frame frame = limn_default_frame(200, ROWS);
        limn_target target = limn_default_target(pixels, ROW, LIMN_FORMAT_RGBA8);
        target.flags = LIMN_TARGET_OVER;
        assert_true(limn_engine_draw(cpu_engine(), program, &frame, &target, NULL));
        assert_int_equal(pixels[8 * ROW + 4 * (20 * i + 10)], 255);
        limn_program_destroy(program);
    }
    lm_release_pages(pixels, ROW * ROWS);
}

static void opengl_takes_each_format_and_refuses_to_draw_over(void **state) {
    if (!gl_engine()) skip();
    limn_background(*state, limn_rgba(1, 0.6f, 0.2f, 0.4f));
    limn_program *program = limn_compile(*state, NULL);
    limn_frame frame = limn_default_frame(1, 1);
    uint8_t pixel[4];
    EACH_LAYOUT(l) {
        draw(gl_engine(), program, frame, pixel, l->format, l->size, 0);
        assert_pixel(pixel, NULL, (float[]){1, 0.6f, 0.2f, 0.4f}, l);
    }
    limn_target target = limn_default_target(pixel, 4, LIMN_FORMAT_RGBA8);
    target.flags = LIMN_TARGET_OVER;
    limn_error error;
    assert_false(limn_engine_draw(gl_engine(), program, &frame, &target, &error));
    assert_int_equal(error.status, LIMN_ERROR_UNSUPPORTED);
    limn_program_destroy(program);
}

static void a_texture_takes_each_format(void **state) {
    limn_program *program = compile_text(
        "uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0.5)); }");
    limn_values *values = limn_values_create(program, NULL);
    limn_frame frame = limn_default_frame(1, 1);
    frame.values = values;
    EACH_LAYOUT(l) {
        const uint8_t given[4] = {10, 20, 30, 51};
        limn_texture *texture = limn_texture_create_from(given, l->format, 1, 1, 4, NULL, NULL);
        assert_true(limn_values_set_texture(values, "map", texture, NULL));
        float color[4];
        draw(cpu_engine(), program, frame, color, LIMN_FORMAT_RGBA32F, 16, 0);
        assert_pixel(given, NULL, color, l);
        limn_texture_destroy(texture);
    }
    limn_values_destroy(values);
    limn_program_destroy(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_holds_the_picture),
        cmocka_unit_test(bytes_do_not_depend_on_how_they_are_computed),
        test_with_scene(deep_formats_and_several_samples_go_over_the_pixels_too),
        test_with_scene(pixels_that_nothing_covers_are_not_read),
        test_with_scene(opengl_takes_each_format_and_refuses_to_draw_over),
        cmocka_unit_test(a_texture_takes_each_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
