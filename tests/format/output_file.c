// An output file appears whole or not at all, and never takes the place of a link or a device.
#include "format/output_file.h"
#include "support/folder.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool save(const char *path, const char *text, limn_error *error) {
    lm_output_file file;
    bool ok = lm_output_open(&file, path, error) &&
              lm_output_write(&file, text, strlen(text), error) && lm_output_commit(&file, error);
    lm_output_close(&file);
    return ok;
}

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void the_old_file_stays_until_the_commit(void **state) {
    write_text("out", "old");
    for (int commits = 0; commits < 2; commits++) {
        lm_output_file file;
        assert_true(lm_output_open(&file, "out", NULL));
        assert_true(lm_output_write(&file, "newer", 5, NULL));
        assert_file_holds("out", "old");
        if (commits) assert_true(lm_output_commit(&file, NULL));
        lm_output_close(&file);
        assert_file_holds("out", commits ? "newer" : "old");
        assert_int_equal(count_files(), 1);
    }
}

static void permissions_follow_the_umask_or_the_old_file(void **state) {
    mode_t mask = umask(027);
    assert_true(save("out", "a", NULL));
    umask(mask);
    assert_int_equal(mode_of("out") & 0777, 0640);
    assert_int_equal(chmod("out", 0604), 0);
    assert_true(save("out", "b", NULL));
    assert_int_equal(mode_of("out") & 0777, 0604);
}

static void links_are_followed_even_to_a_missing_file(void **state) {
    assert_int_equal(mkdir("deep", 0777), 0);
    assert_int_equal(symlink("deep/second", "first"), 0);
    assert_int_equal(symlink("real", "deep/second"), 0);
    assert_true(save("first", "made", NULL));
    assert_file_holds("deep/real", "made");
    assert_true(save("first", "replaced", NULL));
    assert_file_holds("deep/real", "replaced");
    assert_true(S_ISLNK(mode_of("first")) && S_ISLNK(mode_of("deep/second")));
}

static void a_pipe_is_written_in_place(void **state) {
    assert_int_equal(mkfifo("pipe", 0666), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(save("pipe", "through", NULL));
    bytes got = read_descriptor(reader);
    assert_string_equal(got.data, "through");
    assert_true(S_ISFIFO(mode_of("pipe")));
    free(got.data);
    close(reader);
}

static void an_open_descriptor_keeps_its_file(void **state) {
    write_text("log", "first ");
    int descriptor = open("log", O_RDWR | O_APPEND);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    assert_true(save(path, "second", NULL));
    bytes got = read_descriptor(descriptor);
    assert_string_equal(got.data, "first second");
    free(got.data);
    close(descriptor);
}

static void the_longest_name_can_be_written(void **state) {
    char name[NAME_MAX + 1] = "";
    memset(name, 'n', NAME_MAX);
    assert_true(save(name, "fits", NULL));
    assert_file_holds(name, "fits");
}

static void each_failure_names_the_path_and_the_cause(void **state) {
    assert_int_equal(mkdir("folder", 0777), 0);
    assert_int_equal(symlink("loop", "loop"), 0);
    write_text("file", "");
    static const char *const cases[][2] = {
        {"missing/out", "No such file"},
        {"folder", "Is a directory"},
        {"file/out", "Not a directory"},
        {"loop", "symbolic links"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        limn_error error;
        assert_false(save(cases[i][0], "text", &error));
        assert_int_equal(error.status, LIMN_ERROR_FILE);
        assert_contains(error.message, cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
    assert_int_equal(count_files(), 3);
}

static void a_read_only_file_is_refused(void **state) {
    write_text("out", "old");
    assert_int_equal(chmod("out", 0444), 0);
    assert_int_equal(chmod(".", 0777), 0);
    // Root may write anything, so it takes the part of the user "nobody".
    bool is_root = geteuid() == 0;
    if (is_root && seteuid(65534) != 0) skip();
    limn_error error;
    bool saved = save("out", "new", &error);
    if (is_root) assert_int_equal(seteuid(0), 0);
    assert_false(saved);
    assert_contains(error.message, "Permission denied");
    assert_file_holds("out", "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_old_file_stays_until_the_commit),
        test_in_folder(permissions_follow_the_umask_or_the_old_file),
        test_in_folder(links_are_followed_even_to_a_missing_file),
        test_in_folder(a_pipe_is_written_in_place),
        test_in_folder(an_open_descriptor_keeps_its_file),
        test_in_folder(the_longest_name_can_be_written),
        test_in_folder(each_failure_names_the_path_and_the_cause),
        test_in_folder(a_read_only_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
