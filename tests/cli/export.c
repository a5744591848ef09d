// limn export, as far as it can be judged with no browser. tests/web has the rest.
#include "cli/process.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXPORT(...) WORDS(LIMN_PROGRAM, "export", __VA_ARGS__)
#define DRAW(...) output_of(RENDER("--size=48x32", "-o", "-", __VA_ARGS__))

// With these options, and in place of the original, the exported shader draws the same picture.
#define assert_exports_alike(...)                                            \
    do {                                                                     \
        succeed(EXPORT("--size=48x32", "-o", "exported.frag", __VA_ARGS__)); \
        assert_within_one(DRAW("exported.frag"), DRAW(__VA_ARGS__));         \
    } while (0)

static int count_parts(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static void includes_are_resolved_and_comments_kept(void **state) {
    mkdir("parts", 0777);
    write_text("parts/disc.glsl", "/* by A. Author */\n"
                                  "float disc(vec2 p) { return length(p) - 9.0; } // nine\n");
    write_text("a.frag", "// The licence.\n#include \"parts/disc.glsl\"\n"
                         "#include \"parts/disc.glsl\"\n#include <limn/colors.glsl>\n"
                         "void main() { // the entry\n"
                         "    gl_FragColor.rgb = AZURE * disc(gl_FragCoord.xy); }\n");
    bytes expected = DRAW("a.frag"), text = output_of(EXPORT("a.frag", "-o", "-"));
    assert_null(strstr(text.data, "#version"));
    assert_contains(text.data, "// The licence.\n");
    assert_contains(text.data, "/* by A. Author */\n");
    assert_contains(text.data, "9.0; } // nine\n");
    assert_contains(text.data, "// the entry\n");
    assert_null(strstr(text.data, "\n#include"));
    assert_int_equal(unlink("parts/disc.glsl"), 0);
    write_text("b.frag", text.data);
    assert_same(DRAW("b.frag"), expected);
    free(text.data);
}

static void only_the_used_part_of_the_library_is_written(void **state) {
    write_text("a.glsl", "#ifdef LATER\n#include <limn/shapes.glsl>\n#endif\n"
                         "#include <limn/shapes.glsl>\n#include <lib/color.glsl>\n"
                         "// A spare.\n\nfloat spare(vec2 p) { return sdBox(p, vec2(1)); }\n"
                         "float dot_(vec2 p) { return sdCircle(p - 0.4, 0.2); }\n"
                         "#ifdef LATER\nfloat later(vec2 p) { return sdHeart(p); }\n#endif\n"
                         "float sdf(vec2 p) { return OP_REPEAT_POLAR(dot_, p, 5); }\n");
    assert_exports_alike("a.glsl");
    bytes text = read_file("exported.frag");
    assert_contains(text.data, "// A spare.\n\nfloat spare(");
    assert_contains(text.data, "// Example: sdBox(p, vec2(0.7, 0.45))\nfloat sdBox(");
    assert_contains(text.data, "float sdHeart(");
    static const char *const absent[] = {"sdStar",         "sdPolygon",          "LIMN_COLORS_GLSL",
                                         "limnStyleSlope", "#define OP_REPEAT(", "\n\n\n"};
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++)
        if (strstr(text.data, absent[i])) fail_msg("it holds '%s'", absent[i]);
    free(text.data);
}

static void a_frag_warns_that_it_holds_no_texture(void **state) {
    write_text("a.frag", "uniform sampler2D map; void main() {}\n");
    succeed(RENDER("-e", "p.x", "--size=2x2", "-o", "map.png"));
    assert_contains(run(EXPORT("a.frag", "--set=map=map.png", "-o-"))->errors.data,
                    "its host must supply 'map'");
}

static void a_page_holds_its_texture(void **state) {
    static const char extract[] =
        "grep -o 'iVBORw0KGgo[A-Za-z0-9+/=]*' a.html | base64 -d >held.png";
    write_text("a.frag",
               "void mainImage(out vec4 o, vec2 at) { o = texture(iChannel0, at / 9.); }");
    succeed(RENDER("-e", "p.x + p.y / 3.", "--style=bands", "--size=7x5", "-o", "map.png"));
    succeed(EXPORT("a.frag", "--set", "iChannel0=map.png,mipmap"));
    succeed(WORDS("sh", "-c", extract));
    assert_within_one(read_png("held.png", 7, 5), read_png("map.png", 7, 5));
}

