// Video decodes to the frames that were drawn, and a missing or failing ffmpeg loses nothing.
#include "cli/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FRAMES = 4, TOLERANCE = 5 };

// One flat colour for each frame.
static void write_fade(void) {
    write_text("a.frag",
               "uniform int iFrame;\n"
               "void main() { gl_FragColor = vec4(0.2 * float(iFrame), 0.8, 0.2, 1); }\n");
}

static double duration_of(const char *path) {
    bytes text = output_of(WORDS("ffprobe", "-v", "error", "-show_entries", "format=duration",
                                 "-of", "csv=p=0", path));
    double seconds = strtod(text.data, NULL);
    free(text.data);
    return seconds;
}

static void assert_holds_the_fade(const char *path, int width, int height) {
    assert_int_equal(rename(path, "film"), 0);
    bytes frames = output_of(WORDS("ffmpeg", "-v", "error", "-i", "film", "-fps_mode",
                                   "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"));
    size_t frame_bytes = (size_t)width * height * 3;
    assert_int_equal(frames.count, FRAMES * frame_bytes);
    for (size_t i = 0; i < frames.count; i++) {
        int expected = (int[]){51 * (int)(i / frame_bytes), 204, 51}[i % 3];
        assert_in_range(abs((uint8_t)frames.data[i] - expected), 0, TOLERANCE);
    }
    free(frames.data);
}

static void assert_decodes_to_the_fade(const char *path, int width, int height) {
    assert_holds_the_fade(path, width, height);
    assert_float_equal(duration_of("film"), 0.4, 0.011);
}

static void each_format_holds_every_frame_under_any_name(void **state) {
    write_fade();
    static const char *const names[] = {"-y it's $HOME; 100%.mp4", "pipe:1.WEBM", "动画 \"1\".gif"};
    for (int i = 0; i < 3; i++) {
        succeed(RENDER("a.frag", "--size=34x18", "--frames=4", "--fps=10", "-o", names[i]));
        assert_decodes_to_the_fade(names[i], 34, 18);
    }
    assert_int_equal(count_files(), 2);
}

static void odd_sides_are_kept_or_padded_with_the_edge(void **state) {
    write_fade();
    succeed(RENDER("a.frag", "--size=33x17", "--frames=4", "--fps=10", "-oa.webm"));
    assert_decodes_to_the_fade("a.webm", 33, 17);
    const outcome *got =
        run(RENDER("a.frag", "--region=0,0,33,17", "--frames=4", "--fps=10", "-oa.mp4"));
    assert_contains(got->errors.data, "34x18");
    assert_decodes_to_the_fade("a.mp4", 34, 18);
}

static void closed_standard_streams_do_no_harm(void **state) {
    write_fade();
    succeed(WORDS("sh", "-c",
                  "\"$0\" render a.frag --size=9x9 --frames=4 --fps=10 -oa.mp4 <&- 2>&-",
                  LIMN_PROGRAM));
    assert_decodes_to_the_fade("a.mp4", 10, 10);
}

static void assert_is_tagged(const char *path) {
    bytes tags = output_of(WORDS("ffprobe", "-v", "error", "-show_entries",
                                 "stream=color_range,color_space,color_transfer,color_primaries",
                                 "-of", "csv=p=0", path));
    assert_contains(tags.data, "tv,bt709,iec61966-2-1,bt709");
    free(tags.data);
}

static void video_says_what_its_colours_are(void **state) {
    write_fade();
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "a.mp4" : "a.webm";
        succeed(RENDER("a.frag", "--size=34x18", "--duration=400ms", "--fps=10", "-o", name));
        assert_is_tagged(name);
        assert_decodes_to_the_fade(name, 34, 18);
    }
}

static void the_manuals_way_to_join_frames_keeps_their_colours(void **state) {
    write_fade();
    succeed(RENDER("a.frag", "--size=34x18", "--frames=4", "-oframe-%04d.png"));
    bytes page = read_file(LIMN_SOURCE "/docs/command.md");
    char *recipe = strstr(page.data, "\ntags=");
    assert_non_null(recipe);
    *strstr(recipe, "```") = '\0';
    assert_int_equal(run(WORDS("sh", "-ec", recipe))->status, 0);
    free(page.data);
    assert_is_tagged("waves.mp4");
    assert_holds_the_fade("waves.mp4", 34, 18);
}

static void a_gif_plays_at_its_default_rate(void **state) {
    write_fade();
    succeed(RENDER("a.frag", "--size=4x4", "--duration=0.4", "-oa.gif"));
    assert_float_equal(duration_of("a.gif"), 0.4, 1e-3);
    const outcome *got =
        run(RENDER("a.frag", "--size=4x4", "--duration=0.1", "--fps=60", "-oa.gif"));
    assert_contains(got->errors.data, "will run slow");
}

