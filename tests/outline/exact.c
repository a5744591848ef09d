// The true distance of a field that is not one, against closed forms.
#include "shape/scenes.h"

#include <limn/glsl.h>

#include <math.h>

enum { SIDE = 40 };

static limn_program *program_of(const char *text, const char *field) {
    limn_shader shader = limn_default_shader("a.frag");
    shader.text = text;
    shader.field = field;
    return compile_shader(&shader);
}

static void an_endless_edge_outside_the_picture_has_its_true_distance(void **state) {
    limn_program *program =
        program_of("uniform float top; float sdf(vec2 p) { return 5. * (p.y - top); }", NULL);
    limn_values *values = limn_values_create(program, NULL);
    assert_true(limn_values_set_float(values, "top", -4, NULL));
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    frame.values = values;
    limn_exact_options options = limn_default_exact_options();
    options.level = 5;
    limn_outline *outline = limn_trace_exact(program, &frame, &options, NULL);
    static float distances[SIDE][SIDE];
    limn_frame exact_frame = limn_exact_frame(program, frame);
    assert_true(
        limn_outline_bake(outline, &exact_frame, NULL, *distances, sizeof *distances, NULL));
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            assert_float_equal(distances[row][column], 4 - (row + 0.5) * 2 / SIDE, 1e-3);

    limn_error error;
    options.reach = 4;
    assert_null(limn_trace_exact(program, &frame, &options, &error));
    assert_int_equal(error.status, LIMN_ERROR_EMPTY);
    limn_program *nothing = limn_compile_exact(program, &frame, LIMN_STYLE_BANDS, &options, NULL);
    limn_query *query = limn_query_create(nothing, NULL, NULL);
    assert_true(limn_query_distance(query, 0, -9) > 1e3);
    limn_query_destroy(query);
    limn_program_destroy(nothing);
    limn_outline_destroy(outline);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void a_variable_is_drawn_in_the_pixels_where_it_lives(void **state) {
    limn_program *program = program_of("void main() { vec2 p = gl_FragCoord.xy - vec2(12, 25);\n"
                                       "float d = dot(p, p) - 100.; gl_FragColor = vec4(d); }",
                                       "d");
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    limn_program *exact = limn_compile_exact(program, &frame, LIMN_STYLE_MASK, NULL, NULL);
    frame = limn_exact_frame(program, frame);
    picture drawn = draw_frame(cpu_engine(), exact, &frame);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        double distance = hypot(column + 0.5 - 12, SIDE - row - 0.5 - 25) - 10;
        if (fabs(distance) > 1) assert_int_equal(drawn.pixels[4 * i], distance < 0 ? 255 : 0);
    }
    limn_query *query = limn_query_create(exact, NULL, NULL);
    assert_float_equal(limn_query_distance(query, 12, 12), 3, 0.01);
    limn_query_destroy(query);
    picture_free(&drawn);
    limn_program_destroy(exact);
    limn_program_destroy(program);
}

static void bad_options_and_pictures_are_refused(void **state) {
    limn_program *field = program_of("float sdf(vec2 p) { return length(p) - .5; }", NULL);
    limn_program *plain = program_of("void main() { gl_FragColor = vec4(1); }", NULL);
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    static const limn_exact_options cases[] = {{sizeof *cases, .level = NAN},
                                               {sizeof *cases, .level = 1e39},
                                               {sizeof *cases, .reach = -1},
                                               {sizeof *cases, .reach = NAN}};
    limn_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(limn_compile_exact(field, &frame, LIMN_STYLE_FILL, &cases[i], &error));
        assert_contains(error.message, "reach");
    }
    assert_null(limn_compile_exact(field, &frame, (limn_style)99, NULL, &error));
    assert_contains(error.message, "style");
    assert_null(limn_trace_exact(plain, &frame, NULL, &error));
    assert_contains(error.message, "no field");
    limn_program_destroy(plain);
    limn_program_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_edge_outside_the_picture_has_its_true_distance),
        cmocka_unit_test(a_variable_is_drawn_in_the_pixels_where_it_lives),
        cmocka_unit_test(bad_options_and_pictures_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
