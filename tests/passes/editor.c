// The directives of the Shader Toy extension for Visual Studio Code.
#include "loading.h"

#define COUNTER "#iChannel0 \"self\"\n" MAIN("o = " READ(0) " + 1.;")

static void a_plain_shader_is_one_pass(void **state) {
    limn_pipeline *pipeline = load_text("a.glsl", MAIN("o = vec4(2);"));
    assert_string_equal(names_of(pipeline), "Image|");
    assert_string_equal(files_of(pipeline), "a.glsl|");
    assert_draws(pipeline, 0, 2, 2, 2, 1);

    limn_shader shader = limn_default_shader(NULL);
    shader.expression = "p.x + 2.";
    pipeline = load_shader(&shader);
    assert_float_equal(field_of(pipeline, NULL, 0), 2.5, 0);
    limn_pipeline_destroy(pipeline);
}

static void a_file_that_is_named_twice_is_one_pass(void **state) {
    write_text("lib/count.glsl", COUNTER);
    write_text("lib/double.glsl", "#iChannel0 'count.glsl'\r\n" MAIN("o = 2. * " READ(0) ";"));
    limn_pipeline *pipeline =
        load_text("a.glsl", "#iChannel7 \"file://lib\\double.glsl\" // a comment\n"
                            "  # iChannel0 \"file://./lib/../lib/count.glsl\"\n" MAIN(
                                "o = vec4(" READ(0) ".x, " READ(7) ".xw, 0);"));
    assert_string_equal(names_of(pipeline), "count.glsl|double.glsl|Image|");
    assert_draws(pipeline, 4, 5, 10, 10, 1);
}

static void a_cycle_closes_on_the_last_frame(void **state) {
    write_text("x.glsl", "#iChannel0 \"file://y.glsl\"\n" MAIN("o = " READ(0) " + 1.;"));
    write_text("y.glsl", "#iChannel0 \"file://x.glsl\"\n" MAIN("o = " READ(0) " + 1.;"));
    limn_pipeline *pipeline =
        load_text("a.glsl", "#iChannel1 \"file://x.glsl\"\n#iChannel0 \"file://y.glsl\"\n" MAIN(
                                "o = vec4(" READ(1) ".x, " READ(0) ".x, 0, 0);"));
    assert_string_equal(names_of(pipeline), "y.glsl|x.glsl|Image|");
    assert_draws(pipeline, 9, 20, 19, 0, 1);
}

static void the_picture_can_be_read_as_a_buffer(void **state) {
#define FROM_ALPHA MAIN("o = " READ(0) ".wwww + 2.;")
    limn_pipeline *pipeline = load_text("a.glsl", "#iChannel0 \"file://self\"\n" FROM_ALPHA);
    assert_string_equal(names_of(pipeline), "Image|Screen|");
    assert_draws(pipeline, 2, 6, 6, 6, 1);
    assert_draws(load_text("a.glsl", "#iChannel0 \"a.glsl\"\n" FROM_ALPHA), 2, 6, 6, 6, 1);
    write_text("b.glsl", "#iChannel0 \"a.glsl\"\n" FROM_ALPHA);
    assert_draws(load_text("a.glsl", "#iChannel0 \"b.glsl\"\n" FROM_ALPHA), 2, 12, 12, 12, 1);
    assert_draws(load_text("a.glsl",
                           "#iChannel0 \"self\"\n"
                           "void main() { gl_FragColor = texture2D(iChannel0, vec2(.5)) + .25; }"),
                 1, 0.5f, 0.5f, 0.5f, 0.5f);
}

static void only_the_entry_decides_whether_the_screen_is_opaque(void **state) {
#define HALVES "#iChannel0 \"self\"\n" MAIN("o = " READ(0) " + .5;") "\n"
#define OWN_MAIN "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }\n"
    assert_draws(load_text("a.glsl", HALVES OWN_MAIN), 0, .5f, .5f, .5f, .5f);
    assert_draws(load_text("a.glsl", HALVES "#ifdef ALONE\n" OWN_MAIN "#endif"), 0, .5f, .5f, .5f,
                 1);
    assert_draws(load_text("a.glsl", HALVES "struct Lights { float main; };"), 0, .5f, .5f, .5f, 1);
}

