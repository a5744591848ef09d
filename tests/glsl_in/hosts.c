// Shaders run as their hosts would run them, on both engines.
#include "glsl_in/green.h"

#include <pthread.h>

#define AT_COORDINATE(name) "distance(" name ", gl_FragCoord.xy / vec2(33.0, 17.0)) < 1e-5"

static void assert_green_later(const char *text) {
    limn_program *program = compile_text(text);
    limn_frame frame = limn_default_frame(33, 17);
    frame.time = 2.5, frame.index = 10, frame.rate = 4;
    assert_frame_green(program, &frame);
    limn_program_destroy(program);
}

static void shadertoy_declares_its_uniforms(void **state) {
    assert_green_later(MAIN_IMAGE(
        "iResolution == vec3(33, 17, 1) && iTime == 2.5 && iGlobalTime == 2.5 && iFrame == 10 && "
        "iTimeDelta == .25 && iFrameRate == 4. && iMouse == vec4(0) && iDate.w == 2.5 && "
        "iSampleRate == 44100. && iChannelTime[3] == 0. && at == gl_FragCoord.xy && "
        "texture(iChannel2, at) == vec4(0, 0, 0, 1) && HW_PERFORMANCE == 1"));
    assert_green(MAIN("iResolution.xy == vec2(33, 17)"));
}

static void a_shader_may_declare_or_define_those_names_itself(void **state) {
    assert_green("uniform vec2 iResolution;\nconst float iTime = 7.;\n#define iFrame 3\n" //
                 MAIN_IMAGE("iResolution == vec2(33, 17) && iTime == 7. && iFrame == 3"));
    assert_green("#if 0\nuniform float iResolution;\n#endif\n// uniform float iTime;\n"
                 "#define R iResolution\nfloat f(float iTime) { return iTime; }\n" //
                 MAIN_IMAGE("R.z == 1. && f(iTime) == 0."));
}

static void main_image_is_opaque_and_starts_from_zero(void **state) {
    assert_green("void mainImage(out vec4 o, vec2 at) { o = vec4(0, 1, 0, 0); }");
    assert_green(
        "void mainImage(out vec4 o, vec2 at) { for (float i, n; i++ < 4.;) o.g += .25 + n; }");
    assert_green("precision mediump float;\n" MAIN_IMAGE("true"));
    assert_green("#version 300 es\nprecision highp float;\nout vec4 own;\n" MAIN_IMAGE("true"));
    assert_green("#version 330\n" MAIN_IMAGE("iResolution.x == 33"));
}

static void a_declaration_zeroes_its_variable_each_time_it_is_passed(void **state) {
    assert_green("void mainImage(out vec4 o, vec2 at) {\n"
                 "  float n; for (float i; i++ < 9.;) for (float j; j++ < 5.;) n++;\n"
                 "  o = " VERDICT("n == 45.") "; }");
    assert_green("struct Inner { float x, y[2]; }; struct Outer { Inner inner[2]; } global;\n"
                 "void bump(out float a, out Inner b) { a++; b.x++; }\n"
                 "void main() { float sum;\n"
                 "  for (int i = 0; i < 3; i++) {\n"
                 "    Outer outer; Inner inner; highp float list[2], one; struct { int n; } own;\n"
                 "    sum += ++outer.inner[1].y[1] + ++list[1] + float(++own.n);\n"
                 "    bump(one, inner); bump(one, inner); sum += one + inner.x; }\n"
                 "  gl_FragColor = " VERDICT("sum == 15. && global.inner[1].x == 0.") "; }");
    assert_green(
        "void mainImage(out vec4 o, vec2 at) { int n;\n"
        "  do { int[2] a, b; a[n & 1]++; n += a[0] + a[1] + b[0]++; } while (n < int(at.x));\n"
        "  o = " VERDICT("n == max(1, int(at.x))") "; }");
}

static void main_image_may_be_a_macro(void **state) {
    assert_green(
        "#define mainImage(o, at) vec2 half_way = at / 2.; o.g += float(half_way.x < 17.)");
}

static void glsl_sandbox_counts_from_the_centre(void **state) {
    assert_green("varying vec2 surfacePosition;" MAIN(
        "distance(surfacePosition * 17. + vec2(16.5, 8.5), gl_FragCoord.xy) < 1e-4"));
}

static void es_100_has_the_lod_extension(void **state) {
    assert_green("#version 100\n#extension GL_EXT_shader_texture_lod : require\n"
                 "uniform sampler2D map; varying vec2 uv;\n" //
                 MAIN("texture2DLodEXT(map, uv, 1.) == texture2D(map, uv)"));
}