static void each_hosts_shader_keeps_its_picture(void **state) {
    static const char *const shaders[] = {
        "void mainImage(out vec4 c, vec2 at) { c = vec4(at / iResolution.xy, iTime, 0); }",
        "varying vec2 vUv; void main() { gl_FragColor = vec4(vUv, 0, 1); }",
        "uniform vec2 res; float w = res.x; void main() { gl_FragColor = gl_FragCoord / w; }",
        "#version 300 es\nin highp vec2 uv; out highp vec4 o; void main() { o.rg = uv; }",
        "#version 330\nuniform float k = 0.02; out vec4 o; void main() { o = gl_FragCoord * k; }",
    };
    for (size_t i = 0; i < sizeof shaders / sizeof *shaders; i++) {
        write_text("a.frag", shaders[i]);
        assert_exports_alike("a.frag");
    }
}

static void a_field_takes_its_style_view_and_values_along(void **state) {
    write_text("a.glsl", "uniform float r, s; uniform vec2 at;\n"
                         "float sdf(vec2 p) { return s * (length(p - at) - r); }\n");
    write_text("b.frag", "void main() { float d = gl_FragCoord.x - 9.0; gl_FragColor.r = d; }");
    assert_exports_alike("-e", "sdHeart(p)");
    assert_exports_alike("-e", "sdHeart(p)", "--style=slope", "--view=-1,0,2,1");
    assert_exports_alike("a.glsl", "--style=bands", "--view=fit", "--set=r=3", "--set=s=1",
                         "--set=at=5,7");
    assert_exports_alike("b.frag", "--field=d", "--style=bands");
    assert_exports_alike("-e", "length(p) > .7 ? 9. : length(p) - .5");
}

static void text_that_webgl_refuses_is_written_anew_and_quoted(void **state) {
    write_text("a.frag", "#version 330\n// The licence.\nout vec4 o;\n"
                         "void main() { o = gl_FragCoord / 50; }\n");
    const outcome *ended = run(EXPORT("a.frag", "-o", "b.frag"));
    assert_int_equal(ended->status, 0);
    assert_contains(ended->errors.data, "warning: WebGL cannot take this shader's own text");
    bytes text = read_file("b.frag");
    assert_contains(text.data, "// Written by limn.");
    assert_contains(text.data, "// // The licence.\n");
    assert_within_one(DRAW("b.frag"), DRAW("a.frag"));
    free(text.data);
}

static void a_written_frag_keeps_its_uniforms_and_the_length_of_its_loops(void **state) {
    write_text("a.frag",
               "struct Light { vec2 at; float distance; }; uniform Light lights[2];\n"
               "uniform int count; uniform float step, a__b;\n"
               "void mainImage(out vec4 o, vec2 at) { float d = at.x * step + a__b;\n"
               "    for (int i = 0; i < count + int(iTime); i++) d += lights[1].distance;\n"
               "    o = vec4(d / 99.); }\n");
#define VALUES "--set=count=2", "--set=lights[1].distance=9", "--time=3"
    for (int i = 0; i < 2; i++) {
        const outcome *ended = run(EXPORT("a.frag", "-o", "b.frag", i ? "--field=d" : NULL));
        assert_contains(ended->errors.data,
                        "refuses the name 'step', so the .frag calls that uniform 'limn_0_step'");
        assert_within_one(
            DRAW("b.frag", VALUES, "--set=limn_0_step=1", "--set=limn_1_a_b=-70"),
            DRAW("a.frag", VALUES, "--set=step=1", "--set=a__b=-70", i ? "--field=d" : NULL));
    }
}