static void a_picture_that_reads_itself_gives_a_field(void **state) {
    write_text("a.glsl",
               "#iChannel0 \"self\"\n" MAIN("float d = " READ(0) ".w - 9.; o = vec4(d + 11.);"));
    limn_shader shader = limn_default_shader("a.glsl");
    shader.field = "d";
    limn_pipeline *pipeline = load_shader(&shader);
    assert_float_equal(field_of(pipeline, NULL, 3), 2 * 3 - 9, 0);
    limn_pipeline_destroy(pipeline);
}

static void settings_choose_the_filter_and_the_wrap(void **state) {
#define RAMP(settings)                                                            \
    load_text("a.glsl", settings "#iChannel0 \"ramp.glsl\"\n" MAIN(               \
                            "o = vec4(texture(iChannel0, vec2(1.75 / 8., 0)).x, " \
                            "texture(iChannel0, vec2(-1.5 / 8., 0)).x, "          \
                            "textureLod(iChannel0, vec2(.5 / 8.), 9.).x, 0);"))
    write_text("ramp.glsl", MAIN("o = vec4(f.x);"));
    assert_draws(RAMP(""), 0, 1.75f, 6.5f, 0.5f, 1);
    assert_draws(RAMP("#iChannel0::MagFilter \"Nearest\"\n#iChannel0::WrapMode \"Clamp\"\n"), 0,
                 1.5f, 0.5f, 0.5f, 1);
    assert_draws(
        RAMP("#iChannel0::MinFilter \"LinearMipMapLinear\"\n#iChannel0::WrapMode \"Mirror\"\n"), 0,
        1.75f, 1.5f, 4, 1);
}

static void a_picture_is_beside_the_file_that_names_it(void **state) {
    write_rows("lib/rows.PNG");
    write_text("lib/inputs.glsl", "#iChannel0 \"file://rows.PNG\"\n");
    limn_pipeline *pipeline =
        load_text("a.glsl", "#include \"lib/inputs.glsl\"\n" MAIN("o = " READ(0) ";"));
    assert_string_equal(files_of(pipeline), "a.glsl|lib/inputs.glsl|lib/rows.PNG|");
    assert_draws(pipeline, 0, 0.8f, 0, 0, 1);
}

