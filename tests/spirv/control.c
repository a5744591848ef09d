// Branches, loops, calls and indexing against closed forms.
#include "spirv/claims.h"

#include <stdio.h>

static void the_first_return_wins(void **state) {
    assert_claim(
        "int f() { if (x < 2) return 1; if (x < 9) { if (y < 3) return 2; } else if (y > 5)"
        "return 3; return 4; }",
        "f() == (x < 2 ? 1 : x < 9 && y < 3 ? 2 : x >= 9 && y > 5 ? 3 : 4)");
}

static void only_the_operands_that_run_have_effects(void **state) {
    assert_claim("int calls; bool note() { calls++; return true; }\n"
                 "int f() { bool a = x < 8 && note(), b = y < 4 || note(); a = x == y ? note() : b;"
                 "return calls; }",
                 "f() == int(x < 8) + int(y >= 4) + int(x == y)");
}

static void cases_fall_through_into_and_out_of_default(void **state) {
    assert_claim(
        "int f() { int n = 0; switch (x) { case 0: n += 1; default: n += 2; case 1: case 2:"
        "n += 4; if (y > 3) break; n += 8; break; case 3: return -1; } return n; }",
        "f() == (x == 3 ? -1 : int(x == 0) + 2 * int(x == 0 || x > 3) + 4 + 8 * int(y <= 3))");
}

static void arguments_are_copied_in_and_out(void **state) {
    assert_claim("struct S { vec2 v; int n[2]; };\n"
                 "S g(S s, inout int a, out vec2 b) { s.n[1] = a++; b = s.v.yx; return s; }\n"
                 "bool f() { S s = S(vec2(x, y), int[2](1, 2)); int a = x; vec3 b;\n"
                 "S r = g(s, a, b.zx); return s.n[1] == 2 && r == S(s.v, int[2](1, x)) &&\n"
                 "a == x + 1 && b == vec3(x, 0, y); }",
                 "f()");
}

static void loops_end_by_pixel(void **state) {
    assert_claim(
        "int sum() { int s = 0; for (int i = 0; i < x; i++) s += i; return s; }\n"
        "int root() { for (int i = 0;; i++) if (i * i > x) return i - 1; }\n"
        "int odd() { int n = 0, i = 0; do { if (++i % 2 == 0) continue; n++; } while (i <= x);"
        "return n; }\n"
        "int find() { for (int j = 0; j < 8; j++) for (int i = 0; i < 99; i++) {\n"
        "if (i > x) break; if (i == 5 && j == y) return j; } return -1; }",
        "sum() == x * (x - 1) / 2 && root() == int(sqrt(x + .5)) && odd() == x / 2 + 1 && "
        "find() == (x < 5 ? -1 : y)");
}

// The bounds lie on both sides of the longest loop that is unrolled in spite of its early exits.
static void short_loops_end_by_pixel_too(void **state) {
    for (int bound = 13; bound <= 19; bound++) {
        char text[256];
        snprintf(text, sizeof text,
                 "const int n = %d; int f() { int s = 0; for (int i = 0; i < n; i++) {\n"
                 "if (i == x + y) break; if (i == 9 && y == 7) return -1; s += 2; } return s; }",
                 bound);
        assert_claim(text, "f() == (y == 7 && x > 2 ? -1 : 2 * min(x + y, n))");
    }
}

static void a_short_search_is_pruned(void **state) {
    limn_program *program = compile_text(
        "void main() { gl_FragColor = vec4(0, 0, 0, 1); for (int i = 0; i < 8; i++)\n"
        "if (distance(gl_FragCoord.xy, vec2(60 * i)) < 9.) { gl_FragColor.r = 1.; break; } }");
    limn_engine *engine = limn_engine_create(NULL, NULL);
    limn_frame frame = limn_default_frame(512, 512);
    picture drawn = draw_frame(engine, program, &frame);
    const limn_stats *stats = limn_engine_stats(engine);
    assert_true(stats->filled_samples > stats->samples / 10 * 9);
    picture_free(&drawn);
    limn_engine_destroy(engine);
    limn_program_destroy(program);
}

static void a_change_that_takes_several_steps_to_spread_is_carried(void **state) {
    assert_claim("int f() { int a = 0, b = 0, c = 0, d = 0;\n"
                 "for (int i = 0; i < x; i++) { a = b; b = c; c = d; d = 7; } return a; }",
                 "f() == (x < 4 ? 0 : 7)");
}

