// What is refused, and shaders that are large or never end.
#include "spirv/claims.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_refused(const char *text, limn_status status, int line, const char *cause) {
    limn_error error = compile_text_error(text);
    assert_contains(error.message, cause);
    assert_contains(error.message, "test.frag:");
    assert_int_equal(error.status, status);
    if (line) assert_int_equal(error.line, line);
}

static void unsupported_features_are_named_with_their_line(void **state) {
    static const char *const cases[][3] = {
        {"uniform samplerCube s;", "texture(s, vec3(1))", "cube map"},
        {"uniform sampler3D s;", "texture(s, vec3(1))", "sampler3D"},
        {"uniform usampler2D s;", "vec4(texture(s, vec2(1)))", "usampler2D"},
        {"uniform sampler2D s;", "textureGather(s, vec2(1))", "textureGather"},
        {"", "vec4(double(gl_FragCoord.x) / 3.lf)", "double precision"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, "#version 400\n%s out vec4 c;\nvoid main() {\nc = %s;\n}",
                 cases[i][0], cases[i][1]);
        assert_refused(text, LIMN_ERROR_UNSUPPORTED, 4, cases[i][2]);
    }
    assert_refused("#version 330\nout ivec4 c;\nvoid main() {\nc = ivec4(1); }",
                   LIMN_ERROR_UNSUPPORTED, 4, "integer output");
}

static void what_is_declared_but_unused_is_harmless(void **state) {
    assert_claim("uniform samplerCube sky; uniform double exact; float vast[1 << 30];", "x < 16");
}

static void a_huge_array_is_refused(void **state) {
    assert_refused("void main() { float vast[1 << 30];\nvast[1] = 1.; gl_FragColor.r = vast[1]; }",
                   LIMN_ERROR_LIMIT, 2, "'vast'");
}

// Joins `count` copies of a format, in which %1$d is the copy's number and %2$d the next one's.
static char *repeated(const char *head, const char *format, int count, const char *tail) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    assert_non_null(out);
    fputs(head, out);
    for (int i = 0; i < count; i++) fprintf(out, format, i, i + 1);
    fputs(tail, out);
    assert_int_equal(fclose(out), 0);
    return text;
}

// `count` copies of `part`, between `head` and `tail`, are past the limit that `cause` names.
typedef struct excess {
    const char *head, *part;
    int count;
    const char *tail, *cause;
} excess;

static void assert_each_refused(const excess *cases, size_t count) {
    for (const excess *c = cases; c < cases + count; c++) {
        char *text = repeated(c->head, c->part, c->count, c->tail);
        assert_refused(text, LIMN_ERROR_LIMIT, 0, c->cause);
        free(text);
    }
}

#define BODY "void main() { float x = gl_FragCoord.x; "

static void text_that_would_crash_or_stall_glslang_is_refused(void **state) {
    static const excess cases[] = {
        {BODY "x", " + x", 4000, "; }", "4000 operations"},
        {BODY, "(", 100000, "", "4000 operations"},
        {BODY "x", ", x", 4000, "; }", "4000 operations"},
        {BODY "x = (x", ", x", 4000, "); }", "4000 operations"},
        {"#if ", "- ", 4000, "1\n#endif", "4000 tokens"},
        {BODY, "if (x > 1.) x++;", 10001, "}", "10000 branches"},
        {"void f0() {}", "void f%2$d() { f%1$d(); }", 5001, "", "5000 pairs"},
        {BODY, "1;", 200001, "}", "200000 numbers"},
        {"const int t[] = int[](", "1, ", 65000, "1);", "65000 items"},
        {"struct S {", "int m%1$d;", 10001, "};", "10000 members"},
        {"struct S0 { int a; };", "struct S%2$d { S%1$d a; };", 64, "", "limit of 64"},
        {"struct S0 { int a; };", "struct S%2$d { S%1$d a, b; };", 40, "S40 s;", "'S19'"},
        {"const int N = 1000; " BODY "float a[N * N][N], b[N * N][N]; a == b; }", "", 0, "", "'a'"},
    };
    assert_each_refused(cases, sizeof cases / sizeof *cases);
    char *text = repeated("", "// 8 b.\n", 1 << 19, BODY "}");
    limn_error error = compile_text_error(text);
    assert_int_equal(error.status, LIMN_ERROR_LIMIT);
    assert_contains(error.message, "4 MiB");
    free(text);
}

static void macros_that_double_are_refused_in_any_disguise(void **state) {
    const char *doubling = "#define M%2$d M%1$d M%1$d\n", *cause = "macros expand past";
    // A long name reaches the limit in fewer steps.
    char *head = repeated("#define M0 ", "x", 500, "\n#if 1\n");
    const excess cases[] = {
        {head, doubling, 40, "#endif\nM40", cause},
        {head, doubling, 40, "#else\n#define M40 0\n#endif\nM40", cause},
        {head, doubling, 40, "#endif\n#define JOIN(a, b) a##b\nJOIN(M, 40)", cause},
        {head, "#define F%2$d(f, x) f(F%1$d(f, x))\n", 16,
         "#endif\n#define F0(f, x) x\n#define D(x) x x\n#define ALIAS D\nF16(ALIAS, M0)", cause},
        {"", "#define M%2$d M%1$d\n", 257, "M257", "limit of 256"},
    };
    assert_each_refused(cases, sizeof cases / sizeof *cases);
    free(head);
}

