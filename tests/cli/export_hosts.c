// limn export for a host, as far as it can be judged with no browser. tests/web has the pictures.
#include "cli/process.h"

#include <stdlib.h>
#include <string.h>

#define EXPORT(...) WORDS(LIMN_PROGRAM, "export", "a.frag", "-o", "b.frag", __VA_ARGS__)
#define DRAW(...) output_of(RENDER("--size=48x32", "--time=1.5", "-o", "-", __VA_ARGS__))
#define IMAGE(body) "void mainImage(out vec4 o, vec2 at) { " body " }\n"

static bool export_has(const char *part) {
    bytes text = read_file("b.frag");
    bool has = strstr(text.data, part);
    free(text.data);
    return has;
}

static void limn_reads_what_it_wrote_for_each_host_and_exports_it_again(void **state) {
    static const char *const hosts[] = {"plain", "glsl-canvas", "shadertoy", "three.js", "p5"};
    write_text("first.frag", "uniform float uTime, frame; uniform vec2 res, mouse;\n"
                             "void main() { gl_FragColor.rg = gl_FragCoord.xy / res + mouse;\n"
                             "    gl_FragColor.b = uTime / 2.0; }\n");
    write_text("a.frag", "#include \"first.frag\"\n");
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++) {
        succeed(EXPORT("--host", hosts[i]));
        assert_within_one(DRAW("b.frag"), DRAW("first.frag"));
        succeed(WORDS("mv", "b.frag", "a.frag"));
    }
}