static void an_input_that_cannot_be_had_is_named(void **state) {
#define READING(name) "\n#iChannel0 \"" name "\"\n" MAIN("o = " READ(0) ";")
    static const char *const cases[][2] = {{READING("file://wood.jpg"), "wood.jpg"},
                                           {READING("https://example.com/a.png"), "does not fetch"},
                                           {READING("file://song.mp3"), "sound"},
                                           {READING("file://film.mp4"), "video"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        limn_pipeline *pipeline = load_text("a.glsl", cases[i][0]);
        assert_contains(warnings_of(pipeline), cases[i][1]);
        assert_contains(warnings_of(pipeline), "--set iChannel0=FILE");
        assert_draws(pipeline, 0, 0, 0, 0, 1);
    }
    assert_refused("a.glsl", READING("file://b.glsl"), LIMN_ERROR_FILE,
                   "a.glsl:2: error: cannot find the shader 'b.glsl'");
    write_text("b.glsl", "\n\n" MAIN("o = oops;"));
    assert_refused("a.glsl", READING("file://b.glsl"), LIMN_ERROR_SOURCE, "b.glsl:3: error");
    assert_refused("a.glsl",
                   "#iChannel0 \"sky_{}.jpg\"\n#iChannel0::Type \"CubeMap\"\n" MAIN(
                       "o = texture(iChannel0, f.xyy);"),
                   LIMN_ERROR_UNSUPPORTED, "sky_{}.jpg: a cube map");
}

static void uniforms_have_defaults_and_ranges(void **state) {
    limn_pipeline *pipeline =
        load_text("a.glsl", "float early() { return gain; }\n"
                            "#iUniform float gain = -1.5 in { -2, 5.0 } step 0.5 // a slider\n"
                            "#iUniform color3 tint = color3(.25)\n"
                            "#iUniform ivec2 cell = ivec2(3, 4) in {0, ivec2(8, 9)}\n"
                            "#iUniform float time in { 1e1, 20 };\n" MAIN(
                                "o = vec4(early() + tint.b, cell.y, time, 0);"));
    const lm_pipeline_pass *pass = lm_find_pass(pipeline, NULL, NULL);
    const limn_parameter_info *param;
    for (size_t i = 0; (param = limn_program_parameter(pass->info.program, i)); i++) {
        const lm_parameter_range *range = &pass->ranges[i];
        assert_int_equal(range->is_given, strcmp(param->name, "tint") != 0);
        if (!strcmp(param->name, "gain"))
            assert_true(range->low[0] == -2 && range->high[0] == 5 && range->step[0] == 0.5);
        if (!strcmp(param->name, "cell")) assert_true(range->low[1] == 0 && range->high[1] == 9);
    }
    assert_pixel(pipeline, 0, -1.25f, 4, 10, 1);
    assert_true(limn_values_set_float(pass->info.values, "gain", 2, NULL));
    assert_draws(pipeline, 0, 2.25f, 4, 10, 1);
}

static void the_keyboard_has_no_key_down(void **state) {
    assert_draws(
        load_text("a.glsl",
                  "#iKeyboard\n#iKeyboard\n#iFirstPersonControls\n#StrictCompatibility\n" MAIN(
                      "o = vec4(isKeyDown(Key_A) || isKeyToggled(Key_0), Key_F2, "
                      "textureSize(iKeyboard, 0).x, 0) * iViewMatrix;")),
        0, 0, 113, 256, 1);
}

static void a_wrong_directive_is_shown_at_its_line(void **state) {
    static const char *const cases[][2] = {
        {"#iChannel0", "needs \"file://NAME\""},
        {"#iChannel0 \"self\" twice", "the end of the line in place of 'twice'"},
        {"#iChannel0::Wrap \"Clamp\"", "WrapMode"},
        {"#iChannel0::WrapMode \"Edge\"", "\"Mirror\" in place of '\"Edge\"'"},
        {"#iUniform mat2 m = 1", "a type"},
        {"#iUniform float x", "'= VALUE'"},
        {"#iUniform int n = 1.5", "a whole number"},
        {"#iUniform float x = 1e99", "fits a float"},
        {"#iUniform vec3 v = vec3(1, 2)", "another number"},
        {"#iUniform vec2 v = vec2(1, 2, 3)", "')'"},
        {"#iUniform float x in { 0 }", "','"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, "#iUniform float y = 1\n\n%s\n" MAIN(""), cases[i][0]);
        assert_int_equal(assert_refused("a.glsl", text, LIMN_ERROR_SOURCE, cases[i][1]).line, 3);
    }
    assert_refused("a.glsl", "#iVertex \"file://v.glsl\"\n", LIMN_ERROR_UNSUPPORTED, "vertex");
    assert_refused("a.glsl", "#iKeyboard\n#iUniform float y = 1\n" MAIN("\no = oops;"),
                   LIMN_ERROR_SOURCE, "a.glsl:4: error");
}

static void a_condition_can_hide_directives(void **state) {
    static const char text[] =
        "#ifdef EDITOR\n#iChannel0 \"gone.glsl\"\n#iUniform float g = 0.\n#iKeyboard\n#iUniform ?\n"
        "#else\nconst float g = 1.;\n#endif\n" MAIN("o = vec4(0, g, 0, 1);");
    assert_green(text);
    assert_draws(load_text("a.glsl", text), 0, 0, 1, 0, 1);
    assert_contains(compile_text_error(COUNTER).message, "call limn_compile_pipeline");
}

// No file has an entry, so the limit comes before any compiling.
static void a_chain_of_files_ends_at_the_limit(void **state) {
    for (int i = 1; i <= LIMN_MAX_PASSES; i++) {
        char name[32], text[64];
        snprintf(name, sizeof name, "%d.glsl", i);
        snprintf(text, sizeof text, "#iChannel0 \"%d.glsl\"\n", i + 1);
        write_text(name, text);
    }
    assert_refused("a.glsl", "#iChannel0 \"1.glsl\"\n", LIMN_ERROR_LIMIT,
                   "'32.glsl' is past the limit of 32 passes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_plain_shader_is_one_pass),
        test_in_folder(a_file_that_is_named_twice_is_one_pass),
        test_in_folder(a_cycle_closes_on_the_last_frame),
        test_in_folder(the_picture_can_be_read_as_a_buffer),
        test_in_folder(only_the_entry_decides_whether_the_screen_is_opaque),
        test_in_folder(a_picture_that_reads_itself_gives_a_field),
        test_in_folder(settings_choose_the_filter_and_the_wrap),
        test_in_folder(a_picture_is_beside_the_file_that_names_it),
        test_in_folder(an_input_that_cannot_be_had_is_named),
        test_in_folder(uniforms_have_defaults_and_ranges),
        test_in_folder(the_keyboard_has_no_key_down),
        test_in_folder(a_wrong_directive_is_shown_at_its_line),
        test_in_folder(a_condition_can_hide_directives),
        test_in_folder(a_chain_of_files_ends_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
