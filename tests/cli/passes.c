// Shaders of several passes in each command: replaying, naming a pass, and buffers as fields.
#include "cli/process.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIMN(...) WORDS(LIMN_PROGRAM, __VA_ARGS__)
#define READ(n) "texelFetch(iChannel" #n ", ivec2(f), 0)"
#define MAIN(code) "void mainImage(out vec4 o, vec2 f) {" code "}"

// Each input's id is "A", "B" or a picture's, and its channel is its place in the string.
static json_t *tab(const char *name, const char *inputs, const char *code) {
    json_t *list = json_array();
    for (int i = 0; inputs[i]; i++)
        json_array_append_new(list, json_pack("{ss# ss si ss}", "id", &inputs[i], 1, "type",
                                              inputs[i] == 'p' ? "texture" : "buffer", "channel", i,
                                              "filepath", "/media/a/missing.png"));
    bool is_image = !strcmp(name, "Image");
    return json_pack("{ss ss so s[{ss}] ss}", "name", name, "type", is_image ? "image" : "buffer",
                     "inputs", list, "outputs", "id", is_image ? "I" : name + strlen("Buffer "),
                     "code", code);
}

static void write_toy(json_t *image, json_t *a, json_t *b) {
    json_t *toy = json_pack("{s[ooo*]}", "renderpass", image, a, b);
    assert_int_equal(json_dump_file(toy, "toy.json", 0), 0);
    json_decref(toy);
}

// After frame n, A holds n + 1 times (1, -2, step), and B twice that.
static void write_counters(void) {
    write_toy(tab("Image", "B", "uniform float gain = 1.;" MAIN("o = gain * " READ(0) " / 255.;")),
              tab("Buffer A", "A",
                  "uniform float gain = 1., pace = .25;" MAIN(
                      "o = " READ(0) " + gain * vec4(1, -2, pace, 0);")),
              tab("Buffer B", "A", MAIN("o = 2. * " READ(0) ";")));
}

static json_t *json_of(const char *const *words) {
    bytes output = output_of(words);
    json_t *json = json_loads(output.data, 0, NULL);
    assert_non_null(json);
    free(output.data);
    return json;
}

static double number_of(const char *key, const char *const *words) {
    json_t *json = json_of(words), *value = json_object_get(json, key);
    assert_non_null(value);
    double number = json_number_value(json_is_array(value) ? json_array_get(value, 0) : value);
    json_decref(json);
    return number;
}

