// A bad shader gets one message, at the user's line.
#include "glsl_in/green.h"

#include <stdlib.h>

static void assert_refused(const char *text, int line, const char *cause) {
    char place[32];
    snprintf(place, sizeof place, "test.frag:%d: error: ", line);
    limn_error error = compile_text_error(text);
    assert_error(error, LIMN_ERROR_SOURCE, place, cause);
    assert_int_equal(error.line, line);
}

static void the_first_error_is_shown_with_its_line(void **state) {
    limn_error error = compile_text_error("\nfloat a = first;\nfloat b = second;\n" MAIN("true"));
    assert_string_equal(error.message, "test.frag:2: error: 'first' is not declared\n"
                                       "    2 | float a = first;");
}

static void messages_use_the_words_of_glsl(void **state) {
    assert_refused("float a = 1.\nfloat b;", 2, "unexpected 'float', expecting ',' or ';'");
    assert_refused("void main() {\n vec3 v = vec2(1.);\n}", 2,
                   "cannot convert from 'vec2' to 'vec3'");
    assert_refused("void main() { mat2 m;\n m * vec3(1.);\n}", 2, "'mat2'");
    assert_refused("void main() {\n length(1., 2.);\n}", 2,
                   "'length' is not a function that takes");
    assert_refused("\n#error it's too d\u00e4rk\n", 2, "#error");
    assert_refused("\n#version 200\n", 2, "no such version");
}

static void a_wrong_call_is_told_what_the_function_takes(void **state) {
    assert_refused("#include <limn/shapes.glsl>\n" MAIN("sdBox(vec2(0.), .3) < 0."), 2,
                   "these arguments; it takes (vec2 p, vec2 half_size)\n");
    assert_refused("bool f( int a,\n  int b[2] ) { return true; }\nbool f() { return true; }\n"
                   "bool g(vec2 v) { return f(v); }\n" MAIN("true"),
                   4, "; it takes (int a, int b[2]) or ()\n");
    assert_refused(MAIN("f(1.)") "bool f(float x) { return true; }", 1,
                   "; it takes (float x), which is defined further down\n");
    assert_refused(MAIN("absent(1.)"), 1, "these arguments\n");
}

static void lines_survive_wrappers_and_directives(void **state) {
    assert_refused("#extension GL_OES_standard_derivatives : enable\n#line 100\n#define A \\\n 1\n"
                   "/*\n*/\n#version 300 es\n" MAIN_IMAGE("iTime > oops"),
                   8, "'oops'");
}

static void the_error_is_that_of_the_version_meant(void **state) {
    assert_refused("float a = 1;\nint b = max(1, 2);\nfloat c = oops;\n" MAIN("true"), 3, "'oops'");
    assert_refused("#version 300 es\nfloat a = 1;\n" MAIN("true"), 2, "cannot convert");
}

static void errors_in_generated_text_point_at_their_cause(void **state) {
    assert_refused("\nvoid mainImage(vec3 o) {}\n", 2,
                   "must be declared as void mainImage(out vec4");
    assert_refused("\nvoid mainImage(out vec4 o, vec2 at) {\n if (true) {\n}\n", 2, "never closed");
    assert_refused("void main() {\n", 1, "'{' is never closed");
    assert_refused(MAIN("true") "float", 2, "ends in the middle");
    assert_refused(MAIN("true") "/* note\n", 2, "comment is never closed");
    assert_refused(MAIN("true") "#ifdef A\n#if 1\n#endif\n", 2, "has no #endif");
}

static void the_linkers_errors_have_a_line_too(void **state) {
    assert_refused("\nbool f();\n" MAIN("f()"), 2, "'f' is declared and called but never defined");
    assert_refused("\nbool f() { return f(); }\n" MAIN("f()"), 2, "'f' is recursive");
}

static void functions_that_limn_lacks_are_named(void **state) {
    static const char *const calls[][2] = {{"textureGather", "(map, uv)"},
                                           {"textureQueryLod", "(map, uv)"},
                                           {"interpolateAtCentroid", "(uv)"},
                                           {"interpolateAtSample", "(uv, 0)"},
                                           {"interpolateAtOffset", "(uv, uv)"}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        char text[256], cause[64];
        snprintf(text, sizeof text,
                 "#version 400\nuniform sampler2D map; in vec2 uv; out vec4 o;\n"
                 "void main() { o.x = %s%s.x; }",
                 calls[i][0], calls[i][1]);
        snprintf(cause, sizeof cause, "%s is not supported", calls[i][0]);
        assert_error(compile_text_error(text), LIMN_ERROR_UNSUPPORTED, "test.frag:3:", cause);
    }
}

static void a_shader_needs_an_entry(void **state) {
    assert_error(compile_text_error(""), LIMN_ERROR_SOURCE, "test.frag: ", "neither main nor");
    assert_error(compile_text_error("float f() { return 1.; }"), LIMN_ERROR_SOURCE,
                 "test.frag: ", "neither main nor");
    limn_shader shader = limn_default_shader(NULL);
    assert_int_equal(compile_error(&shader).status, LIMN_ERROR_ARGUMENT);
    assert_null(limn_compile_shader(NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_error_is_shown_with_its_line),
        cmocka_unit_test(messages_use_the_words_of_glsl),
        cmocka_unit_test(a_wrong_call_is_told_what_the_function_takes),
        cmocka_unit_test(lines_survive_wrappers_and_directives),
        cmocka_unit_test(the_error_is_that_of_the_version_meant),
        cmocka_unit_test(errors_in_generated_text_point_at_their_cause),
        cmocka_unit_test(the_linkers_errors_have_a_line_too),
        cmocka_unit_test(functions_that_limn_lacks_are_named),
        cmocka_unit_test(a_shader_needs_an_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
