// Shadertoy's JSON. The texts here have ' in place of ".
#include "loading.h"

#define TAB(type, name, id, inputs, code)                                                  \
    "{'type': '" type "', 'name': '" name "', 'outputs': [{'id': " id ", 'channel': 0}], " \
    "'inputs': [" inputs "], 'code': '" code "'}"
#define IMAGE(inputs, statements) TAB("image", "Image", "'4dfGRr'", inputs, MAIN(statements))
#define BUFFER_A(inputs, statements) TAB("buffer", "Buffer A", "'4dXGR8'", inputs, MAIN(statements))
#define BUFFER_B(inputs, statements) TAB("buffer", "Buffer B", "'XsXGR8'", inputs, MAIN(statements))
#define INPUT(channel, type, rest) "{'channel': " #channel ", 'type': '" type "'" rest "}"
#define A INPUT(0, "buffer", ", 'id': '4dXGR8'")
#define B INPUT(1, "buffer", ", 'id': 'XsXGR8'")
#define ROWS(sampler) \
    INPUT(0, "texture", ", 'filepath': '/media/a/rows.png', 'sampler': {" sampler "}")
#define JOIN_1(a) a
#define JOIN_2(a, b) a "," b
#define JOIN_3(a, b, c) a "," b "," c
#define FOURTH(a, b, c, d, ...) d
#define JOIN(...) FOURTH(__VA_ARGS__, JOIN_3, JOIN_2, JOIN_1, )(__VA_ARGS__)
#define TOY(...) "{'info': {'name': 'Dots'}, 'renderpass': [" JOIN(__VA_ARGS__) "]}"
#define COUNTER TOY(IMAGE(A, "o = " READ(0) ";"), BUFFER_A(A, "o = " READ(0) " + 1.;"))

static const char *json(const char *text) {
    static char copy[1 << 14];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return copy;
}

static limn_pipeline *load_toy(const char *text) { return load_text("toy.json", json(text)); }

static limn_error assert_toy_refused(const char *text, limn_status status, const char *part) {
    return assert_refused("toy.json", json(text), status, part);
}

static void buffers_run_by_letter_whatever_the_order_of_the_file(void **state) {
    limn_pipeline *pipeline =
        load_toy(TOY(BUFFER_B(A, "o = " READ(0) " + 1.;"),
                     IMAGE(A "," B, "o = vec4(" READ(0) ".x, " READ(1) ".xw, 0);"),
                     BUFFER_A(B, "o = " READ(1) " + 1.;")));
    assert_string_equal(names_of(pipeline), "Buffer A|Buffer B|Image|");
    assert_contains(files_of(pipeline), "toy.json|");
    assert_string_equal(warnings_of(pipeline), "");
    assert_draws(pipeline, 9, 19, 20, 20, 1);
}