static void a_loop_runs_only_where_it_is_reached(void **state) {
    // Each would run for 2^32 steps at the pixels that do not reach it.
    assert_claim(
        "int down(int n) { int steps = 0; while (n != 0) { n--; steps++; } return steps; }\n"
        "int f() { if (x < 5) return 0; return down(x - 5); }\n"
        "int g() { int s = 0; for (int i = y - 1; i >= 0; i--) s += down(i); return s; }",
        "f() == max(x - 5, 0) && g() == y * (y - 1) / 2");
}

static void a_uniform_sets_a_loops_length_from_frame_to_frame(void **state) {
    const char *claim = "f() == n * x && g() == min(n, 20)";
    limn_program *program = compile_claim(
        "uniform int n; int f() { int s = 0; for (int i = 0; i < n; i++) s += x; return s; }\n"
        "int g() { for (int i = 0; i < 20; i++) if (i == n) return i; return 20; }",
        claim);
    limn_values *values = values_of(program);
    static const int lengths[] = {3, 0, 40, 3, 4, 70000, 1};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        set_number(values, "n", lengths[i]);
        assert_holds(program, values, claim);
    }
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void arrays_are_indexed_by_pixel(void **state) {
    assert_claim(
        "const int squares[16] = int[](0,1,4,9,16,25,36,49,64,81,100,121,144,169,196,225);\n"
        "struct S { bool b; float f[4]; };\n"
        "bool f() { S s[2]; s[y & 1].f[x & 3] = 5.; s[y & 1].b = true; mat4 m; m[x & 3][y & 3] = "
        "2.;"
        "return s[1].f[2] == (y % 2 == 1 && x % 4 == 2 ? 5. : 0.) && s[y & 1].f[x & 3] == 5. &&"
        "!s[~y & 1].b && (m * vec4(1))[y & 3] == 2.; }",
        "f() && squares[x] == x * x");
}

static void an_index_out_of_range_is_the_nearest_in_range(void **state) {
    assert_claim(
        "const int table[9] = int[](0, 1, 2, 3, 4, 5, 6, 7, 8);\n"
        "bool f(int i) { int before = 7, a[3] = int[](0, 1, 2), after = 7, at = clamp(i, 0, 2);"
        "bool read = a[i] == at && ivec3(0, 1, 2)[i] == at && table[i] == clamp(i, 0, 8);"
        "a[i] = 9; return read && a[at] == 9 && a[0] + a[1] + a[2] == 12 - at &&"
        "before == 7 && after == 7; }",
        "f(x - 4) && f((x - 8) * 200000000) && f(-1) && f(1000000)");
}

static void discard_is_transparent_and_ends_the_callers_too(void **state) {
    picture drawn = draw_text(cpu_engine(),
                              "#version 300 es\nprecision highp float; out vec4 color;\n"
                              "void cut(float v) { if (v > 4.) discard; }\n"
                              "void main() { color = vec4(1); float v = gl_FragCoord.x;\n"
                              "for (float i = 0.; i < 3. || v > 4.; i++) cut(v);\n"
                              "cut(gl_FragCoord.y + 1.); color.r = 1. - dFdy(gl_FragCoord.y); }",
                              8, 8);
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            assert_int_equal(picture_at(&drawn, x, 7 - y), x < 4 && y < 3 ? 0x00ffffff : 0);
    picture_free(&drawn);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_return_wins),
        cmocka_unit_test(only_the_operands_that_run_have_effects),
        cmocka_unit_test(cases_fall_through_into_and_out_of_default),
        cmocka_unit_test(arguments_are_copied_in_and_out),
        cmocka_unit_test(loops_end_by_pixel),
        cmocka_unit_test(short_loops_end_by_pixel_too),
        cmocka_unit_test(a_short_search_is_pruned),
        cmocka_unit_test(a_change_that_takes_several_steps_to_spread_is_carried),
        cmocka_unit_test(a_loop_runs_only_where_it_is_reached),
        cmocka_unit_test(a_uniform_sets_a_loops_length_from_frame_to_frame),
        cmocka_unit_test(arrays_are_indexed_by_pixel),
        cmocka_unit_test(an_index_out_of_range_is_the_nearest_in_range),
        cmocka_unit_test(discard_is_transparent_and_ends_the_callers_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
