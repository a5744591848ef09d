// Where includes are found, and that each counts once.
#include "glsl_in/green.h"
#include "support/folder.h"

#include <unistd.h>

static void assert_file_green(const char *path) {
    limn_shader shader = limn_default_shader(path);
    assert_shader_green(&shader);
}

static void beside_the_file_then_folders_then_built_in(void **state) {
    write_text("my art/main.frag",
               "#include \"parts/a.glsl\"\n#include <c.glsl>\n#include <lib/color.glsl>\n"
               "#include \"lib/shape.glsl\"\n" MAIN("B + C + AZUR == 7 && PI > 3."));
    write_text("my art/parts/a.glsl", "#include \"b.glsl\" /* one\ntwo */");
    write_text("my art/parts/b.glsl", "const int B = 1;");
    write_text("my art/b.glsl", "wrong");
    write_text("first/b.glsl", "wrong");
    write_text("first/c.glsl", "const int C = 2;");
    write_text("second/c.glsl", "wrong");
    write_text("second/lib/color.glsl", "const int AZUR = 4;");
    limn_shader shader = limn_default_shader("my art/main.frag");
    shader.include_folders = (const char *[]){"first", "second/", NULL};
    assert_shader_green(&shader);

    limn_program *program = compile_shader(&shader);
    assert_string_equal(limn_program_file(program, 0), "my art/main.frag");
    assert_string_equal(limn_program_file(program, 2), "my art/parts/b.glsl");
    assert_string_equal(limn_program_file(program, 4), "second/lib/color.glsl");
    assert_null(limn_program_file(program, 5));
    limn_program_destroy(program);
}

static void a_file_counts_once_under_any_name(void **state) {
    write_text("parts/leaf.glsl", "#pragma once\nfloat leaf() { return .25; } // no line end");
    write_text("parts/branch.glsl",
               "#include \"leaf.glsl\"\nfloat branch() { return 3. * leaf(); }");
    assert_int_equal(symlink("parts/leaf.glsl", "link.glsl"), 0);
    assert_green("#include \"parts/leaf.glsl\"\n#include \"parts\\branch.glsl\"\n"
                 "  #  include \"parts/../link.glsl\"\n" MAIN("leaf() + branch() == 1."));
}

static void conditions_decide_which_include_counts(void **state) {
    write_text("one.glsl", "const int ONE = 1;");
    write_text("outer.glsl", "#ifndef OUTER\n#define OUTER\n#include \"one.glsl\"\n#endif");
    assert_green("#if 0\n#include \"one.glsl\"\n#endif\n#include \"one.glsl\"\n" MAIN("ONE == 1"));
    assert_green("#if 1\n#include \"one.glsl\"\n#endif\n#include \"one.glsl\"\n" MAIN("ONE == 1"));
    assert_green(
        "#if 0\n#include \"one.glsl\"\n#else\n#include \"one.glsl\"\n#endif\n" MAIN("ONE == 1"));
    assert_green(
        "#define OUTER\n#include \"outer.glsl\"\n#include \"one.glsl\"\n" MAIN("ONE == 1"));
}

static void comments_and_false_conditions_include_nothing(void **state) {
    write_bytes("binary.glsl", "a\0\0b", 4);
    assert_green(
        "// #include \"absent\"\n/*\n#include \"absent\"\n*/\n#ifdef NEVER\n"
        "#include \"absent\"\n#include \"binary.glsl\"\n#include nonsense\n#endif\n" MAIN("true"));
}

static void a_cycle_ends(void **state) {
    write_text("ping.frag", "#include \"pong.glsl\"\n" MAIN("PONG"));
    write_text("pong.glsl",
               "#include \"ping.frag\"\n#include \"pong.glsl\"\nconst bool PONG = true;");
    assert_file_green("ping.frag");
}

static void write_chain(int length, const char *format) {
    for (int i = 0; i < length; i++) {
        char path[32], text[256];
        snprintf(path, sizeof path, "%d.glsl", i);
        snprintf(text, sizeof text, format, i, i + 1);
        write_text(path, i + 1 < length ? text : "");
    }
}

static void shared_includes_do_not_multiply(void **state) {
    write_chain(40, "#ifndef G%1$d_\n#define G%1$d_\n#include \"%2$d.glsl\"\n#endif\n"
                    "#include \"%2$d.glsl\"\n");
    assert_green("#include \"0.glsl\"\n" MAIN("true"));
}