static void every_wrapping_and_encoding_draws_alike(void **state) {
    static const char *const texts[] = {
        "{'note': '\\u0000', 'Shader': " COUNTER "}", "[" COUNTER "]",
        "{'numShaders': 1, 'shaders': [" COUNTER "]}", "\xef\xbb\xbf\r\n " COUNTER "\r\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_draws(load_toy(texts[i]), 2, 3, 3, 3, 1);

    const char *narrow = json(COUNTER);
    char wide[2 * sizeof COUNTER] = "\xff\xfe";
    for (size_t i = 0; narrow[i]; i++) wide[2 + 2 * i] = narrow[i];
    limn_shader shader = limn_default_shader("<stdin>");
    shader.text = wide;
    shader.length = sizeof wide;
    limn_pipeline *pipeline = load_shader(&shader);
    assert_string_equal(files_of(pipeline), "");
    assert_draws(pipeline, 2, 3, 3, 3, 1);

    pipeline = load_toy("[" COUNTER "," TOY(IMAGE("", "o = vec4(0);")) "]");
    assert_contains(warnings_of(pipeline), "holds 2 shaders, and limn draws the first, 'Dots'");
    assert_draws(pipeline, 2, 3, 3, 3, 1);
}

static void older_keys_and_ids_are_read(void **state) {
#define OLD_INPUTS                                      \
    "{'channel': '0', 'ctype': 'buffer', 'id': '257'}," \
    "{'channel': 1, 'ctype': 'buffer', 'id': 9, 'src': '/media/previz/buffer01.png'}"
    limn_pipeline *pipeline = load_toy(TOY(
        TAB("image", "", "37", OLD_INPUTS, MAIN("o = vec4(" READ(0) ".x, " READ(1) ".x, 0, 0);")),
        TAB("buffer", "", "258", "", MAIN("o = vec4(2);")),
        TAB("buffer", "Buf A", "257", "", MAIN("o = vec4(1);"))));
    assert_string_equal(names_of(pipeline), "Buffer A|Buffer B|Image|");
    assert_draws(pipeline, 0, 1, 2, 0, 1);
}

#define COMMON(code) TAB("common", "Common", "0", "", code)

static void common_code_and_the_callers_own_reach_every_pass(void **state) {
    write_text("extra.glsl", "const float extra = 4.;");
    write_text("toy.json", json(TOY(IMAGE(A, "o = " READ(0) " + sum();"),
                                    COMMON("float sum() { return extra + GIVEN; }"),
                                    BUFFER_A("", "o = vec4(sum());"))));
    limn_shader shader = limn_default_shader("toy.json");
    shader.defines = (const char *[]){"GIVEN=1.", NULL};
    shader.common_files = (const char *[]){"extra.glsl", NULL};
    assert_draws(load_shader(&shader), 0, 10, 10, 10, 1);
}

static void an_error_names_the_tab_and_its_line(void **state) {
    limn_error error = assert_toy_refused(
        TOY(IMAGE(A, ""), COMMON("\\n\\n"), BUFFER_A("", "\\r\\n\\r\\no = oops;")),
        LIMN_ERROR_SOURCE,
        "toy.json (Buffer A):3: error: 'oops' is not declared\n    3 | o = oops;");
    assert_int_equal(error.line, 3);
    assert_toy_refused(TOY(IMAGE("", ""), COMMON("\\nfloat x = oops;")), LIMN_ERROR_SOURCE,
                       "toy.json (Common):2: error");
}

static void a_buffer_is_sampled_as_its_input_says(void **state) {
#define RAMP(sampler)                                                                             \
    TOY(IMAGE(INPUT(0, "buffer", ", 'id': '4dXGR8', 'sampler': {'vflip': 'false', " sampler "}"), \
              "o = vec4(texture(iChannel0, vec2(1.75 / 8., 0)).x, "                               \
              "texture(iChannel0, vec2(-.5 / 8., 0)).x, textureLod(iChannel0, vec2(0), 9.).x, "   \
              "0);"),                                                                             \
        BUFFER_A("", "o = vec4(f.x);"))
    assert_draws(load_toy(RAMP("'filter': 'linear', 'wrap': 'clamp'")), 0, 1.75f, 0.5f, 0.5f, 1);
    assert_draws(load_toy(RAMP("'filter': 'nearest', 'wrap': 'repeat'")), 0, 1.5f, 7.5f, 0.5f, 1);
    assert_draws(load_toy(RAMP("'filter': 'mipmap', 'wrap': 'clamp'")), 0, 1.75f, 0.5f, 4, 1);
}

#define SHOW_ROWS(sampler) \
    TOY(IMAGE(ROWS(sampler), "o = vec4(" READ(0) ".r, iChannelResolution[0].xy, 0);"))

static void a_picture_is_found_beside_the_file(void **state) {
    write_rows("toys/rows.png");
    limn_pipeline *pipeline = load_text("toys/a.json", json(SHOW_ROWS("'vflip': 'true'")));
    assert_contains(files_of(pipeline), "toys/rows.png|");
    assert_draws(pipeline, 0, 0.8f, 4, 2, 1);
    write_rows("media/a/rows.png");
    assert_draws(load_toy(SHOW_ROWS("'vflip': 'false'")), 0, 0.2f, 4, 2, 1);
    assert_draws(load_toy(SHOW_ROWS("'vflip': false, 'srgb': true")), 0, 0.0331f, 4, 2, 1);

    write_text("media/a/rows.png", "not a picture");
    limn_shader shader = limn_default_shader("toy.json");
    limn_error error;
    assert_null(limn_compile_pipeline(&shader, &error));
    assert_contains(error.message, "media/a/rows.png");
}

static void a_missing_picture_is_named_until_it_is_set(void **state) {
    limn_pipeline *pipeline = load_toy(SHOW_ROWS("'vflip': 'false'"));
    assert_contains(warnings_of(pipeline), "/media/a/rows.png");
    assert_contains(warnings_of(pipeline), " --set iChannel0=FILE|");
    assert_pixel(pipeline, 0, 0, 1, 1, 1);
    write_rows("mine.png");
    assert_true(limn_pipeline_set_sampler(pipeline, NULL, "iChannel0", "mine.png", NULL, NULL));
    assert_string_equal(warnings_of(pipeline), "");
    assert_draws(pipeline, 0, 0.2f, 4, 2, 1);

    pipeline = load_toy(TOY(IMAGE(ROWS(""), ""), BUFFER_A(ROWS(""), "o = " READ(0) ";")));
    assert_contains(warnings_of(pipeline), " --set 'Buffer A:iChannel0=FILE'|");
    assert_null(strstr(warnings_of(pipeline), "Image"));
    limn_pipeline_destroy(pipeline);
}

static void each_channel_has_its_resolution(void **state) {
    limn_pipeline *pipeline = load_toy(
        TOY(IMAGE(A "," INPUT(2, "keyboard", ""),
                  "o = vec4(iChannelResolution[0].x, iChannelResolution[2].xy, 0) + " READ(2) ";"),
            BUFFER_A("", "")));
    const lm_pipeline_pass *image = lm_find_pass(pipeline, NULL, NULL);
    assert_true(image->connections[lm_find_sampler(image, "iChannel2", NULL)->texture].is_keyboard);
    assert_string_equal(warnings_of(pipeline), "");
    assert_draws(pipeline, 0, TEST_WIDTH, 256, 3, 1);
}

static void what_limn_lacks_is_named(void **state) {
#define READING(type) TOY(IMAGE(INPUT(0, type, ""), "o = " READ(0) ";"))
    static const char *const cases[][2] = {
        {READING("music"), "iChannel0 reads sound"},
        {READING("musicstream"), "iChannel0 reads sound"},
        {READING("mic"), "microphone"},
        {READING("video"), "a video"},
        {READING("webcam"), "webcam"},
        {READING("buffer"), "no tab"},
        {READING("smell"), "'smell'"},
        {TOY(IMAGE("", ""), TAB("sound", "Sound", "1", "", "?")), "the sound pass"},
        {TOY(IMAGE("", ""), TAB("cubemap", "Cube A", "1", "", "?")), "the cube map pass"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        limn_pipeline *pipeline = load_toy(cases[i][0]);
        assert_contains(warnings_of(pipeline), cases[i][1]);
        assert_draws(pipeline, 0, 0, 0, 0, 1);
    }
    assert_toy_refused(TOY(IMAGE(INPUT(1, "cubemap", ""), "o = texture(iChannel1, f.xyy);")),
                       LIMN_ERROR_UNSUPPORTED, "iChannel1 reads a cube map");
    assert_toy_refused(TOY(IMAGE(INPUT(1, "volume", ""), "o = texture(iChannel1, f.xyy);")),
                       LIMN_ERROR_UNSUPPORTED, "iChannel1 reads a volume");
}

static void broken_json_names_the_file_and_the_cause(void **state) {
    static const char *const cases[][2] = {
        {"{\n'renderpass': [\n}", "toy.json:3: error: the JSON is broken at column 1"},
        {"{\n'renderpass': [", "toy.json:2: error: the JSON is cut short"},
        {"{'renderpass': [{'code': 'void ma", "toy.json:1: error: the JSON is cut short"},
        {"{'name': 'limn'}", "toy.json is JSON, but not a Shadertoy export"},
        {"[]", "not a Shadertoy export"},
        {"{'Error': 'Shader not found'}", "an error from Shadertoy: Shader not found"},
        {TOY(""), "no image pass"},
        {TOY(IMAGE("", ""), IMAGE("", "")), "two image passes"},
        {TOY("{'type': 'image'}"), "Image has no \"code\""},
        {TOY("7"), "\"type\""},
        {TOY(IMAGE(INPUT(4, "keyboard", ""), "")), "\"channel\" from 0 to 3"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_toy_refused(cases[i][0], LIMN_ERROR_SOURCE, cases[i][1]);
}

// The buffers' code is wrong, so the limit comes before any compiling.
static void too_many_passes_are_refused_first(void **state) {
    char text[4096], *end = stpcpy(text, "{'renderpass': [" IMAGE("", ""));
    for (int i = 1; i < LIMN_MAX_PASSES; i++)
        end = stpcpy(end, ", {'type': 'buffer', 'code': 'x'}");
    stpcpy(end, "]}");
    assert_toy_refused(text, LIMN_ERROR_SOURCE, "toy.json (Buffer 1):1:");
    stpcpy(end, ", {'type': 'buffer', 'code': 'x'}]}");
    assert_toy_refused(text, LIMN_ERROR_LIMIT, "limit of 32 passes");
}

static void a_buffer_gives_a_field_and_still_feeds_itself(void **state) {
    write_text("toy.json",
               json(TOY(IMAGE(A, "o = " READ(0) ";"),
                        BUFFER_A(A, "float d = " READ(0) ".x - 10.; o = vec4(d + 12.);"))));
    limn_shader shader = limn_default_shader("toy.json");
    shader.pass = "Buffer A";
    shader.field = "d";
    limn_pipeline *pipeline = load_shader(&shader);
    assert_float_equal(field_of(pipeline, "Buffer A", 3), 2 * 3 - 10, 0);
    assert_draws(pipeline, 3, 8, 8, 8, 1);

    limn_error error;
    shader.pass = "Buffer C";
    assert_null(limn_compile_pipeline(&shader, &error));
    assert_contains(error.message, "the passes are 'Buffer A', 'Image'");
}

static void one_program_cannot_hold_an_export(void **state) {
    assert_contains(compile_text_error(json(COUNTER)).message, "call limn_compile_pipeline");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(buffers_run_by_letter_whatever_the_order_of_the_file),
        test_in_folder(every_wrapping_and_encoding_draws_alike),
        test_in_folder(older_keys_and_ids_are_read),
        test_in_folder(common_code_and_the_callers_own_reach_every_pass),
        test_in_folder(an_error_names_the_tab_and_its_line),
        test_in_folder(a_buffer_is_sampled_as_its_input_says),
        test_in_folder(a_picture_is_found_beside_the_file),
        test_in_folder(a_missing_picture_is_named_until_it_is_set),
        test_in_folder(each_channel_has_its_resolution),
        test_in_folder(what_limn_lacks_is_named),
        test_in_folder(broken_json_names_the_file_and_the_cause),
        test_in_folder(too_many_passes_are_refused_first),
        test_in_folder(a_buffer_gives_a_field_and_still_feeds_itself),
        test_in_folder(one_program_cannot_hold_an_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