static void the_resolution_may_be_declared_below_the_file_that_reads_it(void **state) {
    assert_green(
        "#include \"lib/util.glsl\"\nprecision mediump float; uniform vec2 uResolution;\n" //
        MAIN("abs(fill(1. / 17.) - .5) < 1e-4"));
}

static void the_largest_floats_stay_finite_in_es(void **state) {
    assert_green("#version 300 es\nconst float most = 3.402823466e+38;\nout vec4 o;\n"
                 "void main() { o = " VERDICT(
                     "most / 2e37 < 18. && 2E38f / 1e37 < 21. && 0x1e38 == 7736") "; }");
}

static void a_constant_may_call_any_built_in(void **state) {
    assert_green("const mat2 m = mat2(2, 0, 0, 4), back = inverse(m);\n"
                 "const int n = 2; const float parts[n] = float[](back[0].x, cosh(0.));\n"
                 "float f(const float back) { const float one = parts[1]; return one * back; }\n" //
                 MAIN_IMAGE("f(parts[0]) == .5"));
}

static void words_that_browsers_leave_free_are_names(void **state) {
    assert_green("float filter(float sample) { bool first, active = true; return sample; }\n" //
                 MAIN("filter(2.) == 2."));
    assert_green("float shared = 2.;" MAIN_IMAGE("shared == 2."));
}

static void main_outranks_main_image(void **state) {
    assert_green(MAIN_IMAGE("false") MAIN("true"));
    assert_green("#ifdef ELSEWHERE\n" MAIN("false") "#endif\n" MAIN_IMAGE("true"));
}

static void a_macro_can_wrap_main_image(void **state) {
    assert_green("#define mainImage inner(out vec4, vec2); \\\n"
                 "  void mainImage(out vec4 o, vec2 at) { inner(o, at); o = o.grba; } void inner\n"
                 "void mainImage(out vec4 o, vec2 at) { o = vec4(1, 0, 0, 1); }");
}

static void uniforms_are_known_by_their_usual_spellings(void **state) {
    static const char *const names[][2] = {{"u_resolution", "u_time"},
                                           {"uResolution", "uTime"},
                                           {"resolution", "time"},
                                           {"RENDERSIZE", "TIME"},
                                           {"canvasSize", "u_Time"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "uniform vec2 %s; uniform float %s;" MAIN("%s == vec2(33, 17) && %s == 2.5"),
                 names[i][0], names[i][1], names[i][0], names[i][1]);
        assert_green_later(text);
    }
    assert_green_later("uniform float u_delta, frameCount; uniform int u_frame;" //
                       MAIN("u_delta == .25 && frameCount == 10. && u_frame == 10"));
    assert_green_later("uniform float lifetime, delta, resolution; uniform vec2 time;" //
                       MAIN("lifetime + delta + resolution + time.x == 0."));
}

static void a_texture_has_its_size_beside_it(void **state) {
    limn_program *program = compile_text(
        "uniform sampler2D u_tex0; uniform vec2 u_tex0Resolution;\n" //
        MAIN_IMAGE("u_tex0Resolution == vec2(3, 2) && iChannelResolution[1].xy == vec2(3, 2) && "
                   "texture(iChannel1, at) == texture(u_tex0, at)"));
    uint8_t pixels[3 * 2 * 4] = {0};
    limn_texture *texture =
        limn_texture_create(pixels, 3, 2, 12, LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT, NULL);
    limn_values *values = limn_values_create(program, NULL);
    assert_true(limn_values_set_texture(values, "u_tex0", texture, NULL));
    assert_true(limn_values_set_texture(values, "iChannel1", texture, NULL));
    limn_frame frame = limn_default_frame(8, 8);
    frame.values = values;
    assert_frame_green(program, &frame);
    limn_values_destroy(values);
    limn_texture_destroy(texture);
    limn_program_destroy(program);
}

static void inputs_are_those_of_a_white_quad(void **state) {
    assert_green("varying vec2 vTexCoord;" MAIN(AT_COORDINATE("vTexCoord")));
    assert_green("varying vec4 v_color, place; varying vec3 vNormal; varying float other;" MAIN(
        "v_color == vec4(1) && vNormal == vec3(0, 0, 1) && other == 0. && place.zw == vec2(0, 1) "
        "&& gl_FragCoord.zw == vec2(.5, 1) && gl_FrontFacing && " AT_COORDINATE("place.xy")));
    assert_green("varying vec2 taps[3]; invariant taps;" MAIN(AT_COORDINATE("taps[2]")));
    assert_green("#version 120\n" MAIN("gl_Color.r == 1 && " AT_COORDINATE("gl_TexCoord[0].st")));
}

