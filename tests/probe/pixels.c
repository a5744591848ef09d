// A probe's values against the engine's pixels, and the births of NaNs.
#include "spirv/claims.h"

#include <limn/probe.h>

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static limn_probe *probe_at(const limn_program *program, const limn_frame *frame, int x, int y) {
    limn_error error;
    limn_probe *probe =
        limn_probe_pixel(program, frame, &(limn_probing){sizeof(limn_probing), x, y}, &error);
    if (probe) return probe;
    fail_msg("%s", error.message);
    abort(); // cmocka does not declare that a failure never returns
}

static void assert_probes_match(const limn_shader *shader, limn_frame frame, rng *random) {
    limn_program *program = compile_shader(shader);
    picture drawn = draw_frame(cpu_engine(), program, &frame);
    for (int i = 0; i < 6; i++) {
        int x = (int)rng_below(random, frame.width), y = (int)rng_below(random, frame.height);
        limn_probe *probe = probe_at(program, &frame, x, y);
        if (memcmp(probe->bytes, drawn.pixels + 4 * (y * frame.width + x), 4) != 0)
            fail_msg("%s differs at %d,%d", shader->path, x, y);
        limn_probe_destroy(probe);
    }
    picture_free(&drawn);
    limn_program_destroy(program);
}

static void the_examples_have_the_colours_that_are_drawn(void **state) {
    glob_t found;
    assert_int_equal(glob(LIMN_SOURCE "/examples/{*,gallery/*}.frag", GLOB_BRACE, NULL, &found), 0);
    limn_frame frame = limn_default_frame(61, 47);
    frame.time = 1.25;
    rng random = {1};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        limn_shader shader = limn_default_shader(found.gl_pathv[i]);
        // A probe takes one pass, and tests/cli has those of pipelines.
        if (!strstr(shader.path, "/bounce.frag")) assert_probes_match(&shader, frame, &random);
    }
    globfree(&found);
}

static void fields_have_the_colours_of_their_styles(void **state) {
    static const char *const fields[] = {"ring", "d", "d@4"};
    limn_shader shader = limn_default_shader("fields.frag");
    shader.text = "float ring(vec2 p) { return abs(dot(p, p) - .5) - .2; }\n"
                  "void main() {\n"
                  "    float d = ring(gl_FragCoord.xy / 10. - 1.);\n"
                  "    d = 3. * d + gl_FragCoord.x / 50.;\n"
                  "    d -= .5; gl_FragColor = vec4(d); }\n";
    limn_frame frame = limn_default_frame(21, 19);
    frame.view = (limn_bounds){-1, -0.5f, 1.5f, 1};
    rng random = {2};
    for (int i = 0; i < 12; i++) {
        shader.field = fields[i % 3];
        shader.style = (limn_style)(i / 3);
        assert_probes_match(&shader, frame, &random);
    }
}

// The pixel holds all 32 bits of `v`, so a probe that is out by one bit anywhere is caught.
static const char bits_shader[] =
    "#version 300 es\n"
    "in vec2 uv; uniform sampler2D map; uniform float gain; out vec4 color;\n"
    "float march(vec2 p) {\n"
    "    float t = 0.;\n"
    "    for (int i = 0; i < 40; i++) {\n"
    "        t += .1 + abs(sin(p.x * 9. + t)) * fwidth(t * p.y + p.x);\n"
    "        if (t > 3. * p.x) return t;\n"
    "        if (t * p.y > 2.) discard;\n"
    "        for (float k = 0.; k < p.y * 3.; k++) t += dFdy(k * t) / 64.; }\n"
    "    return -t; }\n"
    "void main() {\n"
    "    float v = march(uv), weights[8] = float[](1., 2., gain, 4., 5., 6., 7., 8.);\n"
    "    if (uv.x > uv.y) v += dFdx(v * v) + texture(map, uv * 3. * v).g;\n"
    "    v = pow(abs(v), 1.3) * weights[int(uv.y * 11.)] + atan(uv.y, v) + 1e-30 * v * 1e-9;\n"
    "    v = mix(v, v, 1. / floor(uv.x * 2.));\n"
    "    color = vec4(uvec4(floatBitsToUint(v)) >> uvec4(0, 8, 16, 24) & 255u) / 255.; }\n";

