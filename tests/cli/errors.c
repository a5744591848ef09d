// Each mistake gets one message and the right exit status, and an existing output survives it.
#include "cli/process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define test_with_files(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static const char good_shader[] =
    "uniform float radius; uniform vec3 ink; uniform sampler2D image;\n"
    "void main() { gl_FragColor = vec4(1.0); }\n";

static int set_up(void **state) {
    if (folder_enter(state)) return -1;
    write_text("good.frag", good_shader);
    write_text("out.png", "old");
    return 0;
}

static int tear_down(void **state) {
    assert_file_holds("out.png", "old");
    assert_file_holds("good.frag", good_shader);
    return folder_leave(state);
}

static void help_and_version_go_to_standard_output(void **state) {
    const char *const *asks[] = {WORDS(LIMN_PROGRAM, "--help"), RENDER("--help"),
                                 RENDER("good.frag", "-h"), WORDS(LIMN_PROGRAM, "help", "render")};
    for (int i = 0; i < 4; i++) {
        bytes help = output_of(asks[i]);
        assert_contains(help.data, "  limn render shapes.frag");
        if (i > 0) assert_contains(help.data, "--first-frame N");
        free(help.data);
    }
    assert_string_equal(run(WORDS(LIMN_PROGRAM, "--version"))->output.data,
                        "limn " LIMN_VERSION "\n");
    assert_int_equal(run(WORDS(LIMN_PROGRAM))->status, 2);
}

static void a_malformed_command_line_is_bad_usage(void **state) {
    expect_error(2, "unknown command 'draw'", WORDS(LIMN_PROGRAM, "draw", "good.frag"));
    expect_error(2, "limn render good.frag", WORDS(LIMN_PROGRAM, "good.frag"));
    expect_error(2, "no input", RENDER("-o", "out.png"));
    expect_error(2, "'good.frag' and 'out.png'", RENDER("good.frag", "out.png"));
    expect_error(2, "unknown option '--colour'", RENDER("good.frag", "--colour=red"));
    expect_error(2, "unknown option '-x'", RENDER("good.frag", "-x"));
    expect_error(2, "did you mean --duration?", RENDER("good.frag", "--dur", "5"));
    expect_error(2, "did you mean --size?", RENDER("good.frag", "-size", "5x5"));
    expect_error(2, "-o needs a value", RENDER("good.frag", "-o"));
    expect_error(2, "--size needs a value", RENDER("good.frag", "--size="));
    expect_error(2, "--stats takes no value", RENDER("good.frag", "--stats=yes"));
}

