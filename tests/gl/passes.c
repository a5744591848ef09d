// Floats and buffers through OpenGL, against closed forms and the CPU.
#include "support/picture.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Odd, and wider than a piece whose steps are counted.
enum { WIDTH = 141, HEIGHT = 35, FLOATS = WIDTH * HEIGHT * 4 };

static limn_engine *need_gl(void) {
    limn_engine *engine = gl_engine();
    if (!engine) skip();
    return engine;
}

static void add(limn_pipeline *pipeline, const char *name, const char *body) {
    char text[1024];
    snprintf(
        text, sizeof text,
        "#version 330\nuniform sampler2D a, b; uniform int u_frame; uniform vec2 u_resolution;\n"
        "#define A texelFetch(a, ivec2(f), 0)\n#define B texelFetch(b, ivec2(f), 0)\n"
        "out vec4 o; void main() { vec2 f = gl_FragCoord.xy, uv = f / u_resolution;\n%s }",
        body);
    limn_program *program = compile_text(text);
    assert_true(limn_pipeline_add(pipeline, name, program, NULL, NULL));
    limn_program_destroy(program);
}

// Each pass's samplers `a` and `b` read the buffers of those names.
static limn_pipeline *create(const char *a, const char *b, const char *image) {
    limn_pipeline *pipeline = limn_pipeline_create(NULL);
    add(pipeline, "a", a);
    add(pipeline, "b", b);
    add(pipeline, "image", image);
    for (size_t i = 0; i < 3; i++)
        for (const char *const *name = (const char *const[]){"a", "b", NULL}; *name; name++)
            assert_true(limn_pipeline_connect(pipeline, limn_pipeline_pass(pipeline, i)->name,
                                              *name, *name, NULL, NULL));
    return pipeline;
}

static bool try_frame(limn_engine *engine, limn_pipeline *pipeline, int index, float *drawn,
                      limn_error *error) {
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.index = index;
    limn_target target = limn_default_target(drawn, sizeof(float[WIDTH][4]), LIMN_FORMAT_RGBA32F);
    return limn_pipeline_draw(pipeline, engine, &frame, &target, error);
}

static void draw_on(limn_engine *engine, limn_pipeline *pipeline, int index, float *drawn) {
    limn_error error;
    if (!try_frame(engine, pipeline, index, drawn, &error)) fail_msg("%s", error.message);
}

static void assert_as_on_the_cpu(limn_pipeline *pipeline, int index, const float *drawn,
                                 float tolerance) {
    static float expected[FLOATS];
    limn_pipeline_restart(pipeline);
    draw_on(cpu_engine(), pipeline, index, expected);
    limn_pipeline_restart(pipeline);
    for (int i = 0; i < FLOATS; i++)
        if (!(fabsf(drawn[i] - expected[i]) <= tolerance))
            fail_msg("number %d is %g, and should be %g", i, drawn[i], expected[i]);
}

static void buffers_are_unclamped_and_keep_discarded_pixels(void **state) {
    static float drawn[FLOATS];
    limn_pipeline *pipeline =
        create("if (u_frame > 1 && f.x + f.y > 90.) discard; o = B + vec4(f, -1, u_frame);",
               "o = A - .25 * B; for (float x = f.x; x > 9.; x /= 2.) o.z++;",
               "if (f.y > 30.) discard; o = A + B * 2.;");
    for (int index = 6; index <= 7; index++) {
        draw_on(need_gl(), pipeline, index, drawn);
        assert_as_on_the_cpu(pipeline, index, drawn, 0);
    }
    limn_pipeline_destroy(pipeline);
}

static void engines_can_take_turns_on_a_pipeline(void **state) {
    static float drawn[FLOATS];
    limn_pipeline *pipeline = create("if (int(f.x) % 3 == u_frame % 3) discard; o = A + B + 1.;",
                                     "o = vec4(u_frame);", "o = A;");
    for (int index = 0; index < 12; index++)
        draw_on(index % 5 < 3 ? need_gl() : cpu_engine(), pipeline, index, drawn);
    assert_as_on_the_cpu(pipeline, 11, drawn, 0);
    limn_pipeline_destroy(pipeline);
}