static void depth_has_a_limit(void **state) {
    write_chain(64, "// %d\n#include \"%d.glsl\"\n");
    assert_green("#include \"0.glsl\"\n" MAIN("true"));
    write_chain(65, "// %d\n#include \"%d.glsl\"\n");
    assert_error(compile_text_error("#include \"0.glsl\"\n" MAIN("true")), LIMN_ERROR_LIMIT,
                 "63.glsl:2:", "limit of 64");
}

static void errors_name_the_included_file(void **state) {
    write_text("deep/a.glsl", "\n#include \"b.glsl\"\n\n#include \"absent.glsl\"\n");
    write_text("deep/b.glsl", "// fine\n");
    assert_error(compile_text_error("#include \"deep/a.glsl\"\n" MAIN("true")), LIMN_ERROR_FILE,
                 "deep/a.glsl:4:", "'absent.glsl'");
    write_text("deep/a.glsl", "\n#include \"b.glsl\"\n");
    assert_error(compile_text_error("#include \"deep/a.glsl\"\n\n" MAIN("oops")), LIMN_ERROR_SOURCE,
                 "test.frag:3:", "'oops'");
    write_text("deep/b.glsl", "\n\nfloat b = oops;\n");
    assert_error(compile_text_error("#include \"deep/a.glsl\"\n" MAIN_IMAGE("true")),
                 LIMN_ERROR_SOURCE, "deep/b.glsl:3:", "float b = oops;");
}

static void common_files_come_before_the_source(void **state) {
    write_text("common.glsl", "#define TWO 2.\nfloat width() { return iResolution.x; }");
    write_text("image.glsl", "#include \"common.glsl\"\n" MAIN_IMAGE("width() * TWO == 66."));
    limn_shader shader = limn_default_shader("image.glsl");
    shader.common_files = (const char *[]){"common.glsl", NULL};
    assert_shader_green(&shader);
    shader.common_files = (const char *[]){"absent.glsl", NULL};
    assert_error(compile_error(&shader), LIMN_ERROR_FILE, "cannot read absent.glsl",
                 "No such file");
}

#define LIBRARY                                                                        \
    "#include <lib/util.glsl>\n#include <lib/shape.glsl>\n#include <lib/color.glsl>\n" \
    "bool near(float a, float b) { return abs(a - b) < 1e-3; }\nconst vec2 c = vec2(1, 2);\n"

static void the_built_in_shapes_match_their_geometry(void **state) {
    assert_green(LIBRARY MAIN(
        "translate(c, c) == vec2(0) && near(sCircle(c + vec2(3, 4), c, 1.), 4.) && "
        "near(sPoly(c, c, 1., 5), -1.) && near(sPoly(c + vec2(.1, -2), c, 1., 3), 3.) && "
        "near(sPoly(c + vec2(0, 1), c, 1., 3), 0.) && near(sPoly(c + vec2(-2, 1), c, 1., 4), 3.) "
        "&& "
        "near(sRect(c + vec2(4, 6), c, vec2(2, 4)), 5.) && near(sRect(c, c, vec2(2, 4)), -1.) && "
        "near(sLine(vec2(0, 1), vec2(0), vec2(0, 2)), 0.) && near(sLine(vec2(4, 6), c, c), 5.) && "
        "near(sLine(vec2(4, 6), vec2(1, 0), c), 5.) && near(TWO_PI, 2. * acos(-1.))"));
}

static void the_built_in_paint_counts_in_pixels(void **state) {
    assert_green("#version 300 es\n" LIBRARY "const float pixel = 1. / 17.;\n" MAIN(
        "fill(0.) == 1. && near(fill(pixel), .5) && near(fill(2. * pixel), 0.) && "
        "fill(-1., AZUR) == vec3(0, .5, 1) && near(stroke(-.3, .3), .5) && "
        "near(stroke(.3 + 1.5 * pixel, .3), 0.) && stroke(0., .3, RED) == vec3(1, 0, 0)"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beside_the_file_then_folders_then_built_in),
        cmocka_unit_test(a_file_counts_once_under_any_name),
        cmocka_unit_test(conditions_decide_which_include_counts),
        cmocka_unit_test(comments_and_false_conditions_include_nothing),
        cmocka_unit_test(a_cycle_ends),
        cmocka_unit_test(shared_includes_do_not_multiply),
        cmocka_unit_test(depth_has_a_limit),
        cmocka_unit_test(errors_name_the_included_file),
        cmocka_unit_test(common_files_come_before_the_source),
        cmocka_unit_test(the_built_in_shapes_match_their_geometry),
        cmocka_unit_test(the_built_in_paint_counts_in_pixels),
    };
    return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