static void kodelife_has_inputs_in_a_block(void **state) {
    assert_green(
        "#version 150\nin VertexData {\n vec4 v_position;\n vec3 v_normal;\n"
        " vec2 v_texcoord;\n} inData;\nout vec4 fragColor;\n"
        "void main(void) { fragColor = " VERDICT(AT_COORDINATE("inData.v_texcoord")) "; }");
    assert_green("#version 330 core\nin Data { flat int id; noperspective vec2 uv; };\n"
                 "layout(location = 0) out vec3 color;\n"
                 "void main() { color = " VERDICT("id == 0 && " AT_COORDINATE("uv")) ".rgb; }");
}

static void three_js_mixes_old_and_new_names(void **state) {
    assert_green("varying vec2 vUv; uniform sampler2D map;\n" MAIN(
        "texture(map, vUv) == texture2D(map, vUv) && texture2DLodEXT(map, vUv, 0.).a == 1. && "
        "cameraPosition.x == 0. && 7 % 4 == 3 && " AT_COORDINATE("vUv")));
    assert_green("in vec2 vUv; out vec4 color;\n"
                 "void main() { color = " VERDICT(AT_COORDINATE("vUv")) "; }");
    assert_green("#include <common>\nvoid main() {\n"
                 "  gl_FragColor = vec4(saturate(-PI), 0.214041, 0.0, 1.0);\n"
                 "  #include <tonemapping_fragment>\n  #include <colorspace_fragment>\n"
                 "  gl_FragColor = " VERDICT("abs(gl_FragColor.g - .5) < 1e-4") ";\n}");
}

// The sRGB curve takes 0.214041 to a half, and is a line of slope 12.92 near black.
static void three_js_supplies_its_functions(void **state) {
    assert_green(MAIN("abs(luminance(vec3(1, 10, 100)) - 14.5846) < 1e-4 && saturate(2.) == 1."));
    assert_green("vec4 linear = vec4(.214041, .001, 1, .3), encoded = vec4(.5, .01292, 1, .3);\n" //
                 MAIN("distance(linearToOutputTexel(linear), encoded) < 1e-5 && "
                      "distance(sRGBTransferOETF(linear), encoded) < 1e-5 && "
                      "distance(sRGBTransferEOTF(encoded), linear) < 1e-5"));
    assert_green("#include <packing>\n#include <fog_pars_fragment>\n" //
                 MAIN("abs(perspectiveDepthToViewZ(.5, 1., 3.) + 1.5) < 1e-6 && "
                      "abs(viewZToPerspectiveDepth(-1.5, 1., 3.) - .5) < 1e-6 && "
                      "orthographicDepthToViewZ(.25, 1., 3.) == -1.5 && "
                      "viewZToOrthographicDepth(-1.5, 1., 3.) == .25 && "
                      "abs(unpackRGBAToDepth(vec4(128, 64, 0, 0) / 255.) - .5009766) < 1e-6 && "
                      "distance(equirectUv(vec3(0, 0, 1)), vec2(.75, .5)) < 1e-6"));
    assert_green("float luminance(vec3 c) { return c.r; } float saturate = 3.;\n" //
                 MAIN("luminance(vec3(saturate, 0, 0)) == 3."));
}

static void a_failed_assertion_colours_its_pixel(void **state) {
    picture drawn = draw_text(cpu_engine(),
                              "void mainImage(out vec4 o, vec2 at) { int x = int(at.x);\n"
                              "  st_assert(x != 1 && x != 5); o = vec4(1);\n"
                              "  st_assert(x < 2, x - 1); st_assert(x != 3, 1); }",
                              6, 1);
    const uint32_t colors[] = {0xffffffff, 0xff0000ff, 0x00ff00ff,
                               0x0000ffff, 0xffff00ff, 0xffff00ff};
    for (int x = 0; x < 6; x++) assert_int_equal(picture_at(&drawn, x, 0), colors[x]);
    picture_free(&drawn);
}

