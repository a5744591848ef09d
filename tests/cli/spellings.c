// Lengths, sizes, truth values and numbers, in the spellings that people type or paste.
#include "cli/process.h"

#include <stdlib.h>

#define EACH_ITEM(item, array) \
    for (__typeof__(*(array)) *item = (array); item < (&(array))[1]; item++)
#define SQUARE(...) WORDS(LIMN_PROGRAM, "trace", "-e", "sdBox(p, vec2(.5))", "--json", __VA_ARGS__)
#define PROBE(...) WORDS(LIMN_PROGRAM, "probe", "a.frag", __VA_ARGS__)

static double number_after(const char *text, const char *key) {
    assert_contains(text, key);
    return strtod(strstr(text, key) + strlen(key), NULL);
}

static void expect_square(double side, const char *unit, const char *const *words) {
    bytes json = output_of(words);
    assert_float_equal(number_after(json.data, "\"length\":") / 4, side, 2e-4 * side);
    assert_float_equal(number_after(json.data, "\"tolerance\":") / side, 1e-4, 2e-5);
    assert_contains(json.data, unit);
    free(json.data);
}

static void a_length_becomes_millimetres_or_inches(void **state) {
    static const struct {
        const char *text, *unit;
        double side;
    } cases[] = {{"8cm", "\"mm\"", 80},    {"8 CM", "\"mm\"", 80},   {".08m", "\"mm\"", 80},
                 {"500µm", "\"mm\"", 0.5}, {"500um", "\"mm\"", 0.5}, {"2 Metres", "\"mm\"", 2000},
                 {"8.f mm", "\"mm\"", 8},  {"3\"", "\"in\"", 3},     {"3 inches", "\"in\"", 3},
                 {"2ft", "\"in\"", 24},    {"36pt", "\"in\"", 0.5},  {"3/8in", "\"in\"", 0.375},
                 {"1 1/2″", "\"in\"", 1.5}};
    EACH_ITEM (c, cases) expect_square(c->side, c->unit, SQUARE("--width", c->text));
    expect_square(10, "\"mm\"", SQUARE("--unit=cm"));
    expect_square(8, "\"mm\"", SQUARE("--unit=cm", "--offset=−1mm", "--tolerance=.8um"));
    expect_square(80, "\"mm\"", SQUARE("--unit=cm", "--width=8"));
    expect_square(12, "\"in\"", SQUARE("--unit=feet"));
}

static void write_shader(void) {
    write_text("a.frag",
               "#version 330\n"
               "uniform float r = 0., w[3], iTime; uniform bool on = false;\n"
               "uniform vec3 v; uniform uint n; uniform ivec2 i; uniform mat2x3 m; uniform vec2 "
               "iResolution;\n"
               "out vec4 color; void main() { float a = r, b[3] = w, t = iTime; bool c = on;\n"
               "    vec3 d = v; uint e = n; ivec2 g = i; mat2x3 h = m; vec2 s = iResolution; }\n");
}

static void other_spellings_mean_the_same_as_the_plain_one(void **state) {
    static const char *const cases[][2] = {
        {"--size=192×108", "s = vec2(192.0, 108.0)"},
        {"--size=192 X 108 px", "s = vec2(192.0, 108.0)"},
        {"--size=192*108", "s = vec2(192.0, 108.0)"},
        {"--size=vec2(192., 108.)", "s = vec2(192.0, 108.0)"},
        {"--at=ivec2(3, 4)", "pixel 3,4"},
        {"--time=1.5f", "t = 1.5"},
        {"--time=250ms", "t = 0.25"},
        {"--time=2 min", "t = 120.0"},
        {"--set=r=.5f", "a = 0.5"},
        {"--set=r=−2.5E-1LF;", "a = -0.25"},
        {"--set=n=0x1Fu", "e = 31"},
        {"--set=on=True", "c = true"},
        {"--set=on=YES", "c = true"},
        {"--set=on=Off", "c = false"},
        {"--set=v=vec3(.5F)", "d = vec3(0.5, 0.5, 0.5)"},
        {"--set=v=vec3(vec2(1, 2), 3.)", "d = vec3(1.0, 2.0, 3.0)"},
        {"--set=v=[1, 2, 3]", "d = vec3(1.0, 2.0, 3.0)"},
        {"--set=i=ivec2(2.7, -3)", "g = ivec2(2, -3)"},
        {"--set=w=float[3](1., 2., 3.)", "(1.0, 2.0, 3.0)"},
        {"--set=m=mat2x3(2.)", "2.0, 0.0, 0.0"},
        {"--set=m=mat2x3(2.)", "0.0, 2.0, 0.0)"},
    };
    write_shader();
    EACH_ITEM (c, cases) {
        const outcome *got = run(PROBE((*c)[0]));
        if (got->status) fail_msg("%s", got->errors.data);
        assert_contains(got->output.data, (*c)[1]);
    }
}

static void a_keyword_is_read_in_either_case(void **state) {
    assert_same(output_of(RENDER("-esdHeart(p)", "--size=9x9", "-o-", "--style=Bands", "--view=FIT",
                                 "--device=CPU", "--depth=16-bit")),
                output_of(RENDER("-esdHeart(p)", "--size=9x9", "-o-", "--style=bands", "--view=fit",
                                 "--depth=16")));
    expect_error(2, "expected fit, page, or", RENDER("-esdHeart(p)", "--view=all"));
}

static void what_is_ambiguous_or_malformed_names_the_cause(void **state) {
    static const char comma[] = "a comma could mark decimals or thousands";
    write_shader();
    expect_error(2, comma, SQUARE("--width=8,5cm"));
    expect_error(2, comma, PROBE("--size=1,920x1,080"));
    expect_error(2, comma, PROBE("--time=1,5"));
    expect_error(2, comma, PROBE("--set=r=0,5"));
    expect_error(2, "write mm or thou", SQUARE("--width=8mil"));
    expect_error(2, "a pixel has no fixed length", SQUARE("--width=800px"));
    expect_error(2, "'furlongs' is not a unit", SQUARE("--width=8furlongs"));
    expect_error(2, "takes no arithmetic", PROBE("--set=r=1/3"));
    expect_error(2, "'nothing' is not a number", PROBE("--set=on=nothing"));
    expect_error(2, "a ')' is missing", PROBE("--set=v=vec3(1,2,3"));
    expect_error(2, "at most 8 deep", PROBE("--set=r=(((((((((1)))))))))"));
    expect_error(2, "--time --1", PROBE("--time=--1"));
    assert_contains(run(SQUARE("--width=8cm", "--offset=.1"))->errors.data,
                    "--offset 0.1 has no unit, so it is in the output's mm and not in cm");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_length_becomes_millimetres_or_inches),
        test_in_folder(other_spellings_mean_the_same_as_the_plain_one),
        test_in_folder(a_keyword_is_read_in_either_case),
        test_in_folder(what_is_ambiguous_or_malformed_names_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
