// Deep targets and textures, and the shutter, against closed forms.
#include "support/picture.h"
#include "support/test.h"

#include <math.h>

// The one pixel of a picture.
static void draw_pixel(const char *text, limn_frame frame, const limn_texture *texture,
                       limn_format format, void *pixel) {
    limn_program *program = compile_text(text);
    limn_values *values = limn_values_create(program, NULL);
    assert_true(!texture || limn_values_set_texture(values, "t", texture, NULL));
    frame.values = values;
    limn_target target = limn_default_target(pixel, 16, format);
    assert_true(limn_engine_draw(cpu_engine(), program, &frame, &target, NULL));
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void sixteen_bits_are_clamped_and_floats_are_not(void **state) {
    const char *text = "void main() { gl_FragColor = vec4(-2, 1000. / 65535., 70, .5); }";
    for (int samples = 1; samples <= 2; samples++) {
        limn_frame frame = limn_default_frame(1, 1);
        frame.samples = samples;
        uint16_t deep[4];
        float real[4];
        draw_pixel(text, frame, NULL, LIMN_FORMAT_RGBA16, deep);
        assert_memory_equal(deep, ((uint16_t[]){0, 1000, 65535, 32768}), sizeof deep);
        draw_pixel(text, frame, NULL, LIMN_FORMAT_RGBA32F, real);
        assert_memory_equal(real, ((float[]){-2, 1000.0f / 65535, 70, 0.5f}), sizeof real);
    }
}

static void the_shutter_averages_the_time_to_the_next_frame(void **state) {
    const char *text = "uniform float u_time; void main() { gl_FragColor = vec4(u_time, "
                       "step(2.125, u_time), gl_FragCoord.x, 1); }";
    for (int samples = 1; samples <= 4; samples++) {
        limn_frame frame = limn_default_frame(1, 1);
        frame.time = 2, frame.rate = 1, frame.shutter = 0.5, frame.shutter_samples = 36,
        frame.samples = samples;
        float real[4];
        uint8_t bytes[4];
        draw_pixel(text, frame, NULL, LIMN_FORMAT_RGBA32F, real);
        assert_float_equal(real[0], 2.25, 1e-5);
        assert_float_equal(real[1], 0.75, 1e-5);
        assert_float_equal(real[2], 0.5, 1e-5);
        draw_pixel(text, frame, NULL, LIMN_FORMAT_RGBA8, bytes);
        assert_int_equal(bytes[1], 191);
    }
}

static void sample(const void *rows, limn_format format, uint64_t flags, const char *text,
                   float found[4]) {
    limn_texture_options options = limn_default_texture_options();
    options.flags = flags;
    limn_texture *texture =
        limn_texture_create_from(rows, format, 1, 2, 4 << format, &options, NULL);
    draw_pixel(text, limn_default_frame(1, 1), texture, LIMN_FORMAT_RGBA32F, found);
    limn_texture_destroy(texture);
}

static const char upper[] =
    "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(.5, .75)); }",
                  middle[] =
                      "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(.5)); }";

static void a_texture_keeps_its_depth_and_can_stay_unflipped(void **state) {
    const uint16_t deep[] = {1, 2, 3, 4, 1000, 0, 0, 0};
    const float real[] = {-5, 1e9f, 0, 0, 7, 0, 0, 0};
    float found[4];
    sample(deep, LIMN_FORMAT_RGBA16, 0, upper, found);
    assert_float_equal(found[3] * 65535, 4, 1e-4);
    sample(deep, LIMN_FORMAT_RGBA16, LIMN_TEXTURE_NO_FLIP, upper, found);
    assert_float_equal(found[0] * 65535, 1000, 1e-3);
    sample(real, LIMN_FORMAT_RGBA32F, 0, middle, found);
    assert_true(found[0] == 1 && found[1] == 5e8f);
}

static void srgb_is_decoded_before_it_is_filtered(void **state) {
    const uint8_t bytes[] = {255, 128, 5, 128, 0, 128, 5, 128};
    float found[4];
    sample(bytes, LIMN_FORMAT_RGBA8, LIMN_TEXTURE_SRGB, middle, found);
    assert_float_equal(found[0], 0.5, 1e-6);
    assert_float_equal(found[1], pow((128 / 255.0 + 0.055) / 1.055, 2.4), 1e-6);
    assert_float_equal(found[2], 5 / 255.0 / 12.92, 1e-8);
    assert_float_equal(found[3], 128 / 255.0, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_bits_are_clamped_and_floats_are_not),
        cmocka_unit_test(the_shutter_averages_the_time_to_the_next_frame),
        cmocka_unit_test(a_texture_keeps_its_depth_and_can_stay_unflipped),
        cmocka_unit_test(srgb_is_decoded_before_it_is_filtered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