static int red_of(const char *const *words) {
    bytes pixels = output_of(words);
    int red = (uint8_t)pixels.data[0];
    free(pixels.data);
    return red;
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

#define PIXEL(...) RENDER(__VA_ARGS__, "--size=1x1", "-o-")

// The buffers have feedback that shows the last bit of the time, a lag of one frame, and discards.
static void a_part_of_a_film_has_the_bytes_of_the_whole(void **state) {
    enum { SIDE = 20, ROW = 4 * SIDE, FRAME = ROW * SIDE };
    static const char *const buffers[] = {
        MAIN("o = fract(texture(iChannel0, (f + 1.) / iResolution.xy) + f.xyxy * .01 + "
             "float(floatBitsToInt(iTime) % 7) * .1);"),
        MAIN("o = fract(f.xyxy * .03 + iTime);"),
        MAIN("if (int(f.x) % 3 == iFrame % 3) discard; o = vec4(iFrame) / 16.;")};
    for (int i = 0; i < 3; i++) {
        write_toy(tab("Image", "A", MAIN("o = texture(iChannel0, 1. - f / iResolution.xy);")),
                  tab("Buffer A", "B", MAIN("o = " READ(0) ";")), tab("Buffer B", "B", buffers[i]));
#define FILM(...) \
    RENDER("toy.json", "--size=20x20", "--time=-.3", "--fps=30", "--samples=2", "-o-", __VA_ARGS__)
        bytes whole = output_of(FILM("--frames=14"));
        bytes late = output_of(FILM("--first-frame=12", "--frames=2"));
        bytes strip = output_of(FILM("--first-frame=13", "--region=0,5,20,3"));
        assert_memory_equal(late.data, whole.data + 12 * FRAME, 2 * FRAME);
        assert_memory_not_equal(late.data, late.data + FRAME, FRAME);
        assert_memory_equal(strip.data, whole.data + 13 * FRAME + 5 * ROW, 3 * ROW);
        free(whole.data), free(late.data), free(strip.data);
    }
}

static void a_pass_is_found_by_any_of_its_names(void **state) {
    write_counters();
    for (const char **name = WORDS("A", "a", "Buffer A", "buffer-a", "BufA"); *name; name++)
        assert_float_equal(number_of("buffer", LIMN("probe", "toy.json", "--size=4x4", "--frame=9",
                                                    "--json", "--pass", *name)),
                           10, 0);
    expect_error(2, "the passes are 'Buffer A', 'Buffer B', 'Image'",
                 RENDER("toy.json", "--pass=C"));

    write_text("lib/Trail.glsl", MAIN("o = vec4(.2);"));
    write_text("lib/trail.frag", MAIN("o = vec4(.4);"));
    write_text("main.glsl", "#iChannel0 \"lib/Trail.glsl\"\n#iChannel1 \"lib/trail.frag\"\n" MAIN(
                                "o = " READ(0) "+" READ(1) ";"));
    assert_int_equal(red_of(PIXEL("main.glsl", "--pass=lib/Trail.glsl")), 51);
    assert_int_equal(red_of(PIXEL("main.glsl", "--pass=trail.frag")), 102);
    assert_int_equal(red_of(PIXEL("main.glsl", "--pass=main")), 153);
    expect_error(2, "could be the pass", PIXEL("main.glsl", "--pass=trail"));
}

static void a_probe_shows_a_buffers_floats(void **state) {
    write_counters();
    bytes text = output_of(LIMN("probe", "toy.json", "--size=4x4", "--pass=B", "--frame=2"));
    assert_contains(text.data, "pixel 2,2 of Buffer B in frame 2\n");
    assert_contains(text.data, "the buffer holds vec4(6.0, -12.0, 1.5, 0.0)\n");
    free(text.data);

    write_text("self.glsl", "#iChannel0 \"self\"\n" MAIN("o = " READ(0) " + 2.;"));
    assert_float_equal(
        number_of("buffer", LIMN("probe", "self.glsl", "--size=4x4", "--frame=3", "--json")), 8, 0);
}

static void a_discarded_pixel_shows_what_it_held_two_frames_before(void **state) {
    write_toy(
        tab("Image", "A", MAIN("o = " READ(0) ";")),
        tab("Buffer A", "", MAIN("if (iFrame > 3 && f.y < 1.) discard; o = vec4(iFrame) / 255.;")),
        NULL);
    assert_int_equal(red_of(PIXEL("toy.json", "--pass=A", "--first-frame=6")), 2);
    assert_float_equal(number_of("buffer", LIMN("probe", "toy.json", "--size=2x2", "--at=0,1",
                                                "--pass=A", "--frame=7", "--json")),
                       3 / 255.0, 1e-6);
}

static void a_nan_is_followed_back_to_its_pass_and_frame(void **state) {
    write_toy(
        tab("Image", "A", MAIN("o = " READ(0) ";")), tab("Buffer A", "B", MAIN("o = " READ(0) ";")),
        tab("Buffer B", "B", MAIN("o = " READ(0) " + sqrt(f.x - (iFrame == 2 ? 4. : 0.)) - 2.;")));
    for (const char **pass = WORDS("Image", "A", "B"); *pass; pass++)
        assert_contains(
            run(LIMN("probe", "toy.json", "--size=8x8", "--frame=5", "--nan", "--pass", *pass))
                ->errors.data,
            "--pass 'Buffer B' --frame 2 --nan");
    assert_contains(
        run(LIMN("trace", "toy.json", "--size=8x8", "--pass=B", "--field=r", "--level=2",
                 "--frame=5", "--fps=30", "--host=plain", "--json"))
            ->errors.data,
        "limn probe toy.json --pass B --host plain --size 8x8 --frame 5 --fps 30 --point");
}

static void set_reaches_every_pass_or_the_one_that_it_names(void **state) {
    write_counters();
    assert_int_equal(red_of(PIXEL("toy.json", "--first-frame=4", "--set=gain=3")), 5 * 3 * 2 * 3);
    assert_int_equal(red_of(PIXEL("toy.json", "--first-frame=4", "--set=Buffer A:gain=3",
                                  "--set=Buffer A:pace=1")),
                     5 * 3 * 2);
    assert_int_equal(
        red_of(PIXEL("toy.json", "--first-frame=4", "--set=gain=3", "--set=image:gain=2")),
        5 * 3 * 2 * 2);
    expect_error(2, "Buffer B has no uniform 'gain'", PIXEL("toy.json", "--set=B:gain=3"));
    const outcome *got = expect_error(2, "no uniform 'gian'", PIXEL("toy.json", "--set=gian=3"));
    assert_int_equal(count_of(got->errors.data, "gain"), 1);
}

static void a_bare_sampler_never_takes_the_place_of_a_buffer(void **state) {
    write_text("grey.frag", "void main() { gl_FragColor = vec4(.2, .2, .2, 1); }");
    succeed(RENDER("grey.frag", "--size=1x1"));
    write_toy(tab("Image", "A", MAIN("o = 2. * " READ(0) ";")),
              tab("Buffer A", "p", MAIN("o = " READ(0) ";")), NULL);
    assert_contains(run(PIXEL("toy.json"))->errors.data, "--set 'Buffer A:iChannel0=");
    assert_int_equal(red_of(PIXEL("toy.json", "--set=Buffer A:iChannel0=grey.png")), 102);
    assert_int_equal(red_of(PIXEL("toy.json", "--set=iChannel0=grey.png")), 102);
    expect_error(2, "one of the inputs",
                 RENDER("toy.json", "--set=iChannel0=grey.png", "-ogrey.png"));

    write_counters();
    expect_error(2, "--set 'Image:iChannel0=", PIXEL("toy.json", "--set=iChannel0=grey.png"));
    assert_int_equal(red_of(PIXEL("toy.json", "--set=Image:iChannel0=grey.png", "--set=gain=255")),
                     51);
}

static void a_sampler_may_be_a_shader_file(void **state) {
    write_text("show.glsl", MAIN("o = " READ(0) " / 255.;"));
    write_text("count.glsl", "uniform float pace;" MAIN("o = " READ(0) " + pace;"));
    assert_int_equal(red_of(PIXEL("show.glsl", "--first-frame=4", "--set=pace=3",
                                  "--set=count:iChannel0=self", "--set=iChannel0=count.glsl")),
                     15);
    expect_error(2, "one of the inputs",
                 LIMN("export", "show.glsl", "--set=pace=1", "--set=iChannel0=count.glsl",
                      "--format=frag", "-ocount.glsl"));
}

static void a_sampler_reads_a_pass_by_a_short_name_unless_a_file_has_it(void **state) {
    write_counters();
    assert_int_equal(red_of(PIXEL("toy.json", "--first-frame=4", "--set=Image:iChannel0=A,clamp")),
                     5);
    expect_error(1, "cannot read 'A.png'", PIXEL("toy.json", "--set=Image:iChannel0=A.png"));
    expect_error(2, "srgb is for a picture", PIXEL("toy.json", "--set=Image:iChannel0=A,srgb"));

    write_text("grey.frag", "void main() { gl_FragColor = vec4(.2, .2, .2, 1); }");
    write_text("show.glsl", MAIN("o = " READ(0) ";"));
    for (const char **name = WORDS("Image", "image", "self"); *name; name++) {
        char assignment[32];
        (void)snprintf(assignment, sizeof assignment, "iChannel0=%s", *name);
        succeed(RENDER("grey.frag", "--size=1x1", "--format=png", "-o", *name));
        assert_int_equal(red_of(PIXEL("show.glsl", "--set", assignment)), 51);
    }
}

static void an_error_in_a_samplers_shader_starts_with_its_place(void **state) {
    write_text("show.glsl", MAIN("o = " READ(0) ";"));
    write_text("bad.glsl", MAIN("o = oops;"));
    const char *errors = run(PIXEL("show.glsl", "--set=iChannel0=bad.glsl"))->errors.data;
    assert_ptr_equal(strstr(errors, "bad.glsl:1: error"), errors);
}

// Runs `command` in a shell, then again with the --set that its warning suggests.
static int red_after_advice(const char *command) {
    char script[512];
    (void)snprintf(
        script, sizeof script,
        "limn=$0; draw() { \"$limn\" render %s --size=2x1 -o- \"$@\"; };"
        "eval draw \"$(draw 2>&1 >/dev/null | LC_ALL=C sed -n 's/.* with --set/--set/p' |"
        " sed s/FILE/grey.png/)\"",
        command);
    return red_of(WORDS("sh", "-c", script, LIMN_PROGRAM));
}

static void a_suggested_option_works_as_it_is_printed(void **state) {
    write_text("grey.frag", "void main() { gl_FragColor = vec4(.2, .2, .2, 1); }");
    succeed(RENDER("grey.frag", "--size=1x1"));
    write_text("show.glsl", MAIN("o = " READ(0) ";"));
    for (const char **name = WORDS("it's $x (1).glsl", "a=b>c&\xff.glsl"); *name; name++) {
        write_text(*name, "#iChannel0 \"gone.png\"\n" MAIN("o = " READ(0) ";"));
        assert_int_equal(setenv("NAME", *name, 1), 0);
        assert_int_equal(red_after_advice("show.glsl --set \"iChannel0=$NAME\""), 51);
        char assignment[64];
        (void)snprintf(assignment, sizeof assignment, "iChannel0=%s", *name);
        assert_int_equal(run(PIXEL("show.glsl", "--set", assignment, "--pass", *name))->status, 0);
    }
    write_toy(tab("Image", "A", MAIN("o = textureLod(iChannel0, f / iResolution.xy, 1.);")),
              tab("Buffer A", "", MAIN("o = vec4(f.x < 1. ? .1 : .3);")), NULL);
    assert_int_equal(red_after_advice("toy.json"), 51);
}

static void a_message_hides_the_control_characters_of_a_file(void **state) {
    write_text("error.json", "{\"Error\": \"\\u001b[2J\"}");
    expect_error(1, "Shadertoy: ?[2J", PIXEL("error.json"));
    write_text("a.glsl", "#iChannel0 \"\033[2J.png\"\n" MAIN("o = " READ(0) ";"));
    assert_contains(run(PIXEL("a.glsl"))->errors.data, "the picture ?[2J.png");
}

static void each_warning_is_said_once_and_only_of_passes_that_run(void **state) {
    write_toy(tab("Image", "A", "uniform float both, own;" MAIN("o = " READ(0) " + both + own;")),
              tab("Buffer A", "", "uniform float both;" MAIN("o = vec4(both);")), NULL);
    const char *errors = run(PIXEL("toy.json"))->errors.data;
    assert_int_equal(count_of(errors, "warning"), 2);
    assert_contains(errors, "'own' is read in Image");
    succeed(PIXEL("toy.json", "--pass=A", "--set=both=1"));
}

static void a_still_of_frame_zero_with_feedback_gets_a_hint(void **state) {
    write_counters();
    assert_contains(run(PIXEL("toy.json"))->errors.data, "--first-frame 120");
    assert_contains(run(PIXEL("toy.json", "--time=3", "--fps=30"))->errors.data,
                    "--first-frame 90");
    succeed(PIXEL("toy.json", "--first-frame=0"));
    succeed(PIXEL("toy.json", "--frames=2"));
    assert_contains(run(LIMN("trace", "toy.json", "--size=8x8", "--pass=A", "--field=g", "--json"))
                        ->errors.data,
                    "--frame 120");
}

static void stats_count_every_pass_that_ran(void **state) {
    write_counters();
    const char *errors =
        run(RENDER("toy.json", "--size=4x4", "--first-frame=9", "--stats", "-o-"))->errors.data;
    assert_contains(errors, "9 replayed");
    assert_contains(errors, "of 336 samples"); // two buffers ten times, and one picture
}

// After frame n, red is the distance to a disc of radius n, and green and blue are its centre.
static void write_growing_disc(void) {
    write_toy(tab("Image", "A",
                  MAIN("float d = texture(iChannel0, f / iResolution.xy).r + 2.; o = vec4(d);")),
              tab("Buffer A", "A",
                  MAIN("float old = texture(iChannel0, f / iResolution.xy).r;"
                       "o = vec4(iFrame == 0 ? distance(f, vec2(20, 26)) : old - 1., 20, 26, 0);")),
              NULL);
}

#define TRACE(...)                                                                       \
    LIMN("trace", "toy.json", "--size=48x48", "--frame=10", "--tolerance=.05", "--json", \
         __VA_ARGS__)

static void assert_radius(double radius, const char *const *words) {
    assert_float_equal(sqrt(number_of("area", words) / M_PI), radius, 0.05);
}

static void a_buffers_channel_or_a_variable_of_any_pass_is_traced(void **state) {
    write_growing_disc();
    assert_radius(10, TRACE("--pass=A", "--field=r"));
    assert_radius(13, TRACE("--pass=A", "--field=r", "--level=3"));
    assert_radius(5, TRACE("--pass=A", "--field=distance(p, vec2(g, b)) - 5."));
    assert_radius(9, TRACE("--pass=A", "--field=old"));
    assert_radius(8, TRACE("--field=d"));
    assert_float_equal(number_of("centroid", TRACE("--pass=A", "--field=r")), 20, 0.02);
    expect_error(2, "r, g, b, a, old", TRACE("--pass=A"));
    expect_error(2, "'q' is not declared", TRACE("--pass=A", "--field=q - 1."));
}

static void a_buffers_channel_is_baked_at_a_level(void **state) {
    write_growing_disc();
    bytes file = output_of(LIMN("bake", "toy.json", "--size=48x48", "--frame=10", "--pass=A",
                                "--field=2. * r", "--level=4", "--format=pfm", "-o-"));
    for (int i = 0; i < 48 * 48; i += 37) {
        float distance;
        memcpy(&distance, file.data + file.count - 4 * (48 * 48 - i), sizeof distance);
        int x = i % 48, y = i / 48;
        assert_float_equal(distance, hypot(x + 0.5 - 20, y + 0.5 - 26) - 12, 0.06);
    }
    free(file.data);
    expect_error(
        1, "is empty",
        LIMN("bake", "toy.json", "--size=16x16", "--frame=0", "--pass=A", "--field=g", "-oa.pfm"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_part_of_a_film_has_the_bytes_of_the_whole),
        test_in_folder(a_pass_is_found_by_any_of_its_names),
        test_in_folder(a_probe_shows_a_buffers_floats),
        test_in_folder(a_discarded_pixel_shows_what_it_held_two_frames_before),
        test_in_folder(a_nan_is_followed_back_to_its_pass_and_frame),
        test_in_folder(set_reaches_every_pass_or_the_one_that_it_names),
        test_in_folder(a_bare_sampler_never_takes_the_place_of_a_buffer),
        test_in_folder(a_sampler_may_be_a_shader_file),
        test_in_folder(a_sampler_reads_a_pass_by_a_short_name_unless_a_file_has_it),
        test_in_folder(an_error_in_a_samplers_shader_starts_with_its_place),
        test_in_folder(a_suggested_option_works_as_it_is_printed),
        test_in_folder(a_message_hides_the_control_characters_of_a_file),
        test_in_folder(each_warning_is_said_once_and_only_of_passes_that_run),
        test_in_folder(a_still_of_frame_zero_with_feedback_gets_a_hint),
        test_in_folder(stats_count_every_pass_that_ran),
        test_in_folder(a_buffers_channel_or_a_variable_of_any_pass_is_traced),
        test_in_folder(a_buffers_channel_is_baked_at_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