static void one_buffer_is_sampled_in_several_ways(void **state) {
    static float drawn[FLOATS];
    limn_pipeline *pipeline =
        create("o = A + vec4(sin(f / 9.), -uv);", "o = vec4(0);",
               "o = textureLod(a, uv * 2.3 - .6, floor(uv.x * 3.)) + texture(b, uv * .71);");
    for (limn_filter filter = LIMN_FILTER_LINEAR; filter <= LIMN_FILTER_MIPMAP; filter++)
        for (limn_wrap wrap = LIMN_WRAP_REPEAT; wrap <= LIMN_WRAP_MIRROR; wrap++) {
            limn_texture_options options = {sizeof options, filter, wrap, 0};
            assert_true(limn_pipeline_connect(pipeline, "image", "a", "a", &options, NULL));
            assert_true(limn_pipeline_connect(pipeline, "image", "b", "a", NULL, NULL));
            draw_on(need_gl(), pipeline, 2, drawn);
            assert_as_on_the_cpu(pipeline, 2, drawn, 0.02f);
        }
    limn_pipeline_destroy(pipeline);
}

static void a_deep_texture_comes_back_whole(void **state) {
    enum { SIDE = 300 }; // more than one band
    static uint16_t texels[SIDE * SIDE * 4], drawn[SIDE * SIDE * 4];
    rng r = {1};
    for (size_t i = 0; i < sizeof texels / sizeof *texels; i++)
        texels[i] = (uint16_t)rng_below(&r, 65536);
    limn_engine *engine = need_gl();
    limn_program *program = compile_text("uniform sampler2D a; void main() { gl_FragColor = "
                                         "texelFetch(a, ivec2(gl_FragCoord), 0); }");
    limn_texture *texture = limn_texture_create_from(texels, LIMN_FORMAT_RGBA16, SIDE, SIDE,
                                                     sizeof texels / SIDE, NULL, NULL);
    limn_values *values = limn_values_create(program, NULL);
    assert_true(limn_values_set_texture(values, "a", texture, NULL));
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    frame.values = values;
    limn_target target = limn_default_target(drawn, sizeof drawn / SIDE, LIMN_FORMAT_RGBA16);
    assert_true(limn_engine_draw(engine, program, &frame, &target, NULL));
    assert_memory_equal(drawn, texels, sizeof texels);
    limn_texture_destroy(texture);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void an_endless_loop_in_a_buffer_is_named(void **state) {
    static float drawn[FLOATS];
    need_gl();
    limn_engine_options options = limn_default_engine_options();
    options.max_steps = 500;
    limn_engine *engine = limn_engine_create_gl(&options, NULL);
    limn_pipeline *pipeline = create("float x = f.x; while (x > 1. && f.x > 130.) x = sqrt(x + "
                                     "2.);\nif (x < 3.) discard; o += x;",
                                     "o = vec4(0);", "o = A;");
    limn_error error;
    assert_false(try_frame(engine, pipeline, 0, drawn, &error));
    assert_int_equal(error.status, LIMN_ERROR_STEPS);
    assert_int_equal(error.line, 6);
    limn_pipeline_destroy(pipeline);

    // This is the colour that marks a stopped pixel.
    pipeline = create("float x = f.x; for (;;) if (++x > 400.) break;\n"
                      "o = vec4(254, 1, 253, floor(x) - 397.) / 255.;",
                      "o = vec4(0);", "o = A;");
    draw_on(engine, pipeline, 0, drawn);
    assert_as_on_the_cpu(pipeline, 0, drawn, 1e-6f);
    limn_pipeline_destroy(pipeline);
    limn_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_are_unclamped_and_keep_discarded_pixels),
        cmocka_unit_test(engines_can_take_turns_on_a_pipeline),
        cmocka_unit_test(one_buffer_is_sampled_in_several_ways),
        cmocka_unit_test(a_deep_texture_comes_back_whole),
        cmocka_unit_test(an_endless_loop_in_a_buffer_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
