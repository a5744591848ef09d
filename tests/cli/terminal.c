// The command at a terminal and in a pipeline: progress, Ctrl-C, and a reader that leaves.
#include "cli/process.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct terminal {
    int screen, device;
} terminal;

static terminal open_terminal(void) {
    terminal t;
    assert_int_equal(openpty(&t.screen, &t.device, NULL, NULL, NULL), 0);
    setenv("TERM", "xterm", 1);
    return t;
}

static void close_terminal(terminal t) { close(t.screen), close(t.device); }

static bool shows_within_a_minute(terminal t, const char *text) {
    char shown[4096] = "";
    for (size_t count = 0; !strstr(shown, text);) {
        if (poll(&(struct pollfd){t.screen, POLLIN, 0}, 1, 60000) != 1) return false;
        ssize_t more = read(t.screen, shown + count, sizeof shown - 1 - count);
        if (more <= 0) return false;
        count += more;
    }
    return true;
}

static void bytes_are_never_sent_to_a_terminal(void **state) {
    write_counting_shader("a.frag");
    terminal t = open_terminal();
    for (int i = 0; i < 2; i++) {
        const outcome *got =
            finish(start(RENDER("a.frag", "--size=2x2", "-o", i ? "-" : "/dev/stdout"),
                         (streams){.output = t.device}));
        assert_int_equal(got->status, 2);
        assert_contains(got->errors.data, "terminal");
    }
    close_terminal(t);
}

// Waits for the progress bar, which proves that writing has begun, and then sends the signal.
static void interrupt(int signal_number, const char *output, const char *const *words) {
    write_counting_shader("a.frag");
    write_text(output, "old");
    int files = count_files();
    terminal t = open_terminal();
    process running = start(words, (streams){.errors = t.device});
    bool showed_a_bar = shows_within_a_minute(t, "% [");
    kill(running.id, signal_number);
    assert_int_equal(finish(running)->status, 128 + signal_number);
    close_terminal(t);
    assert_true(showed_a_bar);
    assert_file_holds(output, "old");
    assert_int_equal(count_files(), files);
}

static void long_work_shows_a_bar_and_an_interrupt_loses_nothing(void **state) {
    interrupt(SIGINT, "a.png", RENDER("a.frag", "--size=10000x1000000"));
    interrupt(SIGTERM, "a.mp4", RENDER("a.frag", "--size=64x64", "--frames=1e9", "-oa.mp4"));
}

static void a_replay_shows_a_bar_and_can_be_interrupted(void **state) {
    static const char toy[] = LIMN_SOURCE "/examples/spirograph.json";
    interrupt(SIGINT, "a.png", RENDER(toy, "--size=64x64", "--first-frame=2e9", "-oa.png"));
    interrupt(SIGINT, "a.svg",
              WORDS(LIMN_PROGRAM, "trace", toy, "--pass=A", "--field=r", "--frame=2e9", "-oa.svg"));
}

static void a_long_trace_shows_a_bar_and_can_be_interrupted(void **state) {
    write_text("slow.glsl", "float sdf(vec2 p) { float r = 0.;\n"
                            "for (int i = 0; i < 2000 + int(p.x); i++) r = sin(r + p.x);\n"
                            "return length(p) - 2. * r * r; }");
    interrupt(SIGINT, "a.svg",
              WORDS(LIMN_PROGRAM, "trace", "slow.glsl", "--view=-1,-1,1,1", "-oa.svg"));
    interrupt(SIGINT, "a.png",
              WORDS(LIMN_PROGRAM, "bake", "slow.glsl", "--view=-1,-1,1,1", "-oa.png"));
    interrupt(SIGINT, "a.png", RENDER("slow.glsl", "--view=-1,-1,1,1", "--exact", "-oa.png"));
}

static void a_closed_pipe_ends_quietly(void **state) {
    write_counting_shader("a.frag");
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    process running = start(RENDER("a.frag", "--frames=100", "-o-"), (streams){.output = ends[1]});
    close(ends[1]);
    char first[4];
    assert_int_equal(read(ends[0], first, 4), 4);
    close(ends[0]);
    const outcome *got = finish(running);
    assert_int_equal(got->status, 128 + SIGPIPE);
    assert_string_equal(got->errors.data, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(bytes_are_never_sent_to_a_terminal),
        test_in_folder(long_work_shows_a_bar_and_an_interrupt_loses_nothing),
        test_in_folder(a_replay_shows_a_bar_and_can_be_interrupted),
        test_in_folder(a_long_trace_shows_a_bar_and_can_be_interrupted),
        test_in_folder(a_closed_pipe_ends_quietly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
