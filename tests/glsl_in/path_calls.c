// sdText, sdPath and sdFile in shaders: their strings, their files and their mistakes.
#include "support/folder.h"
#include "support/picture.h"

#include <limn/text.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SQUARE "\"M0 0H2V2H0z\""
#define DRAWING                                                                               \
    "<svg xmlns='http://www.w3.org/2000/svg' width='10mm' height='10mm' viewBox='0 0 10 10'>" \
    "<rect id='bar' width='10' height='2'/><circle id='dot' cx='5' cy='7' r='2'/></svg>"

static float distance_in(const limn_shader *shader, float x, float y) {
    limn_program *program = compile_shader(shader);
    limn_query *query = limn_query_create(program, NULL, NULL);
    float distance = limn_query_distance(query, x, y);
    limn_query_destroy(query);
    limn_program_destroy(program);
    return distance;
}

static limn_shader expression(const char *text) {
    limn_shader shader = limn_default_shader(NULL);
    shader.expression = text;
    return shader;
}

static float value_of(const char *text, float x, float y) {
    limn_shader shader = expression(text);
    return distance_in(&shader, x, y);
}

static float value_in_file(const char *path, float x, float y) {
    limn_shader shader = limn_default_shader(path);
    return distance_in(&shader, x, y);
}

static void need_font(void) {
    limn_font *font = limn_font_open("DejaVu Sans", NULL);
    if (!font) skip();
    limn_font_destroy(font);
}

static void path_data_is_filled_or_stroked_as_written(void **state) {
    assert_float_equal(value_of("sdPath(p, \"M0 0H4V3z\")", 7, 7), 5, 1e-6);
    assert_float_equal(value_of("sdPath(p, \"M0 0H6V4H0zM4 0H10V4H4z\")", 5, 2), -2, 1e-6);
    assert_float_equal(value_of("sdPath(p, \"M0 0H6V4H0zM4 0H10V4H4z\", \"evenodd\")", 5, 2), 1,
                       1e-6);
    assert_float_equal(value_of("sdPath(p, \"M0 0H4\", \"stroke=1\")", 7, 4), 4.5, 1e-6);
}

static void bounds_are_constants_and_calls_nest(void **state) {
    assert_green("const vec4 b = pathBounds(\"M-1.5 .001H2V3e4z\");\n"
                 "float sized[int(b.z)];\n"
                 "void main() {\n"
                 "    float d = sdPath(pathBounds(" SQUARE ").zw + vec2(sdPath(vec2(5, 1), " SQUARE
                 "), 4),\n"
                 "                     " SQUARE ");\n"
                 "    bool ok = b == vec4(-1.5, .001, 2, 3e4) && abs(d - 5.) < 1e-5 &&\n"
                 "              sdBounds(vec2(5, -3), vec4(0, 1, 2, 3)) == 5.;\n"
                 "    gl_FragColor = vec4(0, ok, 0, 1); }");
}

static void the_distance_to_bounds_needs_no_string(void **state) {
    assert_float_equal(value_of("sdBounds(p, vec4(0, 1, 2, 3))", 5, -3), 5, 0);
}

static void strings_come_from_macros_and_join(void **state) {
    limn_shader shader = limn_default_shader("a.glsl");
    shader.text = "#define JOIN(a, b) a b\n#define SHAPE(q) sdPath(q, JOIN(\"M0 0\", REST) \"z\")\n"
                  "float sdf(vec2 p) { return SHAPE(p); } // sdPath(p, \"not read\")\n"
                  "#if 0\nsdFile(p, \"missing.svg\")\n#endif\n";
    shader.defines = (const char *[]){"REST=\"H4\\nV3\"", NULL};
    assert_float_equal(distance_in(&shader, 7, 7), 5, 1e-6);
}

static void a_shaders_own_functions_keep_their_names(void **state) {
    assert_green(
        "float sdText(vec2 p, int n) { return float(n); }\n"
        "float sdPath(vec2 p, float r) { return r; } vec4 textBounds(float a) { return vec4(a); }\n"
        "float sdBounds(vec2 p, vec4 b) { return 4.; } const float sdFile = 5.;\n"
        "void main() { vec2 p = vec2(3, 1);\n"
        "    gl_FragColor = vec4(0, sdText(p, 1) + sdPath(p, 2.) + textBounds(3.).x + sdFile +\n"
        "        sdBounds(p, vec4(0)) + floor(sdPath(p, " SQUARE ") + .5) == 16., 0, 1); }");
}

static void a_path_works_in_a_loop_and_in_a_scene(void **state) {
    limn_shader shader = limn_default_shader("a.glsl");
    shader.text = "float sdf(vec2 p) { while (sdPath(p, " SQUARE ") > 1.) p.x -= 1.; return p.x; }";
    limn_scene *scene = limn_scene_create();
    limn_shape shape = limn_translate(limn_load_shape(scene, &shader), 10, 0);
    limn_program *program = limn_compile_shape(shape, LIMN_STYLE_FILL, NULL);
    limn_scene_destroy(scene);
    limn_query *query = limn_query_create(program, NULL, NULL);
    assert_float_equal(limn_query_distance(query, 19.5f, 1), 2.5, 0);
    limn_query_destroy(query);
    limn_program_destroy(program);
}

