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

static void assert_decodes_to_the_fade(const char *path, int width, int height) {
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
    bytes duration = output_of(WORDS("ffprobe", "-v", "error", "-show_entries", "format=duration",
                                     "-of", "csv=p=0", "film"));
    assert_float_equal(strtod(duration.data, NULL), 0.4, 0.011);
    free(duration.data);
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
        test_in_folder(a_missing_or_failing_ffmpeg_keeps_the_old_film),
        test_in_folder(a_disk_that_fills_keeps_the_old_film),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
