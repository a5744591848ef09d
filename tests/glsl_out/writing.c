// Programs written as GLSL, on OpenGL and compiled again, against the CPU's picture.
#include "support/picture.h"
#include "support/random_path.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 61, HEIGHT = 40, TOLERANCE = 2 };

static limn_program *finish(limn_scene *scene) {
    limn_error error;
    limn_program *program = limn_compile(scene, &error);
    if (!program) fail_msg("%s", error.message);
    limn_scene_destroy(scene);
    return program;
}

static limn_program *rewritten(const limn_program *program, const limn_frame *frame,
                               const char *define) {
    limn_error error;
    char *text = limn_program_glsl(program, frame, &error);
    if (!text) fail_msg("%s", error.message);
    limn_shader shader = limn_default_shader("written.frag");
    shader.text = text;
    shader.defines = (const char *[]){define, NULL};
    limn_program *again = compile_shader(&shader);
    free(text);
    return again;
}

// On each engine, `other` draws what the CPU makes of `program`, which is not one flat colour.
static void assert_same_picture(const limn_program *program, const limn_frame *frame,
                                const limn_program *other, const limn_values *other_values) {
    picture wanted = draw_frame(cpu_engine(), program, frame);
    assert_memory_not_equal(wanted.pixels, wanted.pixels + 4,
                            4 * (size_t)(wanted.width * wanted.height - 1));
    limn_frame other_frame = *frame;
    other_frame.values = other_values;
    limn_engine *engines[] = {cpu_engine(), gl_engine()};
    for (int i = 0; i < 2 && engines[i]; i++) {
        picture found = draw_frame(engines[i], other, &other_frame);
        assert_pictures_match(&found, &wanted, TOLERANCE);
        picture_free(&found);
    }
    picture_free(&wanted);
}

static void assert_written_alike(const limn_program *program, const limn_frame *frame) {
    assert_same_picture(program, frame, program, frame->values);
    limn_program *again = rewritten(program, frame, NULL);
    assert_same_picture(program, frame, again, NULL);
    limn_program_destroy(again);
}

static void set(limn_values *values, const char *name, double number) {
    assert_true(limn_values_set(values, name, &number, 1, NULL));
}

static limn_shape load(limn_scene *scene, const char *text) {
    limn_shader shader = limn_default_shader("test.frag");
    shader.text = text;
    shader.field = "field";
    return limn_load_shape(scene, &shader);
}

static void shadows_repetition_and_polygons_are_alike(void **state) {
    static const limn_vec2 corners[] = {{-.9f, -.7f}, {-.2f, -.8f}, {-.5f, -.5f}, {-.6f, -.1f}};
    limn_scene *scene = limn_scene_create();
    limn_shape posts = limn_repeat_polar(limn_translate(limn_circle(scene, .1f), .6f, 0), 5);
    limn_shape walls = limn_smooth_union(posts, limn_polygon(scene, corners, 4), .1f);
    limn_background(scene, limn_linear_gradient(scene, -1, -1, 1, 1, LIMN_BLUE, LIMN_BLACK));
    limn_paint(scene, limn_cover_light(walls, .1f, .05f, .2f), limn_rgba(1, 1, .5f, .7f));
    limn_stroke(scene, limn_repeat(limn_star(scene, .2f, 5, 3), .7f, .6f), .03f, LIMN_RED);
    limn_fill(scene, walls, LIMN_WHITE);
    limn_program *program = finish(scene);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    assert_written_alike(program, &frame);
    limn_program_destroy(program);
}

static limn_program *moving_disc(void) {
    limn_scene *scene = limn_scene_create();
    limn_number radius = limn_plus(limn_parameter(scene, "size", .3f), limn_time(scene));
    limn_background(scene, LIMN_BLACK);
    limn_fill(scene, limn_with(limn_circle(scene, 0), "radius", radius), LIMN_ORANGE);
    return finish(scene);
}

