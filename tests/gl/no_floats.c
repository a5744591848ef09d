// A driver that cannot filter floats, as Mesa pretends to be here.
#include "glsl_in/green.h"

#include <stdlib.h>
#include <string.h>

static limn_error draw_error(limn_filter filter) {
    limn_engine *engine = gl_engine();
    if (!engine || !strstr(limn_engine_stats(engine)->device, "llvmpipe")) skip();
    limn_program *program =
        compile_text("uniform sampler2D a; void main() { gl_FragColor = texture2D(a, vec2(0)); }");
    float pixel[4] = {0};
    limn_texture_options options = {sizeof options, filter, LIMN_WRAP_CLAMP, 0};
    limn_texture *texture =
        limn_texture_create_from(pixel, LIMN_FORMAT_RGBA32F, 1, 1, sizeof pixel, &options, NULL);
    limn_values *values = limn_values_create(program, NULL);
    assert_true(limn_values_set_texture(values, "a", texture, NULL));
    limn_frame frame = limn_default_frame(1, 1);
    frame.values = values;
    limn_target target = limn_default_target(pixel, sizeof pixel, LIMN_FORMAT_RGBA32F);
    limn_error error = {0};
    limn_engine_draw(engine, program, &frame, &target, &error);
    limn_texture_destroy(texture);
    limn_values_destroy(values);
    limn_program_destroy(program);
    return error;
}

static void what_the_driver_lacks_is_named(void **state) {
    assert_int_equal(draw_error(LIMN_FILTER_NEAREST).status, LIMN_OK);
    assert_error(draw_error(LIMN_FILTER_LINEAR), LIMN_ERROR_DEVICE,
                 "this OpenGL driver cannot filter floats", "GL_OES_texture_float_linear");
}

int main(void) {
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_float_linear", 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_the_driver_lacks_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