static void a_bad_value_is_named(void **state) {
    static const char *const cases[][3] = {
        {"--size", "800", "--size 800: expected WIDTHxHEIGHT"},
        {"--size", "0x10", "--size 0x10"},
        {"--size", "10x10x10", "--size"},
        {"--size", "1.5x2", "--size"},
        {"--size", "1000001x1", "1000000"},
        {"--time", "nan", "--time nan"},
        {"--time", "1,5", "--time 1,5"},
        {"--frames", "0", "--frames 0"},
        {"--frames", "99999999999", "--frames"},
        {"--frames", "2", "out-%04d.png"},
        {"--first-frame", "-1", "--first-frame -1"},
        {"--fps", "0", "--fps 0"},
        {"--fps", "30/0", "--fps 30/0"},
        {"--samples", "17", "from 1 to 16"},
        {"--threads", "many", "--threads many"},
        {"--region", "0,0,10", "X,Y,WIDTH,HEIGHT"},
        {"--region", "0,0,0,0", "X,Y,WIDTH,HEIGHT"},
        {"--region", "700,0,101,10", "outside the picture"},
        {"--device", "vulkan", "cpu or gl"},
        {"--instruction-set", "mmx", "mmx"},
        {"--max-steps", "0", "--max-steps 0"},
        {"--set", "radius", "NAME=VALUE"},
        {"--set", "radius=big", "'big' is not a number"},
        {"--set", "ink=1,2", "takes 3 numbers, not 2"},
        {"--set", "ink=#12345", "not a colour"},
        {"--set", "raduis=1", "no uniform 'raduis'"},
        {"--set", "image=a.png,smooth", "'smooth' is not a filter"},
        {"-o", "out.tif", ".png, .jpg"},
        {"-o", "out.svg", "'limn trace'"},
        {"-o", "%d-%d.png", "more than one"},
        {"-o", ".", "is a folder"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_error(2, cases[i][2], RENDER("good.frag", "-oout.png", cases[i][0], cases[i][1]));
}

static void an_unknown_uniform_lists_the_known_ones(void **state) {
    const outcome *got =
        expect_error(2, "'size'", RENDER("good.frag", "-oout.png", "--set=size=1"));
    assert_contains(got->errors.data, "radius");
    assert_contains(got->errors.data, "ink");
}

static void a_missing_file_is_named(void **state) {
    expect_error(1, "gone.frag", RENDER("gone.frag", "-o", "out.png"));
    expect_error(1, "gone.glsl", RENDER("good.frag", "--common", "gone.glsl", "-o", "out.png"));
    expect_error(1, "gone.png", RENDER("good.frag", "--set", "image=gone.png", "-o", "out.png"));
    write_text("lacks.frag", "\n#include \"gone.glsl\"\nvoid main() {}\n");
    expect_error(1, "lacks.frag:2: error: ", RENDER("lacks.frag", "-o", "out.png"));
}

static void a_syntax_error_shows_its_own_file_and_line(void **state) {
    write_text("bad.frag", "void main() {\n    gl_FragColor = vec4(1.0) +;\n}\n");
    const outcome *got = expect_error(1, "vec4(1.0) +;", RENDER("bad.frag", "-o", "out.png"));
    assert_ptr_equal(strstr(got->errors.data, "bad.frag:2: error: "), got->errors.data);

    assert_int_equal(mkdir("parts", 0777), 0);
    write_text("nested.frag", "#include \"parts/outer.glsl\"\nvoid main() {}\n");
    write_text("parts/outer.glsl", "\n#include \"inner.glsl\"\n");
    write_text("parts/inner.glsl", "\n\nfloat half_of(float x) { return x / ; }\n");
    expect_error(1, "parts/inner.glsl:3: error: ", RENDER("nested.frag", "-o", "out.png"));
}

static void an_endless_loop_names_the_option_that_raises_the_limit(void **state) {
    write_text("loop.frag", "void main() {\n    float x = gl_FragCoord.x;\n"
                            "    while (x < LAST) x += STEP;\n    gl_FragColor = vec4(x);\n}\n");
    const outcome *got = expect_error(
        1, "loop.frag:3: error: ", RENDER("loop.frag", "-DLAST=1e4", "-DSTEP=0.0", "-oout.png"));
    assert_contains(got->errors.data, "--max-steps");
    expect_error(1, "--max-steps",
                 RENDER("loop.frag", "-DLAST=1e3", "-DSTEP=1.0", "--max-steps=100", "-oout.png"));
    succeed(
        RENDER("loop.frag", "-DLAST=1e6", "-DSTEP=1.0", "--max-steps=1e8", "--size=1x1", "-o-"));
}

static void an_unwritable_output_is_named(void **state) {
    expect_error(1, "cannot write 'gone/out.png'", RENDER("good.frag", "-o", "gone/out.png"));
    expect_error(1, "'gone/0000.png'", RENDER("good.frag", "-o", "gone/%04d.png"));
    // The limit on file size stands in for a disk that fills part of the way through.
    expect_error(1, "cannot write 'out.png'",
                 WORDS("prlimit", "--fsize=500", LIMN_PROGRAM, "render", "good.frag", "-oout.png"));
}

static void an_input_is_never_overwritten(void **state) {
    expect_error(2, "one of the inputs", RENDER("good.frag", "--format=png", "-o", "good.frag"));
    assert_file_holds("good.frag", good_shader);

    assert_int_equal(symlink("good.frag", "link.png"), 0);
    write_text("includes.frag", "#include \"good.frag\"\n");
    expect_error(2, "one of the inputs", RENDER("includes.frag", "-o", "link.png"));

    succeed(RENDER("good.frag", "--size=2x2", "-o", "0.png"));
    expect_error(2, "one of the inputs",
                 RENDER("good.frag", "--set=image=0.png", "-o", "./%d.png"));
    free(read_png("0.png", 2, 2).data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_files(help_and_version_go_to_standard_output),
        test_with_files(a_malformed_command_line_is_bad_usage),
        test_with_files(a_bad_value_is_named),
        test_with_files(an_unknown_uniform_lists_the_known_ones),
        test_with_files(a_missing_file_is_named),
        test_with_files(a_syntax_error_shows_its_own_file_and_line),
        test_with_files(an_endless_loop_names_the_option_that_raises_the_limit),
        test_with_files(an_unwritable_output_is_named),
        test_with_files(an_input_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