static void the_view_and_time_hold_at_any_resolution(void **state) {
    limn_program *program = moving_disc();
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.view = (limn_bounds){-.2f, -1, 2, .5f};
    limn_program *again = rewritten(program, &frame, NULL);
    for (int i = 0; i < 2; i++) {
        frame.width = i ? 90 : 23;
        frame.time = .3 * i;
        frame.samples = 1 + i;
        assert_same_picture(program, &frame, again, NULL);
        assert_same_picture(program, &frame, program, NULL);
    }
    limn_program_destroy(again);
    limn_program_destroy(program);
}

static void a_parameter_is_a_constant_until_the_macro_makes_it_a_uniform(void **state) {
    limn_program *program = moving_disc(), *again = rewritten(program, NULL, "LIMN_UNIFORMS");
    limn_values *values = limn_values_create(program, NULL);
    limn_values *uniforms = limn_values_create(again, NULL);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.values = values;
    set(values, "size", .75);
    set(uniforms, "p_size", .75);
    assert_same_picture(program, &frame, again, uniforms);
    assert_written_alike(program, &frame);
    char *text = limn_program_glsl(program, &frame, NULL);
    assert_contains(text, "const float p_size = 0.75;");
    free(text);
    limn_values_destroy(uniforms);
    limn_values_destroy(values);
    limn_program_destroy(again);
    limn_program_destroy(program);
}

static void no_name_breaks_the_shader(void **state) {
    static const char *const names[] = {"float",     "gl_FragCoord",
                                        "color",     "v1",
                                        "main",      "square",
                                        "_",         "__",
                                        "_a",        "a",
                                        "a_",        "a__",
                                        "a__b",      "a_b",
                                        "p_a",       "LIMN_UNIFORMS",
                                        "VIEW_SIZE", "resolution",
                                        "limn_step"};
    limn_scene *scene = limn_scene_create();
    limn_number radius = limn_constant(scene, 0);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        radius = limn_plus(radius, limn_parameter(scene, names[i], .004f * (float)(i + 1)));
    limn_background(scene, LIMN_BLACK);
    limn_fill(scene, limn_with(limn_circle(scene, 0), "radius", radius), LIMN_WHITE);
    limn_program *program = finish(scene);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    assert_written_alike(program, &frame);
    limn_program_destroy(program);
}

