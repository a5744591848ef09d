// The OpenGL engine against closed forms and the CPU.
#include "glsl_in/green.h"

#include <epoxy/egl.h>

#include <stdlib.h>

static limn_engine *need_gl(void) {
    limn_engine *engine = gl_engine();
    if (!engine) skip();
    return engine;
}

static void assert_engines_agree(const limn_program *program, const limn_frame *frame,
                                 int tolerance) {
    picture gl = draw_frame(need_gl(), program, frame);
    picture cpu = draw_frame(cpu_engine(), program, frame);
    assert_pictures_match(&gl, &cpu, tolerance);
    picture_free(&gl);
    picture_free(&cpu);
}

static void regions_and_pieces_keep_their_place_and_quads(void **state) {
    limn_engine *engine = need_gl();
    // The difference of squares within a quad tells which two pixels share it.
    limn_program *program =
        compile_text("void main() { vec2 p = mod(floor(gl_FragCoord.xy), 256.), q = mod(p, 8.);\n"
                     "gl_FragColor = vec4(p, dFdx(q.x * q.x), dFdy(q.y * q.y)) / 255.; }");
    static const limn_region regions[] = {{0, 0, 40001, 3}, {39001, 7, 3, 2100}, {5, 2200, 1, 1}};
    for (size_t i = 0; i < sizeof regions / sizeof *regions; i++) {
        limn_frame frame = limn_default_frame(40001, 2201);
        frame.region = regions[i];
        picture drawn = draw_frame(engine, program, &frame);
        for (int row = 0; row < drawn.height; row++)
            for (int column = 0; column < drawn.width; column++) {
                uint32_t x = (uint32_t)(regions[i].x + column) % 256;
                uint32_t y = (uint32_t)(2200 - regions[i].y - row) % 256;
                assert_int_equal(picture_at(&drawn, column, row),
                                 x << 24 | y << 16 | (2 * (x & 6) + 1) << 8 | (2 * (y & 6) + 1));
            }
        picture_free(&drawn);
    }
    limn_program_destroy(program);
}

static void samples_lie_where_the_cpus_do(void **state) {
    need_gl();
    limn_program *program = compile_text(
        "varying vec2 uv; void main() { gl_FragColor = vec4(step(.4, fract(gl_FragCoord.x)),"
        "step(.7, fract(gl_FragCoord.y)), step(.51, uv.x), 1); }");
    limn_frame frame = limn_default_frame(9, 7);
    frame.samples = 3;
    assert_engines_agree(program, &frame, 0);
    limn_program_destroy(program);
}

static void frag_coord_can_count_from_the_top(void **state) {
    picture drawn =
        draw_text(need_gl(),
                  "#version 330\nout vec4 color;\n"
                  "layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;\n"
                  "void main() { color = vec4(gl_FragCoord.xy * 10 / 255, 0, 1); }",
                  4, 5);
    assert_int_equal(picture_at(&drawn, 3, 1), 0x1e0a00ff);
    picture_free(&drawn);
}

static void discard_is_transparent(void **state) {
    picture drawn = draw_text(need_gl(),
                              "void mainImage(out vec4 o, vec2 at) { o = vec4(1, 0, 0, 0);\n"
                              "if (at.x > 1.) discard; }",
                              2, 1);
    assert_int_equal(picture_at(&drawn, 0, 0), 0xff0000ff);
    assert_int_equal(picture_at(&drawn, 1, 0), 0);
    picture_free(&drawn);
}

static void set_counting(limn_values *values, const char *name, size_t count) {
    static const double numbers[] = {1, 2, 3, 4, 5, 6, 7, 8};
    limn_error error;
    if (!limn_values_set(values, name, numbers, count, &error)) fail_msg("%s", error.message);
}