static void a_film_with_no_length_gets_a_hint(void **state) {
    write_fade();
    const outcome *got = run(RENDER("a.frag", "--size=4x4", "-oa.gif"));
    assert_int_equal(got->status, 0);
    assert_contains(got->errors.data, "--duration");
    succeed(RENDER("a.frag", "--size=4x4", "--frames=1", "-oa.gif"));
}

// With one colour the frames share a palette, and with many the opaque ones fill theirs.
static void a_gifs_transparent_pixels_show_no_earlier_frame(void **state) {
    write_text("a.frag", "uniform int iFrame; uniform float colors;\n"
                         "void main() {\n"
                         "    bool is_clear = iFrame == 2 && gl_FragCoord.x < 9. || iFrame == 4;\n"
                         "    gl_FragColor = vec4(gl_FragCoord.xy / 32. * colors, 1, !is_clear);\n"
                         "}\n");
#define BLINK(...) RENDER("a.frag", "--size=32x32", "--frames=6", "--set", colors, __VA_ARGS__)
    for (int i = 0; i < 4; i++) {
        const char *colors = i / 2 ? "colors=1" : "colors=0";
        succeed(BLINK("-oa.gif"));
        assert_same(output_of(BLINK("--format=gif", "-o-")), read_file("a.gif"));
        bytes drawn = output_of(BLINK("-o-"));
        bytes shown =
            output_of(i % 2 ? WORDS("convert", "a.gif", "-coalesce", "-depth", "8", "rgba:-")
                            : WORDS("ffmpeg", "-v", "error", "-i", "a.gif", "-fps_mode",
                                    "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"));
        assert_int_equal(shown.count, drawn.count);
        for (size_t at = 3; at < drawn.count; at += 4)
            assert_int_equal(shown.data[at], drawn.data[at]);
        free(drawn.data);
        free(shown.data);
    }
}

static void an_opaque_gif_stores_only_what_changes(void **state) {
    bytes one = output_of(
        RENDER("-e", "p.x", "--style=bands", "--size=64x64", "--frames=1", "--format=gif", "-o-"));
    bytes many = output_of(
        RENDER("-e", "p.x", "--style=bands", "--size=64x64", "--frames=20", "--format=gif", "-o-"));
    assert_in_range(many.count, one.count, 2 * one.count);
    free(one.data);
    free(many.data);
}

// `script` is the body of the only ffmpeg on the PATH, or NULL for none.
static void expect_failure(const char *script, const char *size, const char *cause) {
    if (script) {
        write_text("ffmpeg", script);
        assert_int_equal(chmod("ffmpeg", 0755), 0);
    }
    expect_error(1, cause,
                 WORDS("env", "PATH=.", LIMN_PROGRAM, "render", "a.frag", size, "-o", "a.mp4"));
    assert_file_holds("a.mp4", "old");
}

static void a_missing_or_failing_ffmpeg_keeps_the_old_film(void **state) {
    write_fade();
    write_text("a.mp4", "old");
    expect_failure(NULL, "--size=2x2", "needs ffmpeg");
    const char *failing = "#!/bin/sh\necho part >&3; echo 'Unknown encoder' >&2; exit 3\n";
    expect_failure(failing, "--size=2x2", "(exit status 3):\nUnknown encoder");
    expect_failure(failing, "--size=2000x2000", "(exit status 3):\nUnknown encoder");
    expect_failure("#!/bin/sh\necho part >&3\n", "--size=2000x2000", "stopped early");
    expect_failure("#!/bin/sh\nread -r frames; exit 0\n", "--size=2x2", "stopped early");
    expect_failure("#!/bin/sh\nkill -KILL $$\n", "--size=2x2", "Killed");
}

static void a_disk_that_fills_keeps_the_old_film(void **state) {
    write_fade();
    static const char *const names[] = {"a.mp4", "a.webm", "a.gif"};
    for (int i = 0; i < 3; i++) {
        write_text(names[i], "old");
        const outcome *got = run(WORDS("prlimit", "--fsize=500", LIMN_PROGRAM, "render", "a.frag",
                                       "--size=64x64", "--frames=9", "--fps=9", "-o", names[i]));
        assert_int_equal(got->status, 1);
        assert_contains(got->errors.data, "ffmpeg failed");
        assert_file_holds(names[i], "old");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(each_format_holds_every_frame_under_any_name),
        test_in_folder(odd_sides_are_kept_or_padded_with_the_edge),
        test_in_folder(closed_standard_streams_do_no_harm),
        test_in_folder(video_says_what_its_colours_are),
        test_in_folder(the_manuals_way_to_join_frames_keeps_their_colours),
        test_in_folder(a_gif_plays_at_its_default_rate),
        test_in_folder(a_film_with_no_length_gets_a_hint),
        test_in_folder(a_gifs_transparent_pixels_show_no_earlier_frame),
        test_in_folder(an_opaque_gif_stores_only_what_changes),
        test_in_folder(a_missing_or_failing_ffmpeg_keeps_the_old_film),
        test_in_folder(a_disk_that_fills_keeps_the_old_film),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
