// Scenes: parameters, arithmetic, shaders as shapes, mistakes, and great depth.
#include "shape/scenes.h"

#include <math.h>
#include <stdio.h>

static void a_parameter_changes_with_no_recompiling(void **state) {
    limn_scene *scene = *state;
    limn_shape disc = limn_with(limn_circle(scene, 0), "radius", limn_parameter(scene, "size", 1));
    limn_shape moving = limn_with(limn_translate(disc, 0, 0), "x", limn_time(scene));
    limn_program *program = limn_compile_shape(moving, LIMN_STYLE_FILL, NULL);
    assert_string_equal(limn_program_parameter(program, 0)->name, "size");
    assert_null(limn_program_parameter(program, 2));
    limn_query *query = limn_query_create(program, NULL, NULL);
    assert_float_equal(limn_query_distance(query, 10, 0), 9, 0);

    limn_values *values = limn_values_create(program, NULL);
    assert_true(limn_values_set(values, "size", &(double){3}, 1, NULL));
    limn_frame frame = limn_default_frame(1, 1);
    frame.values = values;
    frame.time = 2;
    assert_true(limn_query_set_frame(query, &frame, NULL));
    assert_float_equal(limn_query_distance(query, 10, 0), 5, 0);
    limn_query_destroy(query);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

// Many of the names start with others, as "p10" does with "p1".
static void each_of_many_parameters_is_found_by_its_name(void **state) {
    enum { COUNT = 50000, STRIDE = 4999 };
    char name[16];
    limn_number sum = limn_constant(*state, 0);
    for (int i = 0; i < 2 * COUNT; i++) {
        (void)snprintf(name, sizeof name, "p%d", i % COUNT);
        limn_number number = limn_parameter(*state, name, 0);
        if (i >= COUNT && i % COUNT % STRIDE == 0) sum = limn_plus(sum, number);
    }
    limn_program *program = limn_compile_shape(sum, LIMN_STYLE_FILL, NULL);
    assert_null(limn_program_parameter(program, COUNT));
    limn_frame frame = limn_default_frame(1, 1);
    limn_values *values = limn_values_create(program, NULL);
    frame.values = values;
    float expected = 0;
    for (int i = 0; i < COUNT; i++) {
        (void)snprintf(name, sizeof name, "p%d", i);
        assert_true(limn_values_set_float(values, name, (float)i, NULL));
        if (i % STRIDE == 0) expected += (float)i;
    }
    assert_false(limn_values_set_float(values, "p", 0, NULL));
    assert_false(limn_values_set_float(values, "p1[0]", 0, NULL));
    limn_query *query = limn_query_create(program, &frame, NULL);
    assert_float_equal(limn_query_distance(query, 0, 0), expected, 0);
    limn_query_destroy(query);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void counts_and_angles_can_vary_too(void **state) {
    limn_scene *s = *state;
    assert_float_equal(
        distance_at(limn_with(limn_regular_polygon(s, 1, 3), "sides", limn_parameter(s, "n", 4)), 2,
                    0),
        2 - M_SQRT1_2, 1e-6);
    assert_float_equal(
        distance_at(limn_with(limn_pie(s, 0, 1), "angle", limn_parameter(s, "a", (float)M_PI_2)),
                    0.5f, -2),
        2, 1e-6);
}

static void arithmetic_agrees_with_libm(void **state) {
    limn_scene *s = *state;
    limn_number x = limn_x(s), y = limn_y(s);
    double a = 2.75, b = -1.5;
    const struct {
        limn_number number;
        double expected;
    } rows[] = {
        {limn_plus(x, y), a + b},
        {limn_minus(x, y), a - b},
        {limn_times(x, y), a * b},
        {limn_divide(x, y), a / b},
        {limn_mod(y, x), a + b},
        {limn_min(x, y), b},
        {limn_max(x, y), a},
        {limn_hypot(x, y), hypot(a, b)},
        {limn_atan2(y, x), atan2(b, a)},
        {limn_negate(x), -a},
        {limn_abs(y), -b},
        {limn_floor(y), -2},
        {limn_sqrt(x), sqrt(a)},
        {limn_sin(x), sin(a)},
        {limn_cos(x), cos(a)},
        {limn_exp2(x), exp2(a)},
        {limn_log2(x), log2(a)},
        {limn_constant(s, 7), 7},
        {limn_translate(x, 1, 0), a - 1},
        {limn_translate_by(limn_times(x, y), limn_constant(s, 1), limn_parameter(s, "up", 2)),
         (a - 1) * (b - 2)},
        {limn_warp(limn_minus(x, y), y, x), b - a},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_float_equal(distance_at(rows[i].number, (float)a, (float)b), rows[i].expected, 2e-6);
}

static void a_union_of_an_array_is_its_nearest_shape(void **state) {
    limn_shape discs[7];
    for (int count = 0; count <= 7; count++) {
        limn_query *query = query_shape(limn_union_all(*state, discs, (size_t)count));
        for (int i = 0; i < 7; i++)
            assert_int_equal(limn_query_inside(query, 3.0f * (float)i, 0), i < count);
        limn_query_destroy(query);
        if (count < 7)
            discs[count] = limn_translate(limn_circle(*state, 1), 3.0f * (float)count, 0);
    }
}

static limn_shape load(limn_scene *scene, const char *text, const char *field) {
    limn_shader shader = limn_default_shader("shape.glsl");
    shader.text = text;
    shader.field = field;
    return limn_load_shape(scene, &shader);
}

static void shaders_are_shapes_that_share_parameters(void **state) {
    limn_scene *scene = *state;
    limn_shape wall =
        load(scene, "uniform float other, size;\nfloat sdf(vec2 p) { return p.y - size; }", NULL);
    limn_shape disc = load(scene,
                           "uniform sampler2D unused, image;\nuniform float size;\n"
                           "void main() { float d = length(vec2(gl_FragCoord)) - size - "
                           "texture2D(image, vec2(0)).r; }",
                           "d");
    limn_shape hole = limn_with(limn_circle(scene, 0), "radius", limn_parameter(scene, "size", 0));
    limn_shape shape = limn_union(limn_subtract(wall, hole), limn_translate(disc, 0, 20));
    limn_error error;
    limn_program *program = checked(limn_compile_shape(shape, LIMN_STYLE_FILL, &error), &error);

    limn_frame frame = limn_default_frame(1, 1);
    limn_values *values = limn_values_create(program, NULL);
    limn_texture *red = limn_texture_create((uint8_t[]){255, 0, 0, 255}, 1, 1, 4,
                                            LIMN_FILTER_LINEAR, LIMN_WRAP_CLAMP, NULL);
    assert_true(limn_values_set(values, "size", &(double){2}, 1, NULL) &&
                limn_values_set_texture(values, "image", red, NULL));
    frame.values = values;
    limn_query *query = limn_query_create(program, &frame, NULL);
    limn_texture_destroy(red);
    limn_values_destroy(values);
    assert_float_equal(limn_query_distance(query, 9, 3), 1, 0);
    assert_float_equal(limn_query_distance(query, 0, -0.5f), 1.5, 0);
    assert_float_equal(limn_query_distance(query, 0, 20), -3, 0);
    limn_query_destroy(query);
    limn_program_destroy(program);
}

static void a_parameter_gives_a_uniform_its_start_in_either_order(void **state) {
    limn_parameter(*state, "early", 3);
    limn_shape sum = load(
        *state, "uniform float early, late;\nfloat sdf(vec2 p) { return early + late; }", NULL);
    limn_parameter(*state, "late", 4);
    assert_float_equal(distance_at(sum, 0, 0), 7, 0);
}

static void assert_refused(limn_scene *scene, limn_shape shape, const char *cause) {
    limn_fill(scene, limn_rotate(shape, 1), LIMN_RED);
    limn_circle(scene, -9); // the first mistake stands
    limn_error error;
    assert_null(limn_compile(scene, &error));
    assert_contains(error.message, cause);
    limn_scene_destroy(scene);
}

#define REFUSED(shape, cause) (s = limn_scene_create(), assert_refused(s, shape, cause))

static void a_mistake_comes_out_of_compile(void **state) {
    limn_scene *s;
    limn_shape foreign = limn_circle(*state, 1), unset = {0};
    REFUSED(limn_circle(s, -0.5f), "limn_circle: radius is negative (-0.5)");
    REFUSED(limn_translate(limn_circle(s, 1), 0, NAN), "limn_translate: y is NaN");
    REFUSED(limn_box(s, INFINITY, 1), "limn_box: half_width is infinite");
    REFUSED(limn_union(limn_circle(s, 1), foreign), "limn_union: 'b' belongs to another scene");
    REFUSED(foreign, "limn_fill: 'shape' belongs to another scene");
    REFUSED(limn_union_all(s, &foreign, 1), "limn_union_all: 'shapes' belongs to another scene");
    REFUSED(unset, "limn_fill: 'shape' is not a shape");
    REFUSED(limn_regular_polygon(s, 1, 2), "sides is 2, and must be at least 3");
    REFUSED(limn_pie(s, 90, 1), "radians");
    REFUSED(limn_polygon(s, (limn_vec2[2]){0}, 2), "at least 3 vertices");
    REFUSED(limn_with(limn_box(s, 1, 1), "width", limn_x(s)),
            "limn_box has no argument 'width'; it has half_width, half_height");
    REFUSED(limn_parameter(s, "a; b", 0), "not an identifier");
    REFUSED(limn_plus(limn_parameter(s, "a", 1), limn_parameter(s, "a", 2)), "already starts as");
    REFUSED(limn_parameter(s, "u_time", 0), "limn_time");
    REFUSED(limn_scale(limn_circle(s, 1), 0), "limn_scale: factor is 0");
    REFUSED((limn_background(s, limn_bands(unset, 1)), unset), "'color' is not a colour");
    REFUSED(load(s, "float sdf(vec2 p) {\nreturn q; }", NULL), "shape.glsl:2: error");
    REFUSED(load(s, "void main() {}", NULL), "is a picture");
    REFUSED(limn_plus(limn_parameter(s, "a", 0),
                      load(s, "uniform vec2 a; float sdf(vec2 p) { return a.x; }", NULL)),
            "of another type");
    assert_refused(NULL, limn_circle(NULL, 1), "out of memory");
}

static void a_program_outlives_its_scene_and_ignores_what_came_later(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_program *empty = limn_compile(scene, NULL);
    limn_background(scene, limn_hex(0x123456));
    limn_program *program = limn_compile(scene, NULL);
    limn_background(scene, LIMN_RED);
    limn_scene_destroy(scene);
    limn_frame frame = limn_default_frame(3, 3);
    picture clear = draw_frame(cpu_engine(), empty, &frame),
            drawn = draw_frame(cpu_engine(), program, &frame);
    assert_picture_is(&clear, 0);
    assert_picture_is(&drawn, 0x123456ff);
    picture_free(&clear);
    picture_free(&drawn);
    limn_program_destroy(empty);
    limn_program_destroy(program);
}

static void long_chains_overflow_no_stack(void **state) {
    enum { DEPTH = 100000 };
    limn_shape disc = limn_circle(*state, 0.25f), moved = disc, joined = disc, doubled = disc;
    for (int i = 1; i <= DEPTH; i++) {
        moved = limn_translate(moved, 1, 0);
        joined = limn_union(limn_translate(disc, (float)i, 0), joined);
        doubled = limn_smooth_union(doubled, doubled, 0);
    }
    assert_float_equal(distance_at(moved, DEPTH, 1), 0.75, 0);
    assert_float_equal(distance_at(joined, 5000, 1), 0.75, 0);
    assert_float_equal(distance_at(doubled, 0, 1), 0.75, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scene(a_parameter_changes_with_no_recompiling),
        test_with_scene(each_of_many_parameters_is_found_by_its_name),
        test_with_scene(counts_and_angles_can_vary_too),
        test_with_scene(arithmetic_agrees_with_libm),
        test_with_scene(a_union_of_an_array_is_its_nearest_shape),
        test_with_scene(shaders_are_shapes_that_share_parameters),
        test_with_scene(a_parameter_gives_a_uniform_its_start_in_either_order),
        test_with_scene(a_mistake_comes_out_of_compile),
        cmocka_unit_test(a_program_outlives_its_scene_and_ignores_what_came_later),
        test_with_scene(long_chains_overflow_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
