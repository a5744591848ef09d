// The passes that glslViewer and glsl-canvas make of one file.
#include "loading.h"

#define HEAD                                                              \
    "uniform sampler2D u_buffer0, u_buffer1, u_doubleBuffer0, u_scene;\n" \
    "#define AT(sampler) texture2D(sampler, vec2(.5))\nvoid main() {\n"

static const char all_kinds[] = HEAD
    "#if defined(POSTPROCESSING)\ngl_FragColor = AT(u_scene) + AT(u_buffer1).x * 100.;\n"
    "#elif defined( DOUBLE_BUFFER_0 )\ngl_FragColor = AT(u_doubleBuffer0) + AT(u_buffer1);\n"
    "#elif defined(BUFFER_1)\ngl_FragColor = AT(u_buffer0) + 1.;\n"
    "#else\n#ifdef BUFFER_0\ngl_FragColor = AT(u_buffer1) + 1.;\n"
    "#else\ngl_FragColor = vec4(AT(u_buffer0).x, AT(u_doubleBuffer0).x, 0, 0);\n#endif\n#endif\n}";

static void the_kinds_run_in_glslviewers_order(void **state) {
    limn_pipeline *pipeline = load_text("a.frag", all_kinds);
    assert_string_equal(names_of(pipeline), "BUFFER_0|BUFFER_1|DOUBLE_BUFFER_0|Scene|Image|");
    assert_string_equal(warnings_of(pipeline), "");
    assert_draws(pipeline, 2, 605, 600 + 2 + 4 + 6, 600, 600);
}

static void a_define_chooses_one_pass(void **state) {
    write_text("a.frag", all_kinds);
    limn_shader shader = limn_default_shader("a.frag");
    shader.defines = (const char *[]){"BUFFER_1", NULL};
    limn_pipeline *pipeline = load_shader(&shader);
    assert_string_equal(names_of(pipeline), "Image|");
    assert_draws(pipeline, 2, 1, 1, 1, 2);
}

static void a_macro_with_no_sampler_makes_no_pass(void **state) {
    limn_pipeline *pipeline = load_text(
        "a.frag",
        "void main() { gl_FragColor = vec4(1);\n"
        "#if defined(POSTPROCESSING) || defined(BUFFER_0)\ngl_FragColor *= 2.;\n#endif\n}");
    assert_string_equal(names_of(pipeline), "Image|");
    assert_draws(pipeline, 0, 1, 1, 1, 1);
}

#define RAMP(own)                                                                \
    HEAD "#ifdef BUFFER_0\ngl_FragColor = vec4(gl_FragCoord.x)" own ";\n#else\n" \
         "gl_FragColor = vec4(texture2D(u_buffer0, vec2(1.75 / 8., 0)).x, "      \
         "texture2D(u_buffer0, vec2(-.5 / 8., 0)).x, 0, 0);\n#endif\n}"

static void each_host_samples_in_its_own_way(void **state) {
    assert_draws(load_text("a.frag", RAMP("")), 0, 1.75f, 7.5f, 0, 0);
    limn_shader shader = limn_default_shader("a.frag");
    shader.host = "glslcanvas";
    assert_draws(load_shader(&shader), 0, 1.5f, 0.5f, 0, 0);
    assert_draws(load_text("a.frag", RAMP(" + AT(u_buffer0)")), 0, 1.5f, 0.5f, 0, 0);
    shader.host = "glslviewer";
    assert_draws(load_shader(&shader), 0, 1.75f, 7.5f, 0, 0);
}

static void sizes_and_pyramids_get_a_warning(void **state) {
    limn_pipeline *pipeline =
        load_text("a.frag", "uniform sampler2D u_buffer0; // 512x512\nvoid main() {\n"
                            "#if defined(BUFFER_0)\n#elif defined(PYRAMID_0)\n#endif\n}");
    assert_contains(warnings_of(pipeline), "gives u_buffer0 a size of its own");
    assert_contains(warnings_of(pipeline), "PYRAMID_0");
    limn_pipeline_destroy(pipeline);
}

static void too_many_buffers_are_refused(void **state) {
    char text[4096], *end = text;
    for (int i = 0; i < LIMN_MAX_PASSES; i++)
        end += sprintf(end, "#ifdef BUFFER_%d\nu_buffer%d\n#endif\n", i, i);
    assert_refused("a.frag", text, LIMN_ERROR_LIMIT, "limit of 32 passes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_kinds_run_in_glslviewers_order),
        test_in_folder(a_define_chooses_one_pass),
        test_in_folder(a_macro_with_no_sampler_makes_no_pass),
        test_in_folder(each_host_samples_in_its_own_way),
        test_in_folder(sizes_and_pyramids_get_a_warning),
        test_in_folder(too_many_buffers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
