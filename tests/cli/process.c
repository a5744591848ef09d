// Running the command as a user would, in the test's working folder.
#include "cli/process.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

process start(const char *const *words, streams redirected) {
    process running = {0, memfd_create("output", MFD_CLOEXEC), memfd_create("errors", MFD_CLOEXEC)};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (redirected.input)
        posix_spawn_file_actions_adddup2(&actions, redirected.input, 0);
    else
        posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions,
                                     redirected.output ? redirected.output : running.output, 1);
    posix_spawn_file_actions_adddup2(&actions,
                                     redirected.errors ? redirected.errors : running.errors, 2);
    // Tests that run in a shell's background would otherwise pass on an ignored SIGINT.
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    if (posix_spawnp(&running.id, words[0], &actions, &attributes, (char **)words, environ) != 0)
        fail_msg("cannot start %s", words[0]);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return running;
}

static void collect(int descriptor, bytes *captured) {
    free(captured->data);
    lseek(descriptor, 0, SEEK_SET);
    *captured = read_descriptor(descriptor);
    close(descriptor);
}

static outcome last;

const outcome *finish(process running) {
    int status;
    struct rusage usage;
    assert_int_equal(wait4(running.id, &status, 0, &usage), running.id);
    last.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    last.peak_kilobytes = usage.ru_maxrss;
    collect(running.output, &last.output);
    collect(running.errors, &last.errors);
    return &last;
}

const outcome *run(const char *const *words) { return finish(start(words, (streams){0})); }

bytes output_of(const char *const *words) {
    run(words);
    const char *messages = last.errors.data;
    while (!strncmp(messages, "limn: wrote ", 12) || !strncmp(messages, "limn: replaced ", 15))
        messages = strchr(messages, '\n') + 1;
    assert_string_equal(messages, "");
    assert_int_equal(last.status, 0);
    bytes output = last.output;
    last.output = (bytes){0};
    return output;
}

void succeed(const char *const *words) { free(output_of(words).data); }

const outcome *expect_error(int status, const char *cause, const char *const *words) {
    int files = count_files(), errors = 0;
    run(words);
    assert_contains(last.errors.data, cause);
    for (const char *at = last.errors.data; (at = strstr(at, ": error: ")); at++) errors++;
    if (errors != 1 || last.status != status)
        fail_msg("status %d, with:\n%s", last.status, last.errors.data);
    assert_int_equal(last.output.count, 0);
    assert_int_equal(count_files(), files);
    return &last;
}

void assert_same(bytes ours, bytes expected) {
    assert_int_equal(ours.count, expected.count);
    assert_memory_equal(ours.data, expected.data, ours.count);
    free(ours.data);
    free(expected.data);
}

void assert_within_one(bytes ours, bytes expected) {
    assert_int_equal(ours.count, expected.count);
    assert_memory_not_equal(expected.data, expected.data + 4, expected.count - 4); // not flat
    for (size_t i = 0; i < ours.count; i++)
        assert_in_range(abs((uint8_t)ours.data[i] - (uint8_t)expected.data[i]), 0, 1);
    free(ours.data);
    free(expected.data);
}

void write_counting_shader(const char *path) {
    write_text(path, "uniform float iTime; uniform int iFrame;\n"
                     "void main() {\n"
                     "    vec4 counts = vec4(floor(gl_FragCoord.xy), iFrame, iTime * 10.0);\n"
                     "    gl_FragColor = mod(counts, 256.0) / 255.0;\n"
                     "}\n");
}

bytes counting_pixels(int width, int height, int frame, int tenths) {
    size_t count = (size_t)width * height * 4;
    bytes pixels = {malloc(count), count};
    for (int i = 0; i < width * height; i++)
        memcpy(pixels.data + 4 * i, (uint8_t[]){i % width, height - 1 - i / width, frame, tenths},
               4);
    return pixels;
}