static void values_are_those_of_the_engine_bit_for_bit(void **state) {
    enum { WIDTH = 15, HEIGHT = 11 };
    uint8_t texels[8 * 8 * 4];
    rng random = {3};
    for (size_t i = 0; i < sizeof texels; i++) texels[i] = (uint8_t)rng_below(&random, 256);
    limn_texture *texture =
        limn_texture_create(texels, 8, 8, 32, LIMN_FILTER_MIPMAP, LIMN_WRAP_MIRROR, NULL);
    limn_program *program = compile_text(bits_shader);
    limn_values *values = values_of(program);
    assert_true(limn_values_set_texture(values, "map", texture, NULL));
    set_number(values, "gain", 0.3);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.values = values;
    picture drawn = draw_frame(cpu_engine(), program, &frame);

    int discarded = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        limn_probe *probe = probe_at(program, &frame, i % WIDTH, i / WIDTH);
        size_t last = 0;
        while (limn_probe_child(probe->top, last + 1)) last++;
        assert_memory_equal(probe->bytes, drawn.pixels + 4 * i, 4);
        if (limn_probe_child(probe->top, last)->kind == LIMN_PROBE_CALL)
            discarded++;
        else
            assert_memory_equal(limn_probe_child(probe->top, last - 1)->value.scalars,
                                drawn.pixels + 4 * i, 4);
        limn_probe_destroy(probe);
    }
    assert_in_range(discarded, 1, WIDTH * HEIGHT / 3);
    picture_free(&drawn);
    limn_values_destroy(values);
    limn_texture_destroy(texture);
    limn_program_destroy(program);
}

// At the pixel probed x is -0.5, and to its right 0.5. The NaN must be born on the marked line.
static void assert_born(const char *statements, const char *operation) {
    char text[1024];
    snprintf(text, sizeof text,
             "#version 300 es\nout vec4 color; float root(float a) { return a < -9. ? 0. : a; }\n"
             "void main() { float x = gl_FragCoord.x - 1., v = 0.;\n%s\n"
             "color = vec4(0, v, 0, 1); }",
             statements);
    uint32_t line = 1;
    for (const char *c = text; c < strstr(text, "/*!*/"); c++) line += *c == '\n';
    limn_program *program = compile_text(text);
    limn_frame frame = limn_default_frame(2, 2);
    limn_probe *probe = probe_at(program, &frame, 0, 0);
    assert_non_null(probe->nan);
    if (probe->nan->place.line != line)
        fail_msg("born on line %u, not %u, of\n%s", probe->nan->place.line, line, text);
    assert_string_equal(probe->nan->operation, operation);
    assert_true(probe->top->holds_nan);
    limn_probe_destroy(probe);
    limn_program_destroy(program);
}

static void a_nan_is_followed_back_through_the_data(void **state) {
    assert_born("v = max(sqrt(x), 0.);\nv += log(x); /*!*/\nv *= 2.;", "log");
    assert_born("float a = sqrt(x);\nv = sqrt(x); /*!*/", "sqrt");
    assert_born("if (x > 0.) v = sqrt(x);\nelse v = 1. + sqrt(x); /*!*/", "sqrt");
    assert_born("vec2 w; w.x = sqrt(x);\nw.y = acos(4. * x); /*!*/\nv = root(w.yx.x);", "acos");
    assert_born("float a = sqrt(x);\nfloat b = log(x); /*!*/\nv = mix(a, b, step(x, 0.));", "log");
    assert_born("float a[2]; a[1] = sqrt(x);\na[0] = pow(x, .5); /*!*/\nv = a[int(x)];", "pow");
    assert_born("float big = 1. / floor(-x);\nv = big - big; /*!*/", "-");
    assert_born("v = sqrt(-x); /*!*/\nv = dFdx(v);", "sqrt");
    assert_born("float a = 0.;\nfor (float i = 0.; i < 20. + x; i++) { v = a;\n"
                "a = i < 3. ? sqrt(x) : 0.;\nif (i > 9.) a = log(x); /*!*/\n}",
                "log");
}

static void a_nan_that_folds_to_a_constant_keeps_its_line(void **state) {
    assert_born("float a = v / v;\nvec2 n = normalize(vec2(v)); /*!*/\nv = n.x * 2. + x;",
                "normalize");
    assert_born("float a = 0. / 0.;\nfloat b = 0. / 0.; /*!*/\nv = b + x;", "");
}

static void the_search_counts_nans_and_takes_the_nearest(void **state) {
    limn_program *program =
        compile_text("void main() { vec2 p = gl_FragCoord.xy; float lost = min(log(-p.x), 1.);\n"
                     "gl_FragColor = vec4(lost, 0, 0, sqrt(max(p.x - 3., p.y - 2.))); }");
    limn_frame frame = limn_default_frame(40, 30);
    limn_probing probing = limn_default_probing(20, 5);
    uint64_t count;
    assert_true(limn_find_nan(program, &frame, NULL, &probing, &count, NULL));
    assert_int_equal(count, 3 * 2);
    assert_true(probing.x == 2 && probing.y == 28);

    frame.region = (limn_region){3, 0, 37, 30};
    probing.x = 9;
    assert_true(limn_find_nan(program, &frame, NULL, &probing, &count, NULL));
    assert_true(count == 0 && probing.x == 9 && probing.y == 28);

    limn_program *other = compile_text("uniform float a; void main() { gl_FragColor = vec4(a); }");
    limn_values *values = values_of(other);
    frame.values = values;
    assert_false(limn_find_nan(program, &frame, NULL, &probing, &count, NULL));
    limn_values_destroy(values);
    limn_program_destroy(other);
    limn_program_destroy(program);
}