static void webgl_1_names_what_it_lacks(void **state) {
    static const char *const cases[][2] = {
        {IMAGE("o.r = float(int(at.x) & 3);"), "needs WebGL 2 for operations on bits"},
        {IMAGE("o.r = float(uint(at.x));"), "needs WebGL 2 for unsigned integers"},
        {IMAGE("o = texelFetch(iChannel0, ivec2(at), 0);"), "needs WebGL 2 for texelFetch"},
        {IMAGE("o = textureLod(iChannel0, at, 1.0);"), "needs WebGL 2 for textureLod"},
        {IMAGE("o.xy = vec2(textureSize(iChannel0, 0));"), "needs WebGL 2 for textureSize"},
        {"uniform mat2x3 m;" IMAGE("o.rgb = m * at;"), "a matrix that is not square"},
        {"uniform float texture2D;" IMAGE("o = texture(iChannel0, at) * texture2D;"),
         "needs WebGL 2 for its uniforms"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_text("a.frag", cases[i][0]);
        assert_contains(run(EXPORT("--format=frag"))->errors.data, cases[i][1]);
        assert_true(export_has("#version 300 es\n"));
        const outcome *ended = run(EXPORT("--host=glslcanvas"));
        assert_int_equal(ended->status, 1);
        assert_contains(ended->errors.data, cases[i][1]);
        assert_contains(ended->errors.data, "glslCanvas has only WebGL 1");
    }
}

static void the_version_is_the_oldest_unless_one_is_asked_for(void **state) {
    write_text("a.frag", IMAGE("for (float x = 0.0; x < at.x; x++) o.r += 0.02;"));
    assert_contains(run(EXPORT("--format=frag"))->errors.data, "--webgl 2 keeps the text");
    assert_false(export_has("#version"));
    assert_within_one(DRAW("b.frag"), DRAW("a.frag"));
    assert_int_equal(run(EXPORT("--webgl=2"))->errors.count, 0);
    assert_true(export_has("#version 300 es\n") && export_has("\nvoid mainImage("));

    write_text("a.frag", "#version 300 es\n" IMAGE("o.r = fwidth(at.x * at.y) / 99.0;"));
    succeed(EXPORT("--format=frag"));
    assert_true(export_has("#version 300 es\n"));
    succeed(EXPORT("--webgl=1"));
    assert_true(!export_has("#version") && export_has("#extension GL_OES_standard_derivatives"));

    write_text("a.frag", IMAGE("o.r = fwidth(at.x * at.y) / 99.0;"));
    assert_contains(run(EXPORT("--host=p5"))->errors.data, "needs WebGL 2 for derivatives");
}

static void the_inputs_host_is_apart_from_the_outputs(void **state) {
    write_text("a.frag", "#ifdef GLSLVIEWER\n#define GREEN 1.0\n#else\n#define GREEN 0.0\n#endif\n"
                         "void main() { gl_FragColor.rg = vec2(gl_FragCoord.x / 48.0, GREEN); }\n");
    succeed(EXPORT("--input-host=glslviewer", "--host=shadertoy"));
    assert_within_one(DRAW("b.frag"), DRAW("a.frag", "--host=glslviewer"));
    succeed(EXPORT("--host=shadertoy"));
    assert_within_one(DRAW("b.frag"), DRAW("a.frag"));

    write_text("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>"
                           "<circle cx='4' cy='4' r='3'/></svg>");
    succeed(WORDS(LIMN_PROGRAM, "export", "logo.svg", "--host=glslcanvas", "-o", "b.frag"));
    assert_within_one(DRAW("b.frag"), DRAW("logo.svg"));
}

static void shadertoy_has_four_samplers_and_no_uniforms_of_the_users(void **state) {
    write_text("a.frag", "uniform sampler2D photo; uniform float gain;\n" IMAGE(
                             "o = gain * texture(photo, at) + texture(iChannel0, at);"));
    assert_contains(run(EXPORT("--host=shadertoy"))->errors.data, "Shadertoy cannot set 'gain'");
    assert_true(export_has("sampler2D iChannel1: a picture (mipmap, repeat), which was photo"));
    write_text("a.frag", "uniform sampler2D a, b, c, d, e;\n#define T(s) texture(s, at)\n" IMAGE(
                             "o = T(a) + T(b) + T(c) + T(d) + T(e);"));
    const outcome *ended = run(EXPORT("--host=shadertoy"));
    assert_int_equal(ended->status, 1);
    assert_contains(ended->errors.data, "Shadertoy has 4 samplers, and none is left for");
}

// Where two discs touch, edges that are equally near disagree about the side, and rays decide.
static void a_path_for_webgl_1_has_the_right_side_beside_a_cusp(void **state) {
    write_text("a.frag", "#define DISC(x) \"M0 0A1 1 0 0 0 \" x \" 0A1 1 0 0 0 0 0z\"\n" IMAGE(
                             "vec2 p = (at - vec2(24.2, 16.1)) / 9000.0;"
                             "o.r = 0.5 + 200.0 * sdPath(p, DISC(\"-2\") DISC(\"2\"));"));
    succeed(EXPORT("--webgl=1"));
    assert_within_one(DRAW("b.frag"), DRAW("a.frag"));
}

static void mistakes_are_named(void **state) {
    write_text("a.frag", "void main() {}\n");
    expect_error(2, "--input-host names", EXPORT("--host=glslviewer"));
    expect_error(2, "not for 'unity'", EXPORT("--host=unity"));
    expect_error(2, "there is no host 'unity'", EXPORT("--input-host=unity"));
    expect_error(2, "expected 1 or 2", EXPORT("--webgl=3"));
    expect_error(2, "three.js takes only WebGL 2", EXPORT("--host=three", "--webgl=1"));
    expect_error(2, "--webgl is for a .frag", WORDS(LIMN_PROGRAM, "export", "a.frag", "--webgl=1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(limn_reads_what_it_wrote_for_each_host_and_exports_it_again),
        test_in_folder(webgl_1_names_what_it_lacks),
        test_in_folder(the_version_is_the_oldest_unless_one_is_asked_for),
        test_in_folder(the_inputs_host_is_apart_from_the_outputs),
        test_in_folder(shadertoy_has_four_samplers_and_no_uniforms_of_the_users),
        test_in_folder(a_path_for_webgl_1_has_the_right_side_beside_a_cusp),
        test_in_folder(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
