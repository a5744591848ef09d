// --format on every command, and the report of a name that limn picks.
#include "cli/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define DISC(command, ...) \
    WORDS(LIMN_PROGRAM, command, "-e", "length(p) - .5", "--size=32x24", __VA_ARGS__)

// How each format starts.
static const struct output {
    const char *command, *format, *start, *option;
} outputs[] = {{"render", "png", "\x89PNG"},
               {"render", "rgba", ""},
               {"render", "gif", "GIF89a", "--frames=2"},
               {"render", "jpg", "\xff\xd8"},
               {"render", "exr", "v/1"},
               {"trace", "svg", "<"},
               {"trace", "dxf", "  0\n"},
               {"trace", "json", "{"},
               {"bake", "png", "\x89PNG"},
               {"bake", "pfm", "Pf\n"},
               {"export", "html", "<!"},
               {"export", "frag", "// For WebGL"}};

static void standard_output_gets_what_a_file_of_that_format_would(void **state) {
    for (const struct output *o = outputs; o < (&outputs)[1]; o++) {
        char name[32];
        snprintf(name, sizeof name, "out.%s", o->format);
        succeed(DISC(o->command, "-o", name, o->option));
        bytes printed = output_of(DISC(o->command, "--format", o->format, "-o-", o->option));
        assert_memory_equal(printed.data, o->start, strlen(o->start));
        assert_same(printed, read_file(name));
        succeed(DISC(o->command, "--format", o->format, "-o", "no extension", o->option));
        assert_same(read_file("no extension"), read_file(name));
    }
    assert_same(output_of(DISC("render", "--format=RAW", "-o/dev/stdout")),
                output_of(DISC("render", "-o-")));
    assert_same(output_of(DISC("probe", "--format=json")), output_of(DISC("probe", "--json")));
    assert_same(output_of(DISC("probe", "--format=text")), output_of(DISC("probe", "--")));
    assert_same(output_of(DISC("trace", "--format=json")), output_of(DISC("trace", "--json")));
}

static void a_video_can_be_piped(void **state) {
    static const char script[] =
        "\"$0\" render -e p.x --size 32x24 --frames 5 --format $1 -o - |"
        "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 -";
    for (int i = 0; i < 2; i++) {
        bytes count = output_of(WORDS("sh", "-c", script, LIMN_PROGRAM, i ? "mp4" : "webm"));
        assert_string_equal(count.data, "5\n");
        free(count.data);
    }
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    close(ends[0]);
    process running =
        start(DISC("render", "--format=gif", "--frames=2", "-o-"), (streams){.output = ends[1]});
    close(ends[1]);
    assert_int_equal(finish(running)->status, 128 + SIGPIPE);
}

static void a_format_that_does_not_fit_is_refused(void **state) {
    expect_error(2, "expected png, jpg, exr, mp4, webm, gif or rgba",
                 DISC("render", "--format=svg"));
    expect_error(2, "expected text or json", DISC("probe", "--format=png"));
    expect_error(2, "disagree", DISC("probe", "--format=text", "--json"));
    expect_error(2, "does not suit the name", DISC("trace", "--format=dxf", "-oa.svg"));
    expect_error(2, "is a folder", DISC("bake", "--format=pfm", "-o."));
    expect_error(2, "--range is for a PNG", DISC("bake", "--format=pfm", "--range=2", "-o-"));
}

static void expect_report(const char *report, const char *const *words) {
    const outcome *got = run(words);
    assert_string_equal(got->errors.data, report);
    assert_int_equal(got->status, 0);
}

static void a_name_that_limn_picks_is_reported(void **state) {
    expect_report("limn: wrote expression.png\n", DISC("render", "--"));
    expect_report("limn: replaced expression.png\n", DISC("bake", "--"));
    expect_report("limn: wrote expression.dxf\n", DISC("trace", "--format=dxf"));
    expect_report("limn: wrote expression.html\n", DISC("export", "--"));
    expect_report("limn: wrote expression-0000.png to expression-0001.png\n",
                  DISC("render", "--frames=2"));
    expect_report("limn: replaced expression-0000.png to expression-0001.png\n",
                  DISC("render", "--frames=2"));
    expect_report(
        "limn: wrote expression-0001.png to expression-0003.png, and replaced 1 of those 3\n",
        DISC("render", "--first-frame=1", "--frames=3"));
    expect_report("", DISC("render", "-o", "expression.png"));
    expect_report("", DISC("trace", "--json"));
    assert_int_equal(count_files(), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(standard_output_gets_what_a_file_of_that_format_would),
        test_in_folder(a_video_can_be_piped),
        test_in_folder(a_format_that_does_not_fit_is_refused),
        test_in_folder(a_name_that_limn_picks_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
