// Functions and variables taken out of a shader as fields, and the styles that draw them.
#include "support/picture.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char shapes[] = "uniform vec2 u_resolution;\n"                                   // 1
                             "float ring(in vec2 p) { return abs(length(p) - 2.0) - 0.5; }\n" // 2
                             "void halve(inout float v) { v *= 0.5; }\n"                      // 3
                             "void main() {\n"                                                // 4
                             "    float d = gl_FragCoord.x - 10.0;\n"                         // 5
                             "    // a comment\n"                                             // 6
                             "    if (gl_FragCoord.y > 5.0) halve(d);\n"                      // 7
                             "    for (int i = 0; i < 3; i++) {\n"                            // 8
                             "        float seen = d;\n"                                      // 9
                             "        d += 1.0;\n"                                            // 10
                             "        if (d > 100.0) break;\n"                                // 11
                             "    }\n"                                                        // 12
                             "    d = step(0.0, d);\n"                                        // 13
                             "    gl_FragColor = vec4(d);\n"                                  // 14
                             "}\n";

static limn_shader field_of(const char *text, const char *field, limn_style style) {
    limn_shader shader = limn_default_shader("test.frag");
    shader.text = text;
    shader.field = field;
    shader.style = style;
    return shader;
}

static float value_of(limn_shader shader, float x, float y) {
    limn_program *program = compile_shader(&shader);
    limn_query *query = limn_query_create(program, NULL, NULL);
    float value = limn_query_distance(query, x, y);
    limn_query_destroy(query);
    limn_program_destroy(program);
    return value;
}

