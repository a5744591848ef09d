// Giving a sampler a picture, a pass or a shader file.
#include "loading.h"

#define SHOW MAIN("o = " READ(0) ";")

static void set(limn_pipeline *pipeline, const char *pass, const char *sampler, const char *value,
                const limn_shader *like) {
    limn_error error;
    if (!limn_pipeline_set_sampler(pipeline, pass, sampler, value, like, &error))
        fail_msg("%s", error.message);
}

static void a_picture_takes_words_and_replaces_a_buffer(void **state) {
    write_rows("a,b.png");
    write_text("five.glsl", MAIN("o = vec4(5);"));
    limn_pipeline *pipeline = load_text("a.glsl", "#iChannel0 \"five.glsl\"\n" SHOW);
    assert_pixel(pipeline, 0, 5, 5, 5, 1);
    set(pipeline, NULL, "iChannel0", "a,b.png", NULL);
    assert_contains(files_of(pipeline), "a,b.png|");
    assert_pixel(pipeline, 0, 0.8f, 0, 0, 1);
    set(pipeline, "Image", "iChannel0", "a,b.png,noflip", NULL);
    assert_pixel(pipeline, 0, 0.2f, 0, 0, 1);
    set(pipeline, NULL, "iChannel0", "five.glsl", NULL);
    assert_string_equal(names_of(pipeline), "five.glsl|Image|");
    assert_draws(pipeline, 0, 5, 5, 5, 1);
}

static void a_shader_file_joins_with_its_own_inputs(void **state) {
    write_text("lib/count.glsl", "#iChannel0 \"self\"\n#iUniform float pace = 2\n" MAIN(
                                     "o = " READ(0) " + pace * SCALE;"));
    write_text("count.glsl", MAIN("o = vec4(f.x);"));
    limn_pipeline *pipeline = load_text(
        "a.glsl",
        MAIN("o = vec4(" READ(0) ".w, " READ(1) ".x, texture(iChannel2, vec2(-.5 / 8.)).x, 0);"));
    limn_shader like = limn_default_shader(NULL);
    like.defines = (const char *[]){"SCALE=3.", NULL};
    set(pipeline, NULL, "iChannel0", "lib/count.glsl", &like);
    set(pipeline, NULL, "iChannel1", "./lib/count.glsl", &like);
    set(pipeline, NULL, "iChannel2", "count.glsl,clamp", NULL);
    assert_string_equal(names_of(pipeline), "count.glsl|count.glsl 2|Image|");
    assert_pixel(pipeline, 1, 12, 12, 0.5f, 1);
    set(pipeline, NULL, "iChannel2", "count.glsl 2", NULL);
    assert_draws(pipeline, 1, 12, 12, 7.5f, 1);
}

static void the_picture_reads_itself_with_its_alpha_and_values(void **state) {
    write_rows("rows.png");
    limn_pipeline *pipeline = load_text(
        "a.glsl", "uniform float pace;\n" MAIN("o = " READ(0) ".wwww + pace + " READ(1) ".r;"));
    assert_true(limn_values_set_float(limn_pipeline_pass(pipeline, 0)->values, "pace", 2, NULL));
    set(pipeline, NULL, "iChannel1", "rows.png", NULL);
    set(pipeline, NULL, "iChannel0", "self", NULL);
    assert_string_equal(names_of(pipeline), "Image|Screen|");
    assert_string_equal(files_of(pipeline), "a.glsl|rows.png|");
    assert_pixel(pipeline, 1, 5.6f, 5.6f, 5.6f, 1);
    set(pipeline, NULL, "iChannel1", "rows.png,noflip", NULL);
    assert_draws(pipeline, 1, 4.4f, 4.4f, 4.4f, 1);
}

static void a_buffer_wraps_as_a_picture_does_in_the_readers_host(void **state) {
    write_text("ramp.glsl", MAIN("o = vec4(f.x);"));
    limn_pipeline *pipeline = load_text(
        "a.glsl", "varying vec2 vTexCoord; uniform sampler2D tex0;\n"
                  "void main() { gl_FragColor = texture2D(tex0, vec2(-.5 / 8., vTexCoord.y)); }");
    set(pipeline, NULL, "tex0", "ramp.glsl", NULL);
    assert_pixel(pipeline, 0, 0.5f, 0.5f, 0.5f, 0.5f);
    set(pipeline, NULL, "tex0", "ramp.glsl,repeat", NULL);
    assert_draws(pipeline, 0, 7.5f, 7.5f, 7.5f, 7.5f);
}

static void a_field_and_its_buffer_get_the_same_picture(void **state) {
    write_rows("rows.png");
    write_text("sum.glsl", "#iChannel0 \"self\"\n" MAIN(
                               "float d = " READ(0) ".r + " READ(1) ".r; o = vec4(d);"));
    write_text("a.glsl", "#iChannel0 \"sum.glsl\"\n" SHOW);
    limn_shader shader = limn_default_shader("a.glsl");
    shader.pass = "sum.glsl";
    shader.field = "d";
    limn_pipeline *pipeline = load_shader(&shader);
    set(pipeline, "sum.glsl", "iChannel1", "rows.png", &shader);
    assert_float_equal(field_of(pipeline, "sum.glsl", 2), 2.4, 1e-5);
    limn_pipeline_destroy(pipeline);
}

static void a_refusal_leaves_the_pipeline_as_it_was(void **state) {
    static const char *const cases[][3] = {
        {"iChannel1", "self", "no sampler named 'iChannel1'"},
        {"iChannel0", "gone.png", "gone.png"},
        {"iChannel0", "gone.glsl", "cannot read gone.glsl"},
        {"iChannel0", "a.png,blurry", "'blurry' is not a filter"},
        {"iChannel0", "toy.json", "toy.json is JSON"},
        {"iChannel0", "bad.glsl", "bad.glsl:1: error"}};
    write_text("toy.json", "{}");
    write_text("bad.glsl", "oops");
    limn_pipeline *pipeline = load_text("a.glsl", SHOW);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        limn_error error;
        assert_false(
            limn_pipeline_set_sampler(pipeline, NULL, cases[i][0], cases[i][1], NULL, &error));
        assert_contains(error.message, cases[i][2]);
        assert_string_equal(names_of(pipeline), "Image|");
    }
    limn_pipeline_destroy(pipeline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_picture_takes_words_and_replaces_a_buffer),
        test_in_folder(a_shader_file_joins_with_its_own_inputs),
        test_in_folder(the_picture_reads_itself_with_its_alpha_and_values),
        test_in_folder(a_buffer_wraps_as_a_picture_does_in_the_readers_host),
        test_in_folder(a_field_and_its_buffer_get_the_same_picture),
        test_in_folder(a_refusal_leaves_the_pipeline_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