static void a_buffer_keeps_its_alpha(void **state) {
    limn_shader shader = limn_default_shader(NULL);
    shader.text = "void mainImage(out vec4 o, vec2 at) { o = vec4(1, 0, 1, .2); }";
    shader.flags = LIMN_SHADER_BUFFER;
    limn_program *program = compile_shader(&shader);
    limn_frame frame = limn_default_frame(2, 2);
    picture drawn = draw_frame(cpu_engine(), program, &frame);
    assert_picture_is(&drawn, 0xff00ff33);
    picture_free(&drawn);
    limn_program_destroy(program);
}

static void the_version_is_the_one_that_compiles(void **state) {
    assert_green("uniform sampler2D texture; float flat_ = 1., smooth = 1.;" //
                 MAIN("__VERSION__ == 100 && texture2D(texture, vec2(0)).a == smooth"));
    assert_green(MAIN("__VERSION__ == 300 && max(1, 2) == 2"));
    assert_green(MAIN_IMAGE("__VERSION__ == 300"));
    assert_green("uniform float gain = 2;" MAIN("gain * 2 == 4"));
    assert_green("float table[] = {1, 2};" MAIN("bitCount(7) == 3 && table[1] == 2"));
    assert_green("void main() { gl_FragData[0] = " VERDICT("5 % 3 == 2") "; }");
}

static void version_and_extension_may_come_late(void **state) {
    assert_green("\n// Pasted out of a string.\n  #version 300 es // WebGL 2\nout vec4 color;\n"
                 "void main() { color = " VERDICT("__VERSION__ == 300") "; }");
    assert_green(
        "precision highp float;\n#ifdef GL_OES_standard_derivatives\n"
        "#extension GL_OES_standard_derivatives : enable\n#endif\n"
        "#extension GL_VENDOR_unheard_of : require\n" MAIN("fwidth(gl_FragCoord.x) == 1."));
    assert_green(MAIN("dFdy(gl_FragCoord.y) == 1."));
}

static void a_shader_may_overload_and_redefine_built_ins(void **state) {
    assert_green("float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }\n"
                 "float round(float v) { return floor(v + .5); }\n" //
                 MAIN("round(cross(vec2(.9, 0), vec2(0, .9))) == 1. && "
                      "cross(vec3(1, 0, 0), vec3(0, 1, 0)).z == 1."));
    assert_green("float tanh(float v) { return 5.; }\n" //
                 MAIN_IMAGE("tanh(at.x) == 5. && tanh(vec2(0)).x == 0. && iFrame % 2 == 0"));
    assert_green("#version 330\nfloat max(vec2 v) { return max(v.x, v.y); }\n"
                 "float max(vec3 v) { return max(max(v.xy), v.z); }\n" //
                 MAIN("max(vec3(1, 3, 2)) == 3 && max(1, 2) == 2 && max(vec2(1), 2.).x == 2"));
    assert_green("float step(float a, float b) { return a + b; }\n" MAIN("step(2., 3.) == 5."));
}

static void globals_may_start_from_uniforms_and_inputs(void **state) {
    assert_green("uniform vec2 resolution; varying vec2 uv;\n"
                 "float width = resolution.x, unset, twice = 2. * width; vec2 copy = uv;\n" //
                 MAIN("twice == 66. && unset == 0. && " AT_COORDINATE("copy")));
    assert_green("#version 330\nfloat a = 2; float b[] = float[](a, 3); float c = b[0];\n" //
                 MAIN("c == 2"));
}

static void what_desktop_drivers_ignore_is_ignored(void **state) {
    assert_green(";bool f() { return true; };;\nstruct S { float x; };\n" MAIN("f()") ";");
    assert_green("#version 120\nprecision mediump float;\nhighp float one = 1;\n" MAIN("one == 1"));
    assert_green("#version 330\nfloat noise2(vec2 p) { return 1; }\n" MAIN("noise2(vec2(0)) == 1"));
    assert_green("#pragma tool: name = 'value'\n" MAIN("true"));
}

static void undefined_results_are_those_of_desktop_gpus(void **state) {
    assert_green("precision mediump float; precision lowp int;\n"
                 "void main() { lowp float x = floor(gl_FragCoord.x); int n = int(x) + 70000;\n"
                 "gl_FragColor = " VERDICT("x * 1001. - x * 1000. == x && n > 69999") "; }");
    assert_green(MAIN("abs(smoothstep(.02, 0., .005 + 1e-9 * gl_FragCoord.x) - .84375) < 1e-4"));
    assert_green("void main() { float x = gl_FragCoord.x - 16., root = sqrt(x);\n"
                 "gl_FragColor = vec4(0, x < 0. ? 1. : step(0., root), 0, 1); }");
    assert_green("void main() { gl_FragColor.rgb = vec3(0, 1, 0); }");
}

