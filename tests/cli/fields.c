// Fields on the command line: -e, --field, --view and --style.
#include "cli/process.h"

#include <stdlib.h>
#include <sys/stat.h>

static const char picture[] = "float wall(vec2 p) { return p.x; }\n"
                              "void main() {\n"
                              "    float d = gl_FragCoord.x - 1.0;\n"
                              "    d = -d;\n"
                              "    gl_FragColor = vec4(d);\n"
                              "}\n";

// Expects a white pixel for each '#' and a black one for each '.'.
static void assert_mask(const char *mask, const char *const *words) {
    bytes pixels = output_of(words);
    size_t count = 0;
    for (; mask[count]; count++)
        assert_memory_equal(pixels.data + 4 * count,
                            mask[count] == '#' ? "\xff\xff\xff\xff" : "\0\0\0\xff", 4);
    assert_int_equal(pixels.count, 4 * count);
    free(pixels.data);
}

#define MASK(...) RENDER("--style=mask", "--size=4x1", "-o-", __VA_ARGS__)

static void an_expression_needs_no_file(void **state) {
    assert_mask(".##.", MASK("-e", "sdCircle(p, 1.5)"));
    assert_mask("..##", MASK("-e", "-p.x"));
    succeed(RENDER("-e", "opSubtract(sdCircle(p, .7), sdBox(p, vec2(.3)))"));
    free(read_png("expression.png", 800, 800).data);
}

static void a_field_is_a_function_or_a_variable(void **state) {
    write_text("in.frag", picture);
    assert_mask("##..", MASK("in.frag", "--field", "wall"));
    assert_mask(".###", MASK("in.frag", "--field", "d"));
    assert_mask("#...", MASK("in.frag", "--field", "d@3"));
}

// The second loop stays a loop, since pixels leave it at different steps.
static void a_line_may_be_in_an_include_and_have_several_turns(void **state) {
    mkdir("lib", 0777);
    write_text("lib/ramp.glsl", "float ramp(float edge) {\n"
                                "    float d = gl_FragCoord.x - edge; return d;\n"
                                "}\n");
    write_text("in.frag", "#include \"lib/ramp.glsl\"\n"
                          "void main() {\n"
                          "    for (int i = 1; i < 3; i++) ramp(float(i));\n"
                          "    float e = 9.0;\n"
                          "    for (float i = 0.0; i < 99.0 * gl_FragCoord.x; i++) e = ramp(i);\n"
                          "}\n");
    assert_mask("#...", MASK("in.frag", "--field", "d@lib/ramp.glsl:2#1"));
    assert_mask("##..", MASK("in.frag", "--field", "d@ramp.glsl:2#2"));
    assert_mask("###.", MASK("in.frag", "--field", "d@ramp.glsl:2#6"));
    assert_mask("###.", MASK("in.frag", "--field", "e@5#4"));
    assert_mask("..##", MASK("in.frag", "--field", "e@5#200"));
    assert_mask("####", MASK("in.frag", "--field", "d@ramp.glsl:2"));
    expect_error(2, "includes no file 'amp.glsl'", RENDER("in.frag", "--field", "d@amp.glsl:2"));
    expect_error(2, "line 1 of ramp.glsl assigns no", RENDER("in.frag", "--field=d@ramp.glsl:1"));
    expect_error(2, "NAME@LINE#TURN", RENDER("in.frag", "--field", "e@5#0"));

    // The probe counts the turns that it folds away.
    bytes json =
        output_of(WORDS(LIMN_PROGRAM, "probe", "in.frag", "--size=4x1", "--at=0,0", "--json"));
    assert_contains(json.data, "\"d@lib/ramp.glsl:2#51\"");
    assert_contains(json.data, "\"d@lib/ramp.glsl:2\"");
    assert_contains(json.data, "\"e@5#49\"");
    free(json.data);
}

static void a_view_is_given_or_fitted(void **state) {
    assert_mask("###.", MASK("-e", "p.x - 13.0", "--view", "10,0,14,1"));
    assert_mask("####", MASK("-e", "sdBox(p - 50.0, vec2(16, 2))", "--view", "fit"));
    assert_mask(".##.", MASK("-e", "sdBox(p - 50.0, vec2(4, 2))", "--view", "fit"));
}

static void cost_is_black_where_pruning_leaves_nothing(void **state) {
    write_text("in.frag", "void main() {\n"
                          "    vec2 p = gl_FragCoord.xy;\n"
                          "    gl_FragColor = vec4(p.x < 256.0 ? 1.0 : fract(sin(p.x * p.y)));\n"
                          "}\n");
    bytes row = output_of(RENDER("in.frag", "--style=cost", "--size=512x1", "-o-"));
    assert_memory_equal(row.data, "\0\0\0\xff", 4);
    assert_memory_not_equal(row.data + 4 * 511, "\0\0\0\xff", 4);
    free(row.data);

    // The middle of the disc would be white, and its edge is at column 64.
    row = output_of(RENDER("-e", "sdCircle(p, .75)", "--style=cost", "--size=512x512",
                           "--region=0,256,512,1", "-o-"));
    assert_memory_equal(row.data + 4 * 256, "\0\0\0\xff", 4);
    assert_memory_not_equal(row.data + 4 * 64, "\0\0\0\xff", 4);
    free(row.data);
}

static void each_misuse_names_its_cause(void **state) {
    write_text("in.frag", picture);
    expect_error(2, "the fields are wall, d", RENDER("in.frag", "--field", "distance"));
    expect_error(2, "--field", RENDER("in.frag", "--style", "bands"));
    expect_error(2, "picture's pixels", RENDER("in.frag", "--field", "d", "--view", "fit"));
    expect_error(2, "quote the whole expression", RENDER("-e", "p.x", "+", "1.0"));
    expect_error(2, "expected fill, bands", RENDER("-e", "p.x", "--style", "band"));
    expect_error(2, "--device gl", RENDER("in.frag", "--style", "cost", "--device", "gl"));
    expect_error(2, "lower left", RENDER("-e", "p.x", "--view", "1,1,0,0"));
    expect_error(1, "--view X0,Y0,X1,Y1", RENDER("-e", "p.x", "--view", "fit"));
    expect_error(2, "neither NAME nor NAME@LINE", RENDER("in.frag", "--field", "d:3"));
    expect_error(1, "decimal point", RENDER("-e", "length(p) - 0,5"));
    expect_error(1, "ends the expression early", RENDER("-e", "length(p); - 0.5"));
    expect_error(1, "one float", RENDER("-e", "length(p) < 0.5"));
    expect_error(1, "p.x and p.y", RENDER("-e", "x + y"));
    expect_error(1, "not a power", RENDER("-e", "p.x^2 + p.y^2 - 1"));
    expect_error(1, "empty", RENDER("-e", "1.0", "--view", "fit"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_expression_needs_no_file),
        test_in_folder(a_field_is_a_function_or_a_variable),
        test_in_folder(a_line_may_be_in_an_include_and_have_several_turns),
        test_in_folder(a_view_is_given_or_fitted),
        test_in_folder(cost_is_black_where_pruning_leaves_nothing),
        test_in_folder(each_misuse_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