static void files_are_found_as_includes_are(void **state) {
    write_text("art/parts/a.svg", DRAWING);
    write_text("art/parts/dot.glsl", "#define DOT \"a.svg#dot\"");
    write_text("art/a.glsl",
               "#include \"parts/dot.glsl\"\nfloat sdf(vec2 p) { return sdFile(p, DOT); }");
    assert_float_equal(value_in_file("art/a.glsl", 5, 9), 4, 1e-5);
    write_text("art/b.glsl", "float sdf(vec2 p) { return sdFile(p, \"parts\\a.svg\"); }");
    assert_float_equal(value_in_file("art/b.glsl", 5, 9), -1, 1e-5);

    limn_shader shader = expression("sdFile(p, \"a.svg#bar\") + fileBounds(\"a.svg\").y");
    assert_contains(compile_error(&shader).message, "cannot find 'a.svg#bar'");
    shader.include_folders = (const char *[]){"art/parts", NULL};
    assert_float_equal(distance_in(&shader, 5, 3), 6, 1e-5);
    limn_program *program = compile_shader(&shader);
    assert_string_equal(limn_program_file(program, 0), "art/parts/a.svg");
    assert_null(limn_program_warning(program, 0));
    limn_program_destroy(program);
}

static void what_a_file_leaves_out_is_a_warning_of_the_program(void **state) {
    write_text("a.svg",
               "<svg xmlns='http://www.w3.org/2000/svg' width='72' height='72'>"
               "<rect width='72' height='72'/><image width='1' height='1' href='a.png'/></svg>");
    limn_shader shader = expression("sdFile(p, \"a.svg\", \"dpi=72\")");
    assert_float_equal(distance_in(&shader, 30, 5), 30 - 25.4, 1e-5);
    limn_program *program = compile_shader(&shader);
    assert_contains(limn_program_warning(program, 0), "a.svg");
    limn_program_destroy(program);
}

// The I of DejaVu Sans is the rectangle from (201, 0) to (403, 1493), in 2,048ths.
static void text_is_measured_in_ems(void **state) {
    need_font();
    assert_float_equal(value_of("sdText(p, \"I\", \"DejaVu Sans\")", 1, .5f), 1 - 403 / 2048.0,
                       1e-6);
    assert_float_equal(value_of("textBounds(\"I\", \"DejaVu Sans\").w", 0, 0), 1493 / 2048.0, 1e-7);
    assert_float_equal(value_of("sdText(p, \"I\", \"DejaVu Sans\", \"center middle\")", 0, 0),
                       -101 / 2048.0, 1e-6);
    assert_true(value_of("sdText(p, \" \", \"DejaVu Sans\")", 0, 0) > 1e9f);
}

static float width_of(const char *text) {
    char call[128];
    snprintf(call, sizeof call, "textBounds(\"%s\", \"DejaVu Sans\").z", text);
    return value_of(call, 0, 0);
}

static void a_string_keeps_every_character(void **state) {
    need_font();
    assert_true(width_of("é€😀") == width_of("\\u00e9\\u20AC\\U0001F600"));
    assert_true(width_of("\\\"\\\\ // /*") == width_of("\\u0022\\u005c \\u002f/ /\\u002a"));
    // Outside a string, an em space is a space, and a zero-width non-joiner is nothing.
    assert_true(width_of("a\u2003b") > width_of("a b") + 0.5f);
    assert_true(width_of("\u0628\u200c\u0628") != width_of("\u0628\u0628"));
}

static void each_mistake_names_its_cause(void **state) {
    static const char *const cases[][2] = {
        {"sdText(p, Ada)", "-D 'NAME=\"Ada\"'"},
        {"sdText(\"Ada\")", "sdText(p, \"text\""},
        {"sdText(\"Ada\", p)", "sdText(p, \"text\""},
        {"sdText(p, \"a\", 2.0)", "in double quotes"},
        {"sdPath(p, " SQUARE ", \"\", \"\")", "sdPath(p, "},
        {"sdText(p, 'Ada')", "single quote"},
        {"sdText(p, \u201cAda\u201d)", "curly quote"},
        {"sdText(p, \"Ada)", "does not end"},
        {"sdText(p, \"a\\b\")", "backslash"},
        {"sdText(p, \"\\u12\")", "backslash"},
        {"sdText(p, \"caf\xe9\")", "UTF-8"},
        {"sdText(p, \"a\", \"No Such Family\")", "No Such Family"},
        {"sdText(p, \"a\", \"\", \"sideways\")", "sideways"},
        {"sdPath(p, \"M0 0L1 1\")", "stroke="},
        {"sdPath(p, \"M0 0X\")", "X"},
        {"sdPath(p, " SQUARE ", \"odd\")", "evenodd"},
        {"length(p) - \"1\"", "GLSL has no strings"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        limn_shader shader = expression(cases[i][0]);
        limn_error error = compile_error(&shader);
        assert_int_not_equal(error.status, LIMN_ERROR_ARGUMENT);
        *strchrnul(error.message, '\n') = '\0';
        assert_contains(error.message, "<expression>:1: error:");
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(path_data_is_filled_or_stroked_as_written),
        cmocka_unit_test(bounds_are_constants_and_calls_nest),
        cmocka_unit_test(the_distance_to_bounds_needs_no_string),
        cmocka_unit_test(strings_come_from_macros_and_join),
        cmocka_unit_test(a_shaders_own_functions_keep_their_names),
        cmocka_unit_test(a_path_works_in_a_loop_and_in_a_scene),
        test_in_folder(files_are_found_as_includes_are),
        test_in_folder(what_a_file_leaves_out_is_a_warning_of_the_program),
        cmocka_unit_test(text_is_measured_in_ems),
        cmocka_unit_test(a_string_keeps_every_character),
        cmocka_unit_test(each_mistake_names_its_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