static void uniforms_of_every_type_keep_their_values(void **state) {
    limn_program *program = compile_text(
        "#version 330\nstruct Light { float power; }; out vec4 c; uniform vec3 iResolution;\n"
        "uniform Light lights[2]; uniform float lights_1_power = .25; uniform bvec2 on = "
        "bvec2(0, 1); uniform uint big = 4000000000u; uniform ivec2 n[2] = ivec2[](ivec2(1, -2), "
        "ivec2(3, 4)); uniform mat2x3 m = mat2x3(.1, .2, .3, .4, .5, .6);\n"
        "void main() { vec2 p = gl_FragCoord.xy / iResolution.xy; int i = int(p.x * 2.);\n"
        "c = vec4(m * p, on[i] ? lights[i].power : lights_1_power);\n"
        "c.r += float(n[i].y) * .05 + float(big >> 28) * .01 + dFdx(p.x) * 4. + dFdy(p.y); }");
    limn_values *values = limn_values_create(program, NULL);
    set(values, "lights[1].power", .8);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.values = values;
    assert_written_alike(program, &frame);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void nested_loops_swap_their_values_at_once(void **state) {
    limn_program *program = compile_text(
        "void main() { vec2 p = floor(gl_FragCoord.xy), s = vec2(.1, .9); float n = 0.;"
        "for (float x = 0.; x < p.x; x++) { s = s.yx;"
        "for (float y = x; y < p.y; y += 3.) { if (y == 20.) break; n++; } }"
        "gl_FragColor = vec4(s, n / 255., 1); }");
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    assert_written_alike(program, &frame);
    limn_program_destroy(program);
}

static void a_loaded_shape_keeps_its_texture_and_table(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_shape shape = load(scene, "#version 300 es\nuniform sampler2D map;\n"
                                   "const float lifts[3] = float[](.1, -.2, .3);\n"
                                   "float field(vec2 p) { return dot(texture(map, p * 3.1), "
                                   "vec4(.2)) + lifts[int(p.x + 1.7) % 3]; }");
    limn_background(scene, limn_mix(LIMN_BLACK, LIMN_WHITE, shape));
    limn_program *program = finish(scene);
    uint8_t texels[13 * 9 * 4];
    rng random = {5};
    for (size_t i = 0; i < sizeof texels; i++) texels[i] = (uint8_t)rng_bits(&random);
    for (int manner = 0; manner < 3; manner++) {
        limn_texture *texture =
            limn_texture_create(texels, 13, 9, 52, (limn_filter)manner, (limn_wrap)manner, NULL);
        limn_values *values = limn_values_create(program, NULL);
        assert_true(limn_values_set_texture(values, "map", texture, NULL));
        limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
        frame.values = values;
        frame.view = (limn_bounds){-.987f, -1.013f, 1.021f, .993f}; // no pixel on a texel's edge
        assert_same_picture(program, &frame, program, values);

        limn_program *again = rewritten(program, &frame, NULL);
        limn_values *samplers = limn_values_create(again, NULL);
        assert_true(limn_values_set_texture(samplers, "p_map", texture, NULL));
        assert_same_picture(program, &frame, again, samplers);
        limn_values_destroy(samplers);
        limn_program_destroy(again);
        limn_values_destroy(values);
        limn_texture_destroy(texture);
    }
    limn_program_destroy(program);
}

static void a_loops_length_can_change_between_frames(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_program *program = limn_compile_shape(
        load(scene, "uniform int count; float field(vec2 p) { float d = 9.; for (int i = 0; i < "
                    "count; i++) d = min(d, length(p - .3 * float(i)) - .2); return d; }"),
        LIMN_STYLE_FILL, NULL);
    limn_scene_destroy(scene);
    limn_values *values = limn_values_create(program, NULL);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.values = values;
    for (int count = 1; count <= 3; count++) {
        set(values, "count", count);
        assert_same_picture(program, &frame, program, values);
    }
    limn_program *again = rewritten(program, &frame, "LIMN_UNIFORMS");
    limn_values *uniforms = limn_values_create(again, NULL);
    set(values, "count", 2);
    set(uniforms, "p_count", 2);
    assert_same_picture(program, &frame, again, uniforms);
    limn_values_destroy(uniforms);
    limn_program_destroy(again);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static size_t written_length(const char *source, const char *wanted, bool is_wanted) {
    limn_program *program = compile_text(source);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    assert_written_alike(program, &frame);
    char *text = limn_program_glsl(program, &frame, NULL);
    if (!strstr(strstr(text, "void main"), wanted) == is_wanted)
        fail_msg("'%s' in:\n%s", wanted, text);
    size_t length = strlen(text);
    free(text);
    limn_program_destroy(program);
    return length;
}

static void long_loops_and_costly_branches_keep_their_form(void **state) {
#define SHADER(body)                                              \
    "void main() { float x = gl_FragCoord.x / 61., s = 0.; " body \
    " gl_FragColor = vec4(s, x, 0, 1); }"
    assert_in_range(
        written_length(SHADER("for (int i = 0; i < 20000; i++) s = max(s, x * float(i) / 3e4);"),
                       "while", true),
        0, 2000);
    written_length(SHADER("for (int i = 0; i < 3; i++) s += x / 4.;"), "while", false);
    written_length(SHADER("float a[200]; for (int i = 0; i < 200; i++) a[i] = x * float(i); s = "
                          "a[int(9. * x)] / 9.;"),
                   "while", false);
    written_length(SHADER("if (x > .5) for (int i = 0; i < 9; i++) s = cos(s * x);"), "if (", true);
    written_length(SHADER("if (x > .5) s = cos(x);"), "if (", false);
    // The source takes the derivative at every pixel, though only some use it.
    written_length(
        SHADER("for (int i = 0; i < 9; i++) s = cos(s * x); s = x > .5 ? 30. * dFdx(-s) : 0.;"),
        "if (", false);
}

static limn_program *variable_of(const char *text) {
    limn_shader shader = limn_default_shader("test.frag");
    shader.text = text;
    shader.field = "d";
    shader.style = LIMN_STYLE_BANDS;
    return compile_shader(&shader);
}

static void a_variable_is_drawn_as_a_field(void **state) {
    limn_program *program = variable_of("void main() { float d = length(gl_FragCoord.xy - 19.7) - "
                                        "9.; gl_FragColor = vec4(d); }");
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    assert_written_alike(program, &frame);
    limn_program_destroy(program);
}

static void an_endless_loop_is_named_at_its_own_line(void **state) {
    if (!gl_engine()) skip();
    limn_program *program = variable_of("void main() { float d = gl_FragCoord.x;\n\n"
                                        "while (d > 0. && d < 3.) d = fract(d) + 1.;\n"
                                        "gl_FragColor = vec4(d); }");
    limn_frame frame = limn_default_frame(WIDTH, 2);
    uint8_t pixels[WIDTH * 2 * 4];
    limn_error error;
    assert_false(limn_engine_render(gl_engine(), program, &frame, pixels, 4L * WIDTH, &error));
    assert_int_equal(error.line, 3);
    limn_program_destroy(program);
}

static void a_scene_past_the_limit_is_refused(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_number value = limn_x(scene);
    for (int i = 0; i < 100000; i++) value = limn_sin(value);
    limn_fill(scene, value, LIMN_WHITE);
    limn_program *program = finish(scene);
    limn_error error;
    assert_null(limn_program_glsl(program, NULL, &error));
    assert_int_equal(error.status, LIMN_ERROR_LIMIT);
    assert_null(limn_program_glsl(NULL, NULL, &error));
    assert_int_equal(error.status, LIMN_ERROR_ARGUMENT);
    limn_program_destroy(program);
}

static limn_program *bands_of_path(rng *r, int side) {
    limn_scene *scene = limn_scene_create();
    limn_path *path = random_path(r, side, 0.7);
    limn_shape shape = limn_path_shape(scene, path), again = limn_path_shape(scene, path);
    limn_path_destroy(path);
    // The colour shows the distance itself, and its sign.
    limn_number wave = limn_sin(limn_times(shape, limn_constant(scene, 9)));
    limn_background(scene, limn_mix(LIMN_BLUE, LIMN_YELLOW, limn_span(wave, -1, 1)));
    limn_fill(scene, limn_rotate(again, 0.1f), limn_rgba(1, 0, 0, 0.5f));
    return finish(scene);
}

// The larger ones have a grid.
static void paths_are_alike(void **state) {
    rng r = {7};
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    for (int side = 1; side < 8; side += 3) {
        limn_program *program = bands_of_path(&r, side);
        if (side < 7) assert_written_alike(program, &frame);
        frame.view = (limn_bounds){-0.3f, -0.8f, 0.9f, 0};
        assert_same_picture(program, &frame, program, NULL);
        limn_program_destroy(program);
    }
}

static void a_path_too_large_for_constants_still_draws_through_opengl(void **state) {
    rng r = {8};
    limn_program *program = bands_of_path(&r, 30);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    limn_error error;
    assert_null(limn_program_glsl(program, &frame, &error));
    assert_int_equal(error.status, LIMN_ERROR_LIMIT);
    assert_same_picture(program, &frame, program, NULL);
    limn_program_destroy(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_repetition_and_polygons_are_alike),
        cmocka_unit_test(the_view_and_time_hold_at_any_resolution),
        cmocka_unit_test(a_parameter_is_a_constant_until_the_macro_makes_it_a_uniform),
        cmocka_unit_test(no_name_breaks_the_shader),
        cmocka_unit_test(uniforms_of_every_type_keep_their_values),
        cmocka_unit_test(nested_loops_swap_their_values_at_once),
        cmocka_unit_test(a_loaded_shape_keeps_its_texture_and_table),
        cmocka_unit_test(a_loops_length_can_change_between_frames),
        cmocka_unit_test(long_loops_and_costly_branches_keep_their_form),
        cmocka_unit_test(a_variable_is_drawn_as_a_field),
        cmocka_unit_test(an_endless_loop_is_named_at_its_own_line),
        cmocka_unit_test(a_scene_past_the_limit_is_refused),
        cmocka_unit_test(paths_are_alike),
        cmocka_unit_test(a_path_too_large_for_constants_still_draws_through_opengl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
