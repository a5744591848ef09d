// Names are resolved by their declarations, and old built-ins work in every version.
#include "glsl_in/green.h"

#include <stdlib.h>

static void zeroing_follows_the_declaration_wherever_it_stands(void **state) {
    static const char *const loops[] = {
        "for (int i = 0; i < 3; i++) switch (i) { default: float a[2]; t += ++a[0]; }",
        "for (int i = 0; i < 3; i++) switch (1) { case 1 > 0 ? 1 : 2: S s; t += ++s.v[1]; }",
        "for (int i = 0; i < 3; i++) for (float a[2]; a[1] < 1.; a[1]++) t++;",
        "for (int i = 0; i < 3; i++) { float a[2], b = ++a[0]; t += b; }",
        "for (int i = 0; i < 3; i++) if (i < 0) t--; else { S s; t += ++s.v[0]; }",
        "int i; do if (i > 9) t--; else t++; while (++i < 3); float a; t += a;",
        "float a; for (int i = 0; i < 3; i++) t = ++a;",
        "for (int i; i < 3; i++) { struct S { int n; }; S s; t += float(++s.n); }",
        "for (int i; i < 3; i++) { float t0 = t; { float t; t0 += ++t; } t = t0; }",
        "for (float x; x < 3. + min(at.x, 0.); x++) { const int n = 1; float a[n]; t += ++a[0]; }",
    };
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "struct S { float v[2]; };\nvoid mainImage(out vec4 o, vec2 at) { float t; %s\n"
                 "o = " VERDICT("t == 3.") "; }",
                 loops[i]);
        assert_green(text);
    }
}

static void a_message_shows_a_variables_own_name(void **state) {
    limn_error error = compile_text_error("void main() { for (;;) { float a; float a; } }");
    assert_error(error, LIMN_ERROR_SOURCE, "test.frag:1:", "'a' is already defined");
}

static void a_renamed_word_captures_no_other_name(void **state) {
    assert_green("float filter_ = 1.; struct S { float v; };\n"
                 "bool f() { S common = S(3.); float a, filter = 2.;\n"
                 "return filter == 2. && filter_ == 1. && common.v == 3.; }\n" MAIN_IMAGE("f()"));
    assert_green("#version 330\nfloat noise2(vec2 p) { return 1; } float limn_noise2 = 2;\n" //
                 MAIN("noise2(vec2(0)) + limn_noise2 == 3"));
    assert_green("#version 300 es\nout vec4 o; void main() { float origin_upper_left = 1., "
                 "pixel_center_integer = gl_FragCoord.y; o = " VERDICT(
                     "dFdy(pixel_center_integer) == origin_upper_left && fract(gl_FragCoord.x) == "
                     ".5") "; }");
}

static void a_local_or_a_member_is_no_use_of_a_hosts_uniform(void **state) {
    limn_program *program =
        compile_text("struct S { float iTime; };\n"
                     "void main() { S iMouse = S(1.); gl_FragColor = vec4(iMouse.iTime); }");
    assert_null(limn_program_parameter(program, 0));
    limn_program_destroy(program);
    assert_null(limn_program_file(NULL, 0));
}

static void a_channel_whose_size_alone_is_read_can_be_set(void **state) {
    limn_program *program = compile_text(MAIN_IMAGE("iChannelResolution[2] == vec3(3, 2, 1)"));
    limn_texture *texture =
        limn_texture_create((uint8_t[24]){0}, 3, 2, 12, LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT, NULL);
    limn_values *values = limn_values_create(program, NULL);
    assert_true(limn_values_set_texture(values, "iChannel2", texture, NULL));
    limn_frame frame = limn_default_frame(4, 4);
    frame.values = values;
    assert_frame_green(program, &frame);
    limn_values_destroy(values);
    limn_texture_destroy(texture);
    limn_program_destroy(program);
}

static void an_int_becomes_a_uint_in_desktop_glsl(void **state) {
    assert_green("uint n = 3;" MAIN("n == 3u"));
    assert_green(
        "#version 330\nuvec2 twice(uvec2 v) { return v * 2; }\n" MAIN("twice(uvec2(1)).x == 2"));
}

static void a_missing_include_is_named(void **state) {
    static const char *const rows[][2] = {
        {"sdCircle(p, 1.)", "'sdCircle' is not declared; add #include <limn/shapes.glsl>"},
        {"sdPolygon(p, 1.)", "<limn/shapes.glsl>"},
        {"OP_REPEAT(own, p, vec2(1))",
         "'OP_REPEAT' is not declared; add #include <limn/shapes.glsl>"},
        {"coverFill(p.x, .1)", "<limn/paint.glsl>"},
        {"AZURE.r", "<limn/colors.glsl>"},
        {"sRect(p, p, p)", "<lib/shape.glsl>"},
        {"sdNothing(p)", "'sdNothing' is not a function"},
        {"sdBox(p)", "defined further down"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "float own(vec2 p) { return p.x; }\nfloat sdf(vec2 p) { return %s; }\n"
                 "float sdBox(vec2 p) { return p.y; }",
                 rows[i][0]);
        assert_error(compile_text_error(text), LIMN_ERROR_SOURCE, "test.frag:2:", rows[i][1]);
    }
}