static void every_kind_of_uniform_arrives(void **state) {
    need_gl();
    limn_program *program = compile_text(
        "#version 300 es\nstruct Light { vec3 color; bool on; }; uniform Light lights[2];\n"
        "uniform mat2x3 m; uniform ivec2 i[2]; uniform uvec3 u;\n"
        "layout(std140) uniform Named { float weights[3]; layout(row_major) mat3x2 m; } named;\n"
        "uniform Bare { bool flag; mat2 turns[2]; };\n" MAIN(
            "lights[1].color == vec3(1, 2, 3) && lights[1].on && !lights[0].on && "
            "m[1] == vec3(4, 5, 6) && i[1] == ivec2(3, 4) && u.z == 3u && named.weights[2] == 3. "
            "&& named.m[2] == vec2(5, 6) && flag && turns[1][1] == vec2(7, 8)"));
    static const struct {
        const char *name;
        size_t count;
    } uniforms[] = {{"lights[1].color", 3}, {"lights[1].on", 1}, {"m", 6},    {"i", 4},    {"u", 3},
                    {"Named.weights", 3},   {"Named.m", 6},      {"flag", 1}, {"turns", 8}};
    limn_values *values = limn_values_create(program, NULL);
    for (size_t i = 0; i < sizeof uniforms / sizeof *uniforms; i++)
        set_counting(values, uniforms[i].name, uniforms[i].count);
    limn_frame frame = limn_default_frame(4, 4);
    frame.values = values;
    assert_frame_green(program, &frame);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void textures_filter_and_wrap_as_on_the_cpu(void **state) {
    need_gl();
    limn_program *program = compile_text(
        "#version 300 es\nuniform sampler2D images[2]; out vec4 color;\nvoid main() {\n"
        "vec2 at = (gl_FragCoord.xy - 16.) / 16.;\n"
        "color = textureLod(images[1], at, floor(at.y + 1.)) * texture(images[0], at).a; }");
    uint8_t pixels[8 * 4 * 4];
    rng r = {1};
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)rng_below(&r, 256);
    limn_values *values = limn_values_create(program, NULL);
    limn_frame frame = limn_default_frame(48, 48);
    frame.values = values;
    for (limn_filter filter = LIMN_FILTER_LINEAR; filter <= LIMN_FILTER_MIPMAP; filter++)
        for (limn_wrap wrap = LIMN_WRAP_REPEAT; wrap <= LIMN_WRAP_MIRROR; wrap++) {
            limn_texture *texture = limn_texture_create(pixels, 8, 4, 32, filter, wrap, NULL);
            assert_true(limn_values_set_texture(values, "images[1]", texture, NULL));
            limn_texture_destroy(texture);
            assert_engines_agree(program, &frame, 2);
        }
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static limn_error draw_error(limn_engine *engine, const char *text, int side) {
    limn_program *program = compile_text(text);
    limn_frame frame = limn_default_frame(side, side);
    uint8_t *pixels = malloc((size_t)side * (size_t)side * 4);
    limn_error error;
    assert_false(limn_engine_render(engine, program, &frame, pixels, (ptrdiff_t)side * 4, &error));
    free(pixels);
    limn_program_destroy(program);
    return error;
}

static void an_endless_loop_is_stopped_and_named(void **state) {
    need_gl();
    limn_engine_options options = limn_default_engine_options();
    options.max_steps = 500;
    limn_engine *engine = limn_engine_create_gl(&options, NULL);
    const char *endless = "void main() { float x = gl_FragCoord.x;\n"
                          "for (int i = 0; i < 3; i++) x -= .2;\n"
                          "while (x > 1.) for (int i = 0; i < 99; i++) x = sqrt(x + 2.);\n"
                          "gl_FragColor = vec4(x); }";
    assert_error(draw_error(engine, endless, 300), LIMN_ERROR_STEPS, "test.frag:3:", "500 steps");
    assert_int_equal(draw_error(need_gl(), endless, 4).line, 3);

    // This is the colour that marks a stopped pixel.
    picture drawn = draw_text(engine,
                              "void main() { float x = gl_FragCoord.x;\n"
                              "for (;;) if (++x > 400.) break;\n"
                              "gl_FragColor = vec4(254, 1, 253, floor(x) - 397.) / 255.; }",
                              5, 5);
    assert_picture_is(&drawn, 0xfe01fd03);
    picture_free(&drawn);
    limn_engine_destroy(engine);
}

static void a_loop_of_fixed_length_takes_no_steps(void **state) {
    need_gl();
    limn_engine_options options = limn_default_engine_options();
    options.max_steps = 10;
    limn_engine *engine = limn_engine_create_gl(&options, NULL);
    picture drawn =
        draw_text(engine,
                  "float f() { float x = gl_FragCoord.x; for (int i = 0; i < 3000; i++) x++; "
                  "return x; }\n" MAIN("f() > 3000."),
                  3, 3);
    assert_picture_is(&drawn, OPAQUE_GREEN);
    picture_free(&drawn);
    limn_engine_destroy(engine);
}

static void what_the_drivers_own_compiler_would_refuse_is_drawn(void **state) {
    need_gl();
    assert_green(
        "#version 300 es\nfloat pair[] = float[](iTime, 1.);\n" MAIN_IMAGE("pair[0] == 0."));
    assert_green("#version 450\nstruct S { vec2 uv; }; in S s; uniform float grid[2][2] = {{1, 2}, "
                 "{3, 4}};\n"
                 "out vec4 o; void main() { o = " VERDICT(
                     "s.uv.x > 0 && grid[1][0] == 3 && bitCount(int(gl_FragCoord.x)) < 7") "; }");
}

static bool cancel(void *user, double done) { return done == 0; }

static void progress_can_cancel(void **state) {
    need_gl();
    limn_engine_options options = limn_default_engine_options();
    options.progress = cancel;
    limn_engine *engine = limn_engine_create_gl(&options, NULL);
    assert_int_equal(draw_error(engine, MAIN("true"), 1100).status, LIMN_ERROR_CANCELLED);
    limn_engine_destroy(engine);
}

static void the_callers_context_stays_current(void **state) {
    need_gl();
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) skip();
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    EGLContext own = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, own));

    limn_engine *engine = limn_engine_create_gl(NULL, NULL);
    picture drawn = draw_text(engine, MAIN("true"), 3, 3);
    assert_picture_is(&drawn, OPAQUE_GREEN);
    picture_free(&drawn);
    limn_engine_destroy(engine);

    assert_ptr_equal(eglGetCurrentContext(), own);
    assert_int_equal(eglQueryAPI(), EGL_OPENGL_API);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_and_pieces_keep_their_place_and_quads),
        cmocka_unit_test(samples_lie_where_the_cpus_do),
        cmocka_unit_test(frag_coord_can_count_from_the_top),
        cmocka_unit_test(discard_is_transparent),
        cmocka_unit_test(every_kind_of_uniform_arrives),
        cmocka_unit_test(textures_filter_and_wrap_as_on_the_cpu),
        cmocka_unit_test(an_endless_loop_is_stopped_and_named),
        cmocka_unit_test(a_loop_of_fixed_length_takes_no_steps),
        cmocka_unit_test(what_the_drivers_own_compiler_would_refuse_is_drawn),
        cmocka_unit_test(progress_can_cancel),
        cmocka_unit_test(the_callers_context_stays_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
