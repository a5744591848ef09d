// Each command's --help: its rows fit a terminal, can be read alone, and are true of that command.
#include "cli/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const commands[] = {"render", "view", "probe", "export",
                                       "trace",  "bake", "atlas", NULL};

// The option's heading, a colon, and then its row as one line. It lasts until the next call.
static const char *row_of(const char *command, const char *option) {
    static char row[1024];
    bytes help = output_of(WORDS(LIMN_PROGRAM, command, "--help"));
    const char *heading = "";
    char *end = NULL;
    for (char *rest = help.data, *line; (line = strsep(&rest, "\n"));) {
        size_t indent = strspn(line, " ");
        if (end && indent <= 2) break;
        if (indent == 0) heading = line;
        if (indent == 2 && strncmp(line + 2, option, strlen(option)) == 0)
            end = stpcpy(row, heading);
        if (end) end += sprintf(end, " %s", line + indent);
    }
    assert_non_null(end);
    free(help.data);
    return row;
}

static void every_line_fits_and_no_row_continues_another(void **state) {
    enum { TEXT_COLUMN = 29 };
    for (const char *const *command = commands; *command; command++) {
        bytes help = output_of(WORDS(LIMN_PROGRAM, *command, "--help"));
        bool is_row_start = false;
        for (char *rest = help.data, *line; (line = strsep(&rest, "\n"));) {
            if (strlen(line) > 80) fail_msg("too long: %s", line);
            is_row_start |= strncmp(line, "  -", 3) == 0;
            if (strlen(line) <= TEXT_COLUMN || *line != ' ' || line[TEXT_COLUMN - 1] != ' ')
                continue;
            const char *text = line + TEXT_COLUMN;
            if (is_row_start && (!strncmp(text, "or ", 3) || !strncmp(text, "of ", 3) ||
                                 !strncmp(text, "the same", 8)))
                fail_msg("cannot be read alone: %s", line);
            is_row_start = false;
        }
        free(help.data);
    }
}

static void a_shared_option_is_described_for_each_command(void **state) {
    assert_contains(row_of("render", "--size "), "the picture's size");
    assert_contains(row_of("bake", "--size "), "the texture's size");
    assert_contains(row_of("trace", "--size "), "the resolution that the shader sees");
    assert_contains(row_of("atlas", "--size "), "the resolution that an icon's shader sees");
    assert_contains(row_of("trace", "--unit "), "sheet");
    assert_null(strstr(row_of("render", "--unit "), "sheet"));
}

static void the_host_of_an_export_belongs_to_its_output(void **state) {
    assert_contains(row_of("export", "--host "), "The output: --host");
    assert_contains(row_of("export", "--host "), "the exported shader follows");
    assert_contains(row_of("export", "--input-host "), "The input: --input-host");
    assert_contains(row_of("render", "--host "), "The input: --host");
}

static void asking_for_help_twice_gives_the_overview(void **state) {
    assert_same(output_of(WORDS(LIMN_PROGRAM, "help", "--help")),
                output_of(WORDS(LIMN_PROGRAM, "--help")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_line_fits_and_no_row_continues_another),
        test_in_folder(a_shared_option_is_described_for_each_command),
        test_in_folder(the_host_of_an_export_belongs_to_its_output),
        test_in_folder(asking_for_help_twice_gives_the_overview),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