static void markup_in_a_shader_or_its_name_stays_text(void **state) {
    static const char name[] = "secret/<img src=x>&\"'<!--.frag", opening[] = "id=\"data\">";
    mkdir("secret", 0777);
    write_text(name, "// </script><script>alert(1)</script> <!--\nvoid main() {}\n");
    write_text("secret/common.glsl", "");
    write_text("plain.frag", "void main() {}\n");
    succeed(EXPORT("plain.frag"));
    bytes page = output_of(EXPORT(name, "-Isecret", "--common=secret/common.glsl", "-DA=1<2",
                                  "--format=html", "-o-")),
          plain = read_file("plain.html");
    assert_int_equal(count_parts(page.data, "<"), count_parts(plain.data, "<"));
    assert_null(strstr(page.data, "secret"));

    const char *found_name, *text, *json = strstr(page.data, opening) + strlen(opening);
    json_t *data = json_loads(json, JSON_DISABLE_EOF_CHECK, NULL);
    assert_int_equal(json_unpack(data, "{s{ss} s{s[{ss}]}}", "start", "name", &found_name,
                                 "description", "passes", "shader", &text),
                     0);
    assert_string_equal(found_name, name + strlen("secret/"));
    assert_contains(text, "void main() {");
    json_decref(data);
    free(page.data);
    free(plain.data);
}

static void a_page_in_a_file_comes_with_its_iframe(void **state) {
    mkdir("posts", 0777);
    bytes snippet = output_of(EXPORT("-e", "p.x", "--size=64x36", "-o", "posts/a \"<b>.html"));
    assert_contains(snippet.data,
                    "<iframe src=\"a%20%22%3Cb%3E.html\" title=\"a &#34;&#60;b&#62;\"");
    assert_contains(snippet.data, "aspect-ratio: 64 / 36");
    free(snippet.data);
    bytes page = output_of(EXPORT("-e", "p.x", "--format=html", "-o/dev/fd/1"));
    assert_null(strstr(page.data, "<iframe"));
    free(page.data);
}

static void a_frag_holds_one_pass(void **state) {
    write_text("a.frag", "#iChannel0 \"file://trail.glsl\"\n"
                         "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p); }");
    write_text("trail.glsl", "#iChannel0 \"self\"\nvoid mainImage(out vec4 o, vec2 p) {\n"
                             "o = vec4(p / 48., .5, p.x / 64.) + texture(iChannel0, p).x; }");
    expect_error(2, "--pass NAME", EXPORT("a.frag", "-o", "b.frag"));
    assert_contains(run(EXPORT("a.frag", "--pass=trail", "-o", "b.frag"))->errors.data,
                    "'iChannel0' with the buffer of the pass 'trail.glsl'");
    succeed(RENDER("-e", "1.0", "--size=1x1", "-o", "black.png"));
    assert_within_one(DRAW("b.frag", "--set=iChannel0=black.png"),
                      DRAW("a.frag", "--pass=trail", "--first-frame=0"));
}

static void mistakes_are_named_and_write_nothing(void **state) {
    write_text("a.frag", "void main() {}\n");
    write_text("wrong.frag", "void main() {\n    oops;\n}\n");
    write_text("endless.frag", "void main() { float x = gl_FragCoord.x;\n"
                               "    while (x > 0.0) x += 1.0;\n    gl_FragColor.r = x; }\n");
    expect_error(2, "end it with .html or .frag", EXPORT("a.frag", "-o", "a.png"));
    expect_error(2, "does not suit the name", EXPORT("a.frag", "--format=frag", "-o", "a.html"));
    expect_error(2, "expected html or frag", EXPORT("a.frag", "--format=svg"));
    expect_error(2, "--style", EXPORT("a.frag", "--style=bands"));
    expect_error(2, "'cost'", EXPORT("-e", "p.x", "--style=cost"));
    expect_error(1, "wrong.frag:2: error", EXPORT("wrong.frag"));
    expect_error(1, "endless.frag:2: error", EXPORT("endless.frag"));
    assert_int_not_equal(run(EXPORT("a.frag", "--format=frag"))->status, 0);
    assert_file_holds("a.frag", "void main() {}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(includes_are_resolved_and_comments_kept),
        test_in_folder(only_the_used_part_of_the_library_is_written),
        test_in_folder(a_frag_warns_that_it_holds_no_texture),
        test_in_folder(a_page_holds_its_texture),
        test_in_folder(each_hosts_shader_keeps_its_picture),
        test_in_folder(a_field_takes_its_style_view_and_values_along),
        test_in_folder(text_that_webgl_refuses_is_written_anew_and_quoted),
        test_in_folder(a_written_frag_keeps_its_uniforms_and_the_length_of_its_loops),
        test_in_folder(markup_in_a_shader_or_its_name_stays_text),
        test_in_folder(a_page_in_a_file_comes_with_its_iframe),
        test_in_folder(a_frag_holds_one_pass),
        test_in_folder(mistakes_are_named_and_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