// A crash ends the test. A 2D lookup must work wherever its version has it.
static void every_old_sampling_function_compiles_or_is_refused_in_every_version(void **state) {
    static const char *const versions[] = {"100", "300 es", "320 es", "110", "120",
                                           "130", "140",    "150",    "330", "330 compatibility",
                                           "400", "410",    "420",    "460"};
    static const char *const calls[][2] = {{"2D", "texture2D(t, p.xy)"},
                                           {"2D", "texture2D(t, p.xy, 1.)"},
                                           {"2D", "texture2DProj(t, p)"},
                                           {"2D", "texture2DLod(t, p.xy, 1.)"},
                                           {"2D", "texture2DProjLod(t, p, 1.)"},
                                           {"2D", "texture2DGradARB(t, p.xy, p.xy, p.xy)"},
                                           {"2D", "texture2DProjGradARB(t, p, p.xy, p.xy)"},
                                           {"1D", "texture1D(t, p.x)"},
                                           {"1D", "texture1DProj(t, p)"},
                                           {"1D", "texture1DLod(t, p.x, 1.)"},
                                           {"3D", "texture3D(t, p.xyz)"},
                                           {"3D", "texture3DProjLod(t, p, 1.)"},
                                           {"Cube", "textureCube(t, p.xyz)"},
                                           {"Cube", "textureCubeLod(t, p.xyz, 1.)"},
                                           {"2DRect", "texture2DRect(t, p.xy)"},
                                           {"2DRect", "texture2DRectProj(t, p)"},
                                           {"1DShadow", "shadow1D(t, p.xyz)"},
                                           {"2DShadow", "shadow2D(t, p.xyz)"},
                                           {"2DShadow", "shadow2DProjLod(t, p, 1.)"},
                                           {"2DRectShadow", "shadow2DRect(t, p.xyz)"},
                                           {"2D", "noise4(p)"},
                                           {"2D", "ftransform()"}};
    for (size_t v = 0; v < sizeof versions / sizeof *versions; v++)
        for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
            char text[256];
            snprintf(
                text, sizeof text,
                "#version %s\n#extension GL_ARB_shader_texture_lod : enable\nuniform sampler%s t;\n"
                "void main() { vec4 p = gl_FragCoord; gl_FragColor = %s + vec4(0, 1, 0, 0); }",
                versions[v], calls[i][0], calls[i][1]);
            limn_shader shader = limn_default_shader(NULL);
            shader.text = text;
            limn_error error;
            limn_program *program = limn_compile_shader(&shader, &error);
            if (i < 3 && !program) fail_msg("%s", error.message);
            if (!program) assert_in_range(error.line, 3, 4);
            limn_program_destroy(program);
        }
}

// Each row of "Constants" in docs/compatibility.md. `k` is 0, which glslang cannot know.
static void folded_constants_are_as_the_manual_says(void **state) {
    static const char *const claims[] = {
        "round(2.5) == 2. && round(-.5) == 0. && round(2.5 + z) == 2.",
        "7 / 0 == 0x7fffffff && 7 / k == 0",
        "int(1e10 + z) == 0x7fffffff && uint(z - 1.) == 0u",
        "(1. + 1e-10) - 1. > 0. && (1. + z + 1e-10) - 1. == 0.",
        "pow(-2., 5.) == -32. && isnan(pow(-2. + z, 5.))",
        "isnan(min(0. / 0., 1.)) && min(z / z, 1.) == 1. && isnan(mix(1., 1. / 0., 0.))",
        "atan(0., -0.) > 3. && atan(z, -z) == 0."};
    for (size_t i = 0; i < sizeof claims / sizeof *claims; i++) {
        char text[256];
        snprintf(text, sizeof text, "uniform int k; uniform float z;\n" MAIN_IMAGE("%s"),
                 claims[i]);
        picture drawn = draw_text(cpu_engine(), text, 1, 1);
        if (picture_at(&drawn, 0, 0) != OPAQUE_GREEN) fail_msg("%s", claims[i]);
        picture_free(&drawn);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeroing_follows_the_declaration_wherever_it_stands),
        cmocka_unit_test(a_message_shows_a_variables_own_name),
        cmocka_unit_test(a_renamed_word_captures_no_other_name),
        cmocka_unit_test(a_local_or_a_member_is_no_use_of_a_hosts_uniform),
        cmocka_unit_test(a_channel_whose_size_alone_is_read_can_be_set),
        cmocka_unit_test(an_int_becomes_a_uint_in_desktop_glsl),
        cmocka_unit_test(a_missing_include_is_named),
        cmocka_unit_test(every_old_sampling_function_compiles_or_is_refused_in_every_version),
        cmocka_unit_test(folded_constants_are_as_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
