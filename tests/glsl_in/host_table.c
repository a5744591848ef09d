// Telling a shader's host, and what depends on it.
#include "glsl_in/green.h"

#define UV "gl_FragCoord.xy / vec2(33.0, 17.0)"
#define P5 "varying vec2 vTexCoord;\n"
#define BODY(statements) "void main() { vec2 uv = vTexCoord; " statements " }"

static limn_program *compile_as(const char *host, const char *text) {
    limn_shader shader = limn_default_shader(NULL);
    shader.text = text;
    shader.host = host;
    return compile_shader(&shader);
}

static void assert_host(const char *given, const char *text, const char *expected) {
    limn_program *program = compile_as(given, text);
    assert_string_equal(limn_program_host(program), expected);
    limn_program_destroy(program);
}

static void declarations_show_the_host(void **state) {
    assert_host(NULL, MAIN("true"), "plain");
    assert_host(NULL, MAIN_IMAGE("true"), "shadertoy");
    assert_host(NULL, P5 MAIN("true"), "p5");
    assert_host(NULL, "in highp vec2 other, vUv;" MAIN_IMAGE("true"), "three");
    assert_host(NULL, "uniform sampler2D u_tex0;" MAIN("true"), "glslviewer");
    assert_host(NULL, "varying vec2 v_texcoord; uniform sampler2D u_texture_0;" MAIN("true"),
                "glslcanvas");
}

static void other_uses_of_those_names_show_nothing(void **state) {
    assert_host(NULL,
                "// varying vec2 vTexCoord;\nvec2 vTexCoord; uniform float x; vec2 u_tex0;\n"
                "float f(in vec2 vUv) { return vUv.x; }\n" MAIN_IMAGE("true"),
                "shadertoy");
    assert_host(NULL, "#version 150\nin Data { vec4 v_position; } data; void main() {}", "plain");
}

static void a_p5_shader_that_does_not_flip_is_a_filter(void **state) {
    assert_host(NULL, P5 "uniform sampler2D tex0;" BODY(""), "p5filter");
    assert_host(NULL, P5 "uniform sampler2D photo;" BODY("uv *= (1.0 - uv);"), "p5filter");
    assert_host(NULL, P5 "uniform sampler2D tex0;" BODY("uv.y = 1.0 - uv.y;"), "p5");
    assert_host(NULL, P5 "uniform sampler2D tex0; uniform vec2 texelSize;" BODY("uv = 1. - uv;"),
                "p5");
    assert_host(NULL, P5 "uniform sampler2D a;" BODY("uv = vec2(uv.x, 1.-vTexCoord.t);"), "p5");
    assert_host(NULL, P5 "uniform sampler2D tex0; uniform vec2 canvasSize;" BODY("uv = 1. - uv;"),
                "p5filter");
    assert_host("p5", P5 "uniform sampler2D noise;" BODY(""), "p5");
    assert_host("p5", P5 "uniform sampler2D tex0;" BODY(""), "p5filter");
}

static void the_caller_outranks_a_macro_and_that_the_declarations(void **state) {
    const char *text = P5 "#define LIMN_HOST three.js // as it was\n" MAIN("true");
    assert_host(NULL, text, "three");
    assert_host("glsl-Canvas", text, "glslcanvas");
    limn_shader shader = limn_default_shader(NULL);
    shader.text = text;
    shader.host = "unity";
    assert_error(compile_error(&shader), LIMN_ERROR_ARGUMENT, "there is no host 'unity'",
                 "p5, p5filter, three, glslcanvas, glslviewer, shadertoy, plain");
}

static void each_host_samples_in_its_own_way(void **state) {
    static const struct {
        const char *host;
        limn_filter filter;
        limn_wrap wrap;
        uint64_t flags;
    } expected[] = {{"shadertoy", LIMN_FILTER_MIPMAP, LIMN_WRAP_REPEAT, 0},
                    {"three", LIMN_FILTER_MIPMAP, LIMN_WRAP_CLAMP, 0},
                    {"glslviewer", LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT, 0},
                    {"p5", LIMN_FILTER_LINEAR, LIMN_WRAP_CLAMP, LIMN_TEXTURE_NO_FLIP}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        limn_program *program = compile_as(expected[i].host, MAIN("true"));
        limn_texture_options options = limn_program_texture_options(program);
        assert_int_equal(options.filter, expected[i].filter);
        assert_int_equal(options.wrap, expected[i].wrap);
        assert_int_equal(options.flags, expected[i].flags);
        limn_program_destroy(program);
    }
    assert_null(limn_program_host(NULL));
    assert_int_equal(limn_program_texture_options(NULL).filter, LIMN_FILTER_LINEAR);
}

static void a_p5_filter_counts_from_the_top_and_knows_its_texel(void **state) {
    assert_green(P5 "uniform sampler2D tex0; uniform vec2 texelSize, canvasSize;\n" //
                 MAIN("distance(vTexCoord * canvasSize, abs(vec2(0, 17) - gl_FragCoord.xy)) < 1e-4 "
                      "&& distance(texelSize * vec2(33, 17), vec2(1)) < 1e-6"));
    assert_green("uniform vec2 texelSize;" MAIN("texelSize == vec2(0)"));
}

static void glslviewer_gives_a_position_in_clip_space(void **state) {
    assert_green("varying vec4 v_position; varying vec2 v_texcoord;\n" //
                 MAIN("distance(v_position, vec4(2. * " UV " - 1., 0, 1)) < 1e-5 && "
                      "distance(v_texcoord, " UV ") < 1e-5"));
    assert_green("uniform mat3 u_view2d; uniform float u_pixelDensity;\n" //
                 MAIN("u_view2d == mat3(1) && u_pixelDensity == 1."));
}

static void a_hosts_own_macro_waits_until_it_is_named(void **state) {
    limn_shader shader = limn_default_shader(NULL);
    shader.text = "varying vec2 v_texcoord;\n#ifdef GLSLVIEWER\n#define SEEN true\n#else\n"
                  "#define SEEN false\n#endif\n" MAIN("SEEN == EXPECTED");
    shader.defines = (const char *[]){"EXPECTED=false", NULL};
    assert_shader_green(&shader);
    shader.defines = (const char *[]){"EXPECTED=true", NULL};
    shader.host = "glslViewer";
    assert_shader_green(&shader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_show_the_host),
        cmocka_unit_test(other_uses_of_those_names_show_nothing),
        cmocka_unit_test(a_p5_shader_that_does_not_flip_is_a_filter),
        cmocka_unit_test(the_caller_outranks_a_macro_and_that_the_declarations),
        cmocka_unit_test(each_host_samples_in_its_own_way),
        cmocka_unit_test(a_p5_filter_counts_from_the_top_and_knows_its_texel),
        cmocka_unit_test(glslviewer_gives_a_position_in_clip_space),
        cmocka_unit_test(a_hosts_own_macro_waits_until_it_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
