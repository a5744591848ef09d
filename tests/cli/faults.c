// Every command that writes, against a full disk, a closed pipe, a signal, and its own inputs.
#include "cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define test_with_files(test) cmocka_unit_test_setup_teardown(test, set_up, folder_leave)
#define EACH_ITEM(item, array) \
    for (__typeof__(*(array)) *item = (array); item < (&(array))[1]; item++)

// A command, and an output in each of its formats.
static const struct {
    const char *command, *output;
} writers[] = {{"render", "out.png"}, {"trace", "out.svg"}, {"trace", "out.dxf"},
               {"bake", "out.png"},   {"bake", "out.pfm"},  {"export", "out.html"},
               {"export", "out.frag"}};

// Each of these writes to standard output.
static const char *const printers[][2] = {{"render", "-o-"},   {"trace", "-o-"},
                                          {"trace", "--json"}, {"bake", "-o-"},
                                          {"export", "-o-"},   {"probe", "--json"}};

static int set_up(void **state) {
    if (folder_enter(state)) return -1;
    write_text("part.glsl", "uniform sampler2D map;\n");
    write_text("common.glsl", "const float radius = 0.5;\n");
    write_text("a.frag", "#include \"part.glsl\"\n"
                         "float sdf(vec2 p) { return length(p) - 0.5; }\n");
    return 0;
}

// The limit on file size stands in for a disk that fills part of the way through.
static void a_full_disk_keeps_the_old_file(void **state) {
    EACH_ITEM (w, writers) {
        write_text(w->output, "old");
        expect_error(
            1, "cannot write 'out.",
            WORDS("prlimit", "--fsize=100", LIMN_PROGRAM, w->command, "a.frag", "-o", w->output));
        assert_file_holds(w->output, "old");
    }
}

static const outcome *print_to(int descriptor, const char *const printer[2]) {
    assert_true(descriptor > 0);
    process running = start(WORDS(LIMN_PROGRAM, printer[0], "a.frag", "--size=40x40", printer[1]),
                            (streams){.output = descriptor});
    close(descriptor);
    return finish(running);
}

static void a_full_standard_output_is_an_error(void **state) {
    EACH_ITEM (printer, printers) {
        const outcome *got = print_to(open("/dev/full", O_WRONLY | O_CLOEXEC), *printer);
        assert_contains(got->errors.data, strerror(ENOSPC));
        assert_int_equal(got->status, 1);
    }
}

static void a_closed_pipe_ends_quietly(void **state) {
    EACH_ITEM (printer, printers) {
        int ends[2];
        assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
        close(ends[0]);
        const outcome *got = print_to(ends[1], *printer);
        assert_string_equal(got->errors.data, "");
        assert_int_equal(got->status, 128 + SIGPIPE);
    }
}

static void no_kind_of_input_is_overwritten(void **state) {
    static const char *const inputs[] = {"a.frag", "part.glsl", "common.glsl", "map.png"};
    succeed(RENDER("a.frag", "--size=2x2", "-o", "map.png"));
    EACH_ITEM (input, inputs) {
        bytes before = read_file(*input);
        EACH_ITEM (w, writers) {
            assert_int_equal(symlink(*input, w->output), 0);
            expect_error(2, "one of the inputs",
                         WORDS(LIMN_PROGRAM, w->command, "a.frag", "--common=common.glsl",
                               "--set=map=map.png", "-o", w->output));
            assert_int_equal(unlink(w->output), 0);
        }
        assert_same(read_file(*input), before);
    }
}

static void an_input_is_not_added_to_through_standard_output(void **state) {
    bytes before = read_file("a.frag");
    EACH_ITEM (printer, printers) {
        const outcome *got = print_to(open("a.frag", O_WRONLY | O_APPEND | O_CLOEXEC), *printer);
        assert_contains(got->errors.data, "one of the inputs");
    }
    assert_same(read_file("a.frag"), before);
}

// From here on, this process and its children find every disk to be like NFS or FAT, which have no
// unnamed files.
static bool refuse_unnamed_files(void) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

// Sends the signal once the temporary file is there.
static void interrupt(int signal_number, const char *output, const char *const *words) {
    write_text(output, "old");
    int files = count_files();
    process running = start(words, (streams){0});
    for (int waits = 0; count_files() == files && waits < 60000; waits++) usleep(1000);
    bool had_temporary = count_files() > files;
    kill(running.id, signal_number);
    const outcome *got = finish(running);
    assert_string_equal(got->errors.data, "");
    assert_int_equal(got->status, 128 + signal_number);
    assert_true(had_temporary);
    assert_file_holds(output, "old");
    assert_int_equal(count_files(), files);
}

static void a_signal_removes_a_temporary_that_has_a_name(void **state) {
    if (!refuse_unnamed_files()) skip();
    const char *size = "--size=100000x100000";
    interrupt(SIGINT, "a.png", RENDER("a.frag", size));
    interrupt(SIGTERM, "a.png", WORDS(LIMN_PROGRAM, "bake", "a.frag", size));
    interrupt(SIGHUP, "a.mp4", RENDER("a.frag", "--frames=1e9", "-oa.mp4"));
    write_text("a.frag", "float sdf(vec2 p) { float d = length(p) - 0.5;\n"
                         "    for (int i = 0; i < 40000 && d < 9.0; i++) d += 1e-6 * sin(d);\n"
                         "    return d; }\n");
    interrupt(SIGINT, "a.svg", WORDS(LIMN_PROGRAM, "trace", "a.frag", "--view=-1,-1,1,1"));
}

// limn opens the pipe while it compiles, and waits there.
static void a_crash_of_the_compiler_is_an_error(void **state) {
    static const int crashes[] = {SIGSEGV, SIGABRT};
    assert_int_equal(mkfifo("a.frag", 0600), 0);
    for (int i = 0; i < 2; i++) {
        process running = start(RENDER("a.frag", "-o", "a.png"), (streams){0});
        int pipe = open("a.frag", O_WRONLY | O_CLOEXEC);
        assert_int_equal(kill(running.id, crashes[i]), 0);
        const outcome *ended = finish(running);
        close(pipe);
        assert_int_equal(ended->status, 1);
        assert_contains(ended->errors.data, "the GLSL compiler crashed");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_crash_of_the_compiler_is_an_error),
        test_with_files(a_full_disk_keeps_the_old_file),
        test_with_files(a_full_standard_output_is_an_error),
        test_with_files(a_closed_pipe_ends_quietly),
        test_with_files(no_kind_of_input_is_overwritten),
        test_with_files(an_input_is_not_added_to_through_standard_output),
        test_with_files(a_signal_removes_a_temporary_that_has_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
