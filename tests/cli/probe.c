// limn probe: its lines, its folds and its JSON.
#include "cli/process.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define PROBE(...) WORDS(LIMN_PROGRAM, "probe", "--size=8x8", __VA_ARGS__)

static void assert_prints(const char *const *words, const char *expected) {
    bytes output = output_of(words);
    assert_string_equal(output.data, expected);
    free(output.data);
}

static void each_kind_of_assignment_has_its_name_and_type(void **state) {
    write_text("h.glsl", "struct L { vec3 c; int n[2]; };\n"
                         "void f(float x, inout int k, out L l) {\n"
                         "    l.n[k++] = 7;\n"
                         "    if (x > 1.) return;\n"
                         "    k = 0; }\n");
    write_text("a", "#version 300 es\n#include \"h.glsl\"\n#include <limn/shapes.glsl>\n"
                    "out vec4 o; void main() {\n"
                    "    vec2 p = gl_FragCoord.xy; L ls[2]; int k = int(p.x);\n"
                    "    ls[k].c.zx = p; ls[0].c.y = p.y;\n"
                    "    f(p.y, k, ls[0]);\n"
                    "    mat2 m = mat2(2); m[1] = p;\n"
                    "    uint u = ~0u; bool param = u > 1u;\n"
                    "    float d = p.x < 2. ? sdCircle(vec2(3, 4), .1) : 0.;\n"
                    "    if (d < 1.) d = 9.;\n"
                    "    o = vec4(d, .5, -1. / floor(p.x - 1.), 1); }\n");
    assert_prints(PROBE("a", "--at=1,2"),
                  "pixel 1,2\n"
                  "a:5       main  p = vec2(1.5, 5.5)\n"
                  "a:5       main  k = 1\n"
                  "a:6       main  ls[1].c.zx = vec2(1.5, 5.5)\n"
                  "a:6       main  ls[0].c.y = 5.5\n"
                  "a:7       main  f(x: 5.5, k: 1, out l)\n"
                  "h.glsl:3  f       k = 2\n"
                  "h.glsl:3  f       l.n[1] = 7\n"
                  "h.glsl:4  f       return\n"
                  "a:7       main  k = 2\n"
                  "a:7       main  ls[0] = L(c: vec3(0.0, 0.0, 0.0), n: int[2](0, 7))\n"
                  "a:8       main  m = mat2(vec2(2.0, 0.0), vec2(0.0, 2.0))\n"
                  "a:8       main  m[1] = vec2(1.5, 5.5)\n"
                  "a:9       main  u = 4294967295u\n"
                  "a:9       main  param = true\n"
                  "a:10      main  sdCircle(p: vec2(3.0, 4.0), radius: 0.1) -> 4.9\n"
                  "a:10      main  d = 4.9\n"
                  "a:12      main  o = vec4(4.9, 0.5, -Infinity, 1.0)\n"
                  "colour vec4(4.9, 0.5, -Infinity, 1.0), drawn as #ff8000ff\n");
}

static const char counter[] = "void main() { float s = 0., n = 0.;\n"
                              "    while (n < gl_FragCoord.x * LENGTH) {\n"
                              "        s += sqrt(abs(n++ - 50.) - BELOW); }\n"
                              "    gl_FragColor = vec4(s); }\n";

static void a_long_loop_is_folded_around_its_nan(void **state) {
    write_text("a", counter);
    assert_prints(PROBE("a", "-DLENGTH=20.", "-DBELOW=.5", "--name=n", "--nan", "--at=7,0"),
                  "40 pixels are NaN\n"
                  "pixel 7,0\n"
                  "a:1  main  n = 0.0\n"
                  "a:2  main  loop of 150 steps\n"
                  "a:2  main    step 1\na:3  main      n = 1.0\n"
                  "a:2  main    step 2\na:3  main      n = 2.0\n"
                  "a:2  main    step 3\na:3  main      n = 3.0\n"
                  "a:2  main    ... 47 steps, which --all shows\n"
                  "a:2  main    step 51\na:3  main      n = 51.0\n"
                  "a:3  main      !! 'sqrt' makes the NaN\n"
                  "a:2  main    ... 97 steps, which --all shows\n"
                  "a:2  main    step 149\na:3  main      n = 149.0\n"
                  "a:2  main    step 150\na:3  main      n = 150.0\n"
                  "colour vec4(NaN, NaN, NaN, NaN), drawn as #00000000\n"
                  "the NaN is born at a:3, in main, from 'sqrt'\n");
    assert_prints(PROBE("a", "-DLENGTH=20.", "-DBELOW=0.", "--nan"), "no pixel is NaN\n");
    bytes all = output_of(PROBE("a", "-DLENGTH=20.", "-DBELOW=0.", "--all"));
    assert_contains(all.data, "step 40\n");
    free(all.data);
}

static void an_endless_loop_is_shown_as_far_as_it_went(void **state) {
    write_text("a", counter);
    const outcome *ended = run(PROBE("a", "-DLENGTH=1e30", "-DBELOW=0.", "--max-steps=1000"));
    assert_int_equal(ended->status, 1);
    assert_contains(ended->output.data, "n = 1000.0\n");
    assert_null(strstr(ended->output.data, "colour"));
    assert_contains(ended->errors.data,
                    "a:2: error: this loop did not end within the limit of 1000");
    expect_error(1, "did not end", PROBE("a", "-DLENGTH=1e30", "-DBELOW=0.", "--json"));
    expect_error(1, "limit of 200000 entries", PROBE("a", "-DLENGTH=2e4", "-DBELOW=0.", "--all"));
}