static void defines_come_first(void **state) {
    limn_shader shader = limn_default_shader(NULL);
    shader.defines = (const char *[]){"ON", "SIZE=2.5", "TWICE(x)=((x) + (x))", "EMPTY=", NULL};
    shader.text =
        "#ifndef SIZE\n#define SIZE 1.\n#endif\n" MAIN("ON == 1 EMPTY && TWICE(SIZE) == 5.");
    assert_shader_green(&shader);
    shader.defines = (const char *[]){"A B=1", NULL};
    assert_error(compile_error(&shader), LIMN_ERROR_ARGUMENT, "the define 'A B=1'", "NAME=VALUE");
}

static void what_lies_outside_is_refused_by_name(void **state) {
    const char *text = "uniform sampler2D u_buffer0;\n#ifdef BUFFER_0\n#endif\n" MAIN("true");
    assert_error(compile_text_error(text), LIMN_ERROR_UNSUPPORTED,
                 "test.frag:2:", "several passes");
    assert_error(compile_text_error("vec2 mainSound(int n, float t) { return vec2(t); }"),
                 LIMN_ERROR_UNSUPPORTED, "test.frag", "mainSound");
    assert_error(compile_text_error("\n" MAIN_IMAGE("texture(iChannel1, at.xyy).a > 0.")),
                 LIMN_ERROR_UNSUPPORTED, "test.frag:2:", "cube map");
    assert_error(compile_text_error("attribute vec4 p; void main() { gl_Position = p; }"),
                 LIMN_ERROR_SOURCE, "test.frag:1:", "vertex shader");
}

static void *compile_on_thread(void *text) {
    limn_shader shader = limn_default_shader(NULL);
    shader.text = text;
    return limn_compile_shader(&shader, NULL);
}

static void threads_can_all_compile_first(void **state) {
    char texts[][128] = {MAIN("true"), MAIN_IMAGE("true"), MAIN("1 == 1."), MAIN("!false")};
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, compile_on_thread, texts[i]), 0);
    limn_frame frame = limn_default_frame(4, 4);
    for (int i = 0; i < 4; i++) {
        void *program;
        pthread_join(threads[i], &program);
        assert_non_null(program);
        assert_frame_green(program, &frame);
        limn_program_destroy(program);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_can_all_compile_first),
        cmocka_unit_test(shadertoy_declares_its_uniforms),
        cmocka_unit_test(a_shader_may_declare_or_define_those_names_itself),
        cmocka_unit_test(main_image_is_opaque_and_starts_from_zero),
        cmocka_unit_test(a_declaration_zeroes_its_variable_each_time_it_is_passed),
        cmocka_unit_test(main_image_may_be_a_macro),
        cmocka_unit_test(glsl_sandbox_counts_from_the_centre),
        cmocka_unit_test(es_100_has_the_lod_extension),
        cmocka_unit_test(the_resolution_may_be_declared_below_the_file_that_reads_it),
        cmocka_unit_test(the_largest_floats_stay_finite_in_es),
        cmocka_unit_test(a_constant_may_call_any_built_in),
        cmocka_unit_test(words_that_browsers_leave_free_are_names),
        cmocka_unit_test(main_outranks_main_image),
        cmocka_unit_test(a_macro_can_wrap_main_image),
        cmocka_unit_test(uniforms_are_known_by_their_usual_spellings),
        cmocka_unit_test(a_texture_has_its_size_beside_it),
        cmocka_unit_test(inputs_are_those_of_a_white_quad),
        cmocka_unit_test(kodelife_has_inputs_in_a_block),
        cmocka_unit_test(three_js_mixes_old_and_new_names),
        cmocka_unit_test(three_js_supplies_its_functions),
        cmocka_unit_test(a_failed_assertion_colours_its_pixel),
        cmocka_unit_test(a_buffer_keeps_its_alpha),
        cmocka_unit_test(the_version_is_the_one_that_compiles),
        cmocka_unit_test(version_and_extension_may_come_late),
        cmocka_unit_test(a_shader_may_overload_and_redefine_built_ins),
        cmocka_unit_test(globals_may_start_from_uniforms_and_inputs),
        cmocka_unit_test(what_desktop_drivers_ignore_is_ignored),
        cmocka_unit_test(undefined_results_are_those_of_desktop_gpus),
        cmocka_unit_test(defines_come_first),
        cmocka_unit_test(what_lies_outside_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