static void values_come_apart_and_outlive_the_program(void **state) {
    limn_program *program =
        compile_text("#version 300 es\nout vec4 color; uniform sampler2D map; struct lamp { int n; "
                     "mat2 turn; };\n"
                     "void f(lamp l, sampler2D s, out vec2 o) { o = l.turn[l.n]; }\n"
                     "void main() { f(lamp(1, mat2(1, 2, 3, 4)), map, color.xy); }");
    limn_frame frame = limn_default_frame(2, 2);
    limn_probe *probe = probe_at(program, &frame, 0, 0);
    limn_program_destroy(program);
    const limn_probe_entry *call = limn_probe_child(probe->top, 0);
    assert_string_equal(call->name, "f");
    assert_int_equal(call->argument_count, 3);

    limn_probe_value turn = limn_probe_part(call->arguments[0], 1),
                     column = limn_probe_part(turn, 1);
    assert_string_equal(turn.name, "turn");
    assert_string_equal(column.type->name, "vec2");
    limn_probe_value element = limn_probe_part(column, 0);
    assert_true(element.scalars->f == 3 && turn.scalars[3].f == 4);
    assert_null(limn_probe_part(column, 2).type);
    assert_null(limn_probe_part(element, 0).type);

    assert_string_equal(limn_probe_sampler(call->arguments[1]), "map");
    assert_null(limn_probe_sampler(element));
    limn_probe_value unset = limn_probe_part(call->arguments[2], 1);
    assert_true(unset.type->form == LIMN_PROBE_FLOAT && !unset.scalars);
    assert_null(limn_probe_child(call, SIZE_MAX));
    limn_probe_destroy(probe);
}

static void a_probe_past_the_limit_on_steps_is_given_only_if_asked_for(void **state) {
    limn_program *program = compile_text("void main() { float x = gl_FragCoord.x; while (x > 0.) x "
                                         "+= 1.; gl_FragColor = vec4(x); }");
    limn_frame frame = limn_default_frame(2, 2);
    limn_probing probing = limn_default_probing(1, 1);
    probing.max_steps = 50;
    assert_null(limn_probe_pixel(program, &frame, &probing, NULL));
    probing.flags = LIMN_PROBE_PARTIAL;
    limn_error error = {0};
    limn_probe *probe = limn_probe_pixel(program, &frame, &probing, &error);
    assert_true(probe->is_cut_short && error.status == LIMN_ERROR_STEPS);
    assert_int_equal(limn_probe_child(probe->top, 1)->kind, LIMN_PROBE_LOOP);
    limn_probe_destroy(probe);
    limn_program_destroy(program);
}

static void a_scene_has_a_colour_and_a_field(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_program *program = limn_compile_shape(limn_circle(scene, 1), LIMN_STYLE_MASK, NULL);
    limn_scene_destroy(scene);
    limn_frame frame = limn_default_frame(4, 4);
    frame.view = (limn_bounds){0, 0, 8, 8};
    limn_probe *probe = probe_at(program, &frame, 1, 1);
    assert_float_equal(probe->field, sqrt(3 * 3 + 5 * 5) - 1, 1e-6);
    assert_memory_equal(probe->bytes, "\0\0\0\xff", 4);
    assert_null(limn_probe_child(probe->top, 0));
    limn_probe_destroy(probe);
    limn_program_destroy(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_have_the_colours_that_are_drawn),
        cmocka_unit_test(fields_have_the_colours_of_their_styles),
        cmocka_unit_test(values_are_those_of_the_engine_bit_for_bit),
        cmocka_unit_test(a_nan_is_followed_back_through_the_data),
        cmocka_unit_test(a_nan_that_folds_to_a_constant_keeps_its_line),
        cmocka_unit_test(the_search_counts_nans_and_takes_the_nearest),
        cmocka_unit_test(values_come_apart_and_outlive_the_program),
        cmocka_unit_test(a_probe_past_the_limit_on_steps_is_given_only_if_asked_for),
        cmocka_unit_test(a_scene_has_a_colour_and_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