static void json_is_valid_whatever_the_file_is_called(void **state) {
    write_text("\"\n\xe5\x9c\x86\xff", "float g(const float a) { float e = a; return e; }\n"
                                       "float sdf(vec2 p) {\n"
                                       "    float d = 1e-3;\n"
                                       "    return log(g(-d)); }\n");
    bytes output = output_of(PROBE("\"\n\xe5\x9c\x86\xff", "--json", "--at=0,7"));
#define IN(line, function) \
    "\"file\": \"\\\"\\n\\u5706\\ufffd\", \"line\": " #line ", \"function\": \"" #function "\","
#define FLOAT(value) "\"type\": \"float\", \"value\": " #value
    // clang-format off
    json_t *found = json_loads(output.data, 0, NULL), *expected = json_loads(
        "{\"pixel\": [0, 7], \"entries\": ["
        "  {\"kind\": \"call\"," IN(2, sdf) "\"name\": \"sdf\"," FLOAT("NaN") ", \"arguments\": ["
        "    {\"name\": \"p\", \"type\": \"vec2\", \"value\": [-0.875, -0.875]}], \"entries\": ["
        "    {\"kind\": \"assignment\"," IN(3, sdf) "\"name\": \"d\", \"field\": \"d@3\"," FLOAT(0.001) "},"
        "    {\"kind\": \"call\"," IN(4, sdf) "\"name\": \"g\"," FLOAT(-0.001) ", \"arguments\": ["
        "      {\"name\": \"a\"," FLOAT(-0.001) "}], \"entries\": ["
        "      {\"kind\": \"assignment\"," IN(1, g) "\"name\": \"e\", \"field\": \"e@1\"," FLOAT(-0.001) "},"
        "      {\"kind\": \"return\"," IN(1, g) FLOAT(-0.001) "}]},"
        "    {\"kind\": \"nan\"," IN(4, sdf) "\"operation\": \"log\"},"
        "    {\"kind\": \"return\"," IN(4, sdf) FLOAT("NaN") "}]}],"
        " \"color\": [0.0, 0.0, 0.0, 1.0], \"bytes\": [0, 0, 0, 255], \"field\": \"NaN\","
        " \"nan\": {" IN(4, sdf) "\"operation\": \"log\", \"pixel\": [0, 7]}}", 0, NULL);
    // clang-format on
    if (!json_equal(found, expected)) fail_msg("%s", output.data);
    json_decref(found);
    json_decref(expected);
    free(output.data);
}

static void mistakes_are_named(void **state) {
    expect_error(2, "--at 8,0 is outside", PROBE("-e", "p.x", "--at=8,0"));
    expect_error(2, "whole pixels", PROBE("-e", "p.x", "--at=0.5,1"));
    expect_error(2, "mask or slope", PROBE("-e", "p.x", "--style=cost"));
    assert_contains(run(PROBE("-e", "p.x", "--name=q"))->errors.data, "nothing named 'q'");
}

static void a_frame_holds_what_it_would_in_a_film(void **state) {
    write_text(
        "a.glsl",
        "uniform float iTime, iTimeDelta; uniform int iFrame;\n"
        "float sdf(vec2 p) { return length(p - iTime) - 1. - iTimeDelta - float(iFrame) / 9.; }\n");
#define FILM "a.glsl", "--size=8x8", "--style=bands", "--view=fit", "--time=.3", "--fps=30000/1001"
    bytes film = output_of(RENDER(FILM, "--frames=8", "-o-"));
    for (int i = 0; i < 2; i++) {
        const uint8_t *pixel = (uint8_t *)film.data + ((i ? 7 : 3) * 64 + 2 * 8 + 1) * 4;
        char colour[32];
        snprintf(colour, sizeof colour, "drawn as #%02x%02x%02x%02x", pixel[0], pixel[1], pixel[2],
                 pixel[3]);
        bytes probe = output_of(
            WORDS(LIMN_PROGRAM, "probe", FILM, "--at=1,2", i ? "--frame=7" : "--first-frame=3"));
        assert_contains(probe.data, colour);
        free(probe.data);
    }
    free(film.data);
}

static void a_point_is_probed_exactly(void **state) {
    write_counting_shader("a.frag");
    assert_contains(run(WORDS(LIMN_PROGRAM, "probe", "-ep.x", "--point=1234.567,-2"))->output.data,
                    "p: vec2(1234.567, -2.0)");
    assert_contains(run(WORDS(LIMN_PROGRAM, "probe", "-ep.x", "--point=0.5,0"))->output.data,
                    "p: vec2(0.5, 0.0)");
    assert_contains(run(WORDS(LIMN_PROGRAM, "probe", "a.frag", "--point=3.9,7"))->output.data,
                    "counts = vec4(3.0, 7.0,");
    expect_error(2, "outside the picture", WORDS(LIMN_PROGRAM, "probe", "a.frag", "--point=-1,0"));
    expect_error(2, "place of --at",
                 WORDS(LIMN_PROGRAM, "probe", "a.frag", "--point=1,1", "--at=1,1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(each_kind_of_assignment_has_its_name_and_type),
        test_in_folder(a_long_loop_is_folded_around_its_nan),
        test_in_folder(an_endless_loop_is_shown_as_far_as_it_went),
        test_in_folder(json_is_valid_whatever_the_file_is_called),
        test_in_folder(mistakes_are_named),
        test_in_folder(a_frame_holds_what_it_would_in_a_film),
        test_in_folder(a_point_is_probed_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