static void a_variable_is_as_its_line_leaves_it(void **state) {
    static const struct {
        const char *field;
        float x, y, value;
    } rows[] = {{"d@5", 4, 9, -6}, {"d@6", 4, 9, -6},  {"d@7", 4, 9, -3},     {"d@7", 4, 1, -6},
                {"d@9", 4, 1, -4}, {"d@12", 4, 1, -3}, {"d@12", 500, 1, 491}, {"seen", 4, 1, -4},
                {"d", 4, 1, 0},    {"d", 40, 1, 1}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_float_equal(
            value_of(field_of(shapes, rows[i].field, LIMN_STYLE_FILL), rows[i].x, rows[i].y),
            rows[i].value, 0);
}

static void a_line_of_another_function_gives_its_last_call(void **state) {
    static const char text[] = "float scale = 2.0 * iResolution.z;\n"                          // 1
                               "float twice(float x) { float d = scale * x; return d; }\n"     // 2
                               "float capped(float x) {\n"                                     // 3
                               "    float d = x;\n"                                            // 4
                               "    if (x > 9.0) d = 9.0;\n"                                   // 5
                               "    d = -d; return d; }\n"                                     // 6
                               "void mainImage(out vec4 o, vec2 at) {\n"                       // 7
                               "    float d = twice(at.x) + twice(at.y);\n"                    // 8
                               "    for (float x = 1.0; x < at.x; x += 3.0) d += capped(x);\n" // 9
                               "    o = vec4(d); }\n";
    static const struct {
        const char *field;
        float x, value;
    } rows[] = {{"scale@1", 5, 2}, {"d@2", 5, 6},     {"d@4", 20, 19}, {"d@5", 20, 9},
                {"d@5", 5, 4},     {"d@5", 0, 1e18f}, {"d@8", 5, 16}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_float_equal(value_of(field_of(text, rows[i].field, LIMN_STYLE_FILL), rows[i].x, 3),
                           rows[i].value, 0);
}

static void a_variable_is_far_outside_where_it_is_never_assigned(void **state) {
    static const char *const exits[] = {"return;", "discard;", "stop();", "for (;;) return;"};
    for (size_t i = 0; i < sizeof exits / sizeof *exits; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "void stop() { discard; }\nvoid main() { if (gl_FragCoord.x > 9.) %s\n"
                 "float d = gl_FragCoord.x - 5.; gl_FragColor = vec4(d); }",
                 exits[i]);
        assert_float_equal(value_of(field_of(text, "d", LIMN_STYLE_FILL), 3, 0), -2, 0);
        assert_float_equal(value_of(field_of(text, "d", LIMN_STYLE_FILL), 12, 0), 1e18f, 0);
        assert_float_equal(value_of(field_of(text, "d@3", LIMN_STYLE_FILL), 12, 0), 1e18f, 0);
    }
}

static void a_name_means_the_variable_that_is_in_view(void **state) {
    static const char text[] = "float d, g;\n"                                             // 1
                               "void other() { d = 1.; g = 6.; }\n"                        // 2
                               "void main() {\n"                                           // 3
                               "    float d = gl_FragCoord.x;\n"                           // 4
                               "    for (int i = 0; i < 2; i++) {\n"                       // 5
                               "        float d = 3.; g += d;\n"                           // 6
                               "    }\n"                                                   // 7
                               "    other(); if (d > 0.) { float g = 7.; d += 0. * g; }\n" // 8
                               "    gl_FragColor = vec4(d + g); }\n";
    static const struct {
        const char *field;
        float value;
    } rows[] = {{"d", 2},   {"d@4", 2}, {"d@5", 2}, {"d@6", 3}, {"d@8", 2},
                {"d@9", 2}, {"d@2", 1}, {"g", 6},   {"g@8", 7}, {"g@9", 6}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_float_equal(value_of(field_of(text, rows[i].field, LIMN_STYLE_FILL), 2, 0),
                           rows[i].value, 0);
}

static void a_field_may_sample_a_texture(void **state) {
    limn_shader shader =
        field_of("uniform sampler2D t; float sdf(vec2 p) { return texture(t, p).r; }", NULL,
                 LIMN_STYLE_FILL);
    limn_program *program = compile_shader(&shader);
    limn_texture *texture = limn_texture_create((uint8_t[8]){[4] = 255}, 2, 1, 8,
                                                LIMN_FILTER_MIPMAP, LIMN_WRAP_CLAMP, NULL);
    limn_values *values = limn_values_create(program, NULL);
    assert_true(limn_values_set_texture(values, "t", texture, NULL));
    limn_frame frame = limn_default_frame(1, 1);
    frame.values = values;
    limn_query *query = limn_query_create(program, &frame, NULL);
    assert_float_equal(limn_query_distance(query, 0.375f, 0), 0.25, 1e-6);
    assert_float_equal(limn_query_gradient(query, 0.375f, 0).x, 2, 1e-6);
    limn_query_destroy(query);
    limn_values_destroy(values);
    limn_texture_destroy(texture);
    limn_program_destroy(program);
}

static void each_entry_has_its_own_coordinates(void **state) {
    assert_float_equal(value_of(field_of(shapes, "ring", LIMN_STYLE_FILL), 3, 4), 2.5, 0);
    const char *sdf = "float size = 2.0 * iResolution.z;\nfloat sdf(vec2 p) { float r = length(p); "
                      "return r - size; }";
    assert_float_equal(value_of(field_of(sdf, NULL, LIMN_STYLE_FILL), -3, 4), 3, 0);
    assert_float_equal(value_of(field_of(sdf, "r", LIMN_STYLE_FILL), -3, 4), 5, 0);
    const char *image =
        "void mainImage(out vec4 o, vec2 at) { float u = at.x / iResolution.x; o = vec4(u); }";
    assert_float_equal(value_of(field_of(image, "u", LIMN_STYLE_FILL), 200, 0), 0.25, 0);
    limn_shader expression = limn_default_shader(NULL);
    expression.expression = "sdCircle(p, 1) // an int, a comment and no semicolon";
    assert_float_equal(value_of(expression, 3, 4), 4, 0);
}

static void a_wrong_field_says_what_there_is(void **state) {
    static const char *const rows[][2] = {{"e", "the fields are ring, d, seen"},
                                          {"halve", "the fields are ring, d, seen"},
                                          {"seen@7", "no value by line 7"},
                                          {"d@99", "past the end of main"},
                                          {"d@", "neither NAME nor NAME@LINE"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        limn_shader shader = field_of(shapes, rows[i][0], LIMN_STYLE_FILL);
        limn_error error = compile_error(&shader);
        assert_contains(error.message, rows[i][1]);
    }
    limn_error error = compile_text_error(
        "#include <limn/shapes.glsl>\n" // whose own fields are not offered
        "float a(vec2 p) { return p.x; }\nfloat b(vec2 p, float r) { return r; }");
    assert_contains(error.message, "nothing to draw");
    assert_contains(error.message, "name the field to use; the fields are a");
}

static void a_mistake_in_an_expression_is_shown_in_it(void **state) {
    static const char *const expressions[] = {"sdCircle(q, 1.0)", "sdCircle(p, 1.0", "p", "1.0 +"};
    for (size_t i = 0; i < sizeof expressions / sizeof *expressions; i++) {
        limn_shader shader = limn_default_shader(NULL);
        shader.expression = expressions[i];
        limn_error error = compile_error(&shader);
        assert_contains(error.message, "<expression>:1: error");
        assert_contains(error.message, expressions[i]);
    }
}

static picture draw_field(limn_engine *engine, const char *text, limn_style style,
                          limn_bounds view) {
    limn_shader shader = field_of(text, NULL, style);
    limn_program *program = compile_shader(&shader);
    limn_frame frame = limn_default_frame(120, 60);
    frame.view = view;
    picture drawn = draw_frame(engine, program, &frame);
    limn_program_destroy(program);
    return drawn;
}

static const char steep_disc[] = "float sdf(vec2 p) { return 50.0 * (dot(p, p) - 0.64); }";

static void a_fill_has_a_one_pixel_edge_whatever_the_slope(void **state) {
    picture drawn = draw_field(cpu_engine(), steep_disc, LIMN_STYLE_FILL, (limn_bounds){0});
    for (int i = 0; i < 120 * 60; i++) {
        int x = i % 120, y = i / 120;
        double cover = fmin(fmax(0.5 - (hypot(x - 59.5, y - 29.5) - 24), 0), 1);
        assert_true(fabs(drawn.pixels[4 * i] / 255.0 - cover) < 0.03);
    }
    picture_free(&drawn);
}

// The jumps lie away from the edge, so the picture is that of the plain disc.
static void a_fill_shows_no_edge_where_the_field_only_jumps(void **state) {
    static const char *const jumps[] = {"length(p) > .7 ? 1. : d", "length(p) > .7 ? 1e9 : d",
                                        "d < -.2 ? -50. : d", "d + 9. * step(.7, abs(p.x))",
                                        "d + max(floor(4. * length(p)) - 2., 0.)"};
    limn_engine *engines[] = {cpu_engine(), gl_engine()};
    for (size_t i = 0; i < 2 * sizeof jumps / sizeof *jumps; i++) {
        char texts[2][160];
        for (int k = 0; k < 2; k++)
            snprintf(texts[k], sizeof texts[k],
                     "float sdf(vec2 p) { float d = length(p) - .5; return %s * (%s); }",
                     i % 2 ? "40." : "1.", k ? jumps[i / 2] : "d");
        picture plain = draw_field(cpu_engine(), texts[0], LIMN_STYLE_FILL, (limn_bounds){0});
        for (int k = 0; k < 2 && engines[k]; k++) {
            picture jumping = draw_field(engines[k], texts[1], LIMN_STYLE_FILL, (limn_bounds){0});
            assert_pictures_match(&jumping, &plain, k);
            picture_free(&jumping);
        }
        picture_free(&plain);
    }
}

static void a_view_is_widened_about_its_centre(void **state) {
    // 6 by 6 becomes 12 by 6, from x = -2, with ten pixels to a unit.
    picture drawn = draw_field(cpu_engine(), "float sdf(vec2 p) { return max(p.x, 11.0 - p.y); }",
                               LIMN_STYLE_MASK, (limn_bounds){1, 10, 7, 16});
    for (int i = 0; i < 120 * 60; i++)
        assert_int_equal(picture_at(&drawn, i % 120, i / 120),
                         i % 120 < 20 && i / 120 < 50 ? 0xffffffff : 0x000000ff);
    picture_free(&drawn);
}

// The slope is a half on the left, 1 in the middle and 2 on the right.
static void slope_is_grey_where_it_is_one(void **state) {
    static const char ramps[] =
        "float sdf(vec2 p) { return 9. + p.x + .5 * max(-1.5 - p.x, 0.) + max(p.x - 1.5, 0.); }\n"
        "void main() { float d = 7. * sdf(gl_FragCoord.xy / 30. - 2.); gl_FragColor = vec4(d); }";
    for (int i = 0; i < 2; i++) {
        limn_shader shader = field_of(ramps, i ? "d" : "sdf", LIMN_STYLE_SLOPE);
        limn_program *program = compile_shader(&shader);
        limn_frame frame = limn_default_frame(120, 60);
        picture drawn = draw_frame(cpu_engine(), program, &frame);
        const uint8_t *left = drawn.pixels + 4 * 5, *right = drawn.pixels + 4 * 115;
        assert_true(left[2] > 200 && left[0] < 40 && right[0] > 200 && right[2] < 40);
        for (int x = 18; x < 102; x++) assert_int_equal(picture_at(&drawn, x, 30), 0xf2f2f2ff);
        picture_free(&drawn);
        limn_program_destroy(program);
    }
}

static void styles_are_the_same_under_opengl(void **state) {
    if (!gl_engine()) skip();
    for (limn_style style = LIMN_STYLE_FILL; style <= LIMN_STYLE_SLOPE; style++) {
        picture ours = draw_field(cpu_engine(), steep_disc, style, (limn_bounds){-1, -1, 2, 1});
        picture theirs = draw_field(gl_engine(), steep_disc, style, (limn_bounds){-1, -1, 2, 1});
        assert_pictures_match(&ours, &theirs, 1);
        picture_free(&ours);
        picture_free(&theirs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variable_is_as_its_line_leaves_it),
        cmocka_unit_test(a_line_of_another_function_gives_its_last_call),
        cmocka_unit_test(a_variable_is_far_outside_where_it_is_never_assigned),
        cmocka_unit_test(a_name_means_the_variable_that_is_in_view),
        cmocka_unit_test(a_field_may_sample_a_texture),
        cmocka_unit_test(a_fill_shows_no_edge_where_the_field_only_jumps),
        cmocka_unit_test(each_entry_has_its_own_coordinates),
        cmocka_unit_test(a_wrong_field_says_what_there_is),
        cmocka_unit_test(a_mistake_in_an_expression_is_shown_in_it),
        cmocka_unit_test(a_fill_has_a_one_pixel_edge_whatever_the_slope),
        cmocka_unit_test(a_view_is_widened_about_its_centre),
        cmocka_unit_test(slope_is_grey_where_it_is_one),
        cmocka_unit_test(styles_are_the_same_under_opengl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