static void text_that_only_looks_past_a_limit_compiles(void **state) {
    char *calls = repeated("#define abs(v) abs(float(v))\nfloat f() { return ", "abs(", 40, "x");
    char *texts[] = {
        repeated(calls, ")", 40, "; }"),
        repeated("int f() { return x", " + 0", 3990, "; }"),
        repeated("int f() { int ", "v%1$d = x, ", 4001, "last = x; return last; }"),
        repeated("const int t[] = int[](", "0, ", 4001, "1); int f() { return x + t[x]; }"),
        repeated("const int N = 2; int g() { const int N = 1000000; return N; }", "", 0,
                 "int f() { int a[N]; a[1] = x; return a[1]; }"),
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_claim(texts[i], "int(f()) == x");
        free(texts[i]);
    }
    free(calls);
}

static void calls_that_multiply_or_nest_too_far_are_refused(void **state) {
    const char *first = "float f0(float v) { return v; }\n";
    char *text = repeated(first, "float f%2$d(float v) { return f%1$d(v) + f%1$d(v); }\n", 40,
                          "void main() { gl_FragColor = vec4(f40(gl_FragCoord.x)); }");
    assert_refused(text, LIMN_ERROR_LIMIT, 0, "instructions");
    free(text);
    text = repeated(first, "float f%2$d(float v) { return f%1$d(v); }\n", 300,
                    "void main() { gl_FragColor = vec4(f300(gl_FragCoord.x)); }");
    assert_refused(text, LIMN_ERROR_LIMIT, 0, "nested");
    free(text);
}

static void thousands_of_locals_and_returns_are_lowered(void **state) {
    char *text =
        repeated("int f(int n) { int v0 = 0;\n",
                 "int v%2$d = v%1$d + 1; if (v%2$d > n) return v%1$d;\n", 2000, "return -1; }");
    assert_claim(text, "f(x * 130) == x * 130");
    free(text);
}

static void loops_nest_deeply(void **state) {
    char *text = repeated("int f() { int n = 0;\n",
                          "for (int i%1$d = 0; i%1$d < (x == %1$d ? 2 : 1); i%1$d++)\n", 24,
                          "n++; return n; }");
    assert_claim(text, "f() == 2");
    free(text);
}

static void a_loop_too_long_to_unroll_still_runs(void **state) {
    assert_claim("int f() { int s = 0; for (int i = 0; i < 100000; i++) s += x; return s; }",
                 "f() == 100000 * x");
}

static void an_endless_loop_is_stopped_at_its_line(void **state) {
    static const char *const loops[] = {
        "for (;;) {}",
        "while (true) v += 1.;",
        "for (int i = 0; i >= 0; i *= 2) v = sin(v);",
        "while (v > 3.) v = v * .5 + 2.;",
        "while (gl_FragCoord.x > 3.) {}",
        "for (int i = 0; i < 9; i += 0) for (int j = 0; j < 9; j += 0) v += 1.;",
    };
    limn_engine_options options = limn_default_engine_options();
    options.max_steps = 1000;
    limn_engine *engine = limn_engine_create(&options, NULL);
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        char text[256];
        snprintf(
            text, sizeof text,
            "#version 120\nvoid main() { float v = gl_FragCoord.x;\n%s\ngl_FragColor = vec4(v); }",
            loops[i]);
        limn_program *program = compile_text(text);
        limn_frame frame = limn_default_frame(8, 1);
        uint8_t pixels[8 * 4];
        limn_error error;
        if (limn_engine_render(engine, program, &frame, pixels, sizeof pixels, &error))
            fail_msg("this was drawn: %s", loops[i]);
        assert_int_equal(error.status, LIMN_ERROR_STEPS);
        assert_int_equal(error.line, 3);
        limn_program_destroy(program);
    }
    limn_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unsupported_features_are_named_with_their_line),
        cmocka_unit_test(what_is_declared_but_unused_is_harmless),
        cmocka_unit_test(a_huge_array_is_refused),
        cmocka_unit_test(text_that_would_crash_or_stall_glslang_is_refused),
        cmocka_unit_test(macros_that_double_are_refused_in_any_disguise),
        cmocka_unit_test(text_that_only_looks_past_a_limit_compiles),
        cmocka_unit_test(calls_that_multiply_or_nest_too_far_are_refused),
        cmocka_unit_test(thousands_of_locals_and_returns_are_lowered),
        cmocka_unit_test(loops_nest_deeply),
        cmocka_unit_test(a_loop_too_long_to_unroll_still_runs),
        cmocka_unit_test(an_endless_loop_is_stopped_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
