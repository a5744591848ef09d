// The limn command: picks a command, prints help, and turns an error into an exit status.
#include "cli/command.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "cli/signals.h"
#include "serve/child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool is_help_command(const char *word) { return is_help(word) || strcmp(word, "help") == 0; }

static bool asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (is_help(argv[i])) return true;
    return false;
}

static bool fail_unknown_command(const char *word, limn_error *error) {
    if (word[0] == '-')
        return lm_fail_usage(error, "a command must come before '%s'; see 'limn --help'", word);
    if (access(word, F_OK) == 0)
        return lm_fail_usage(error, "'%s' is not a command; to draw it, use 'limn render %s'", word,
                             word);
    return lm_fail_usage(error, "unknown command '%s'; see 'limn --help'", word);
}

// The viewer's child gets the descriptor of a request, and then the viewer's own command line.
static bool answer_request(int argc, char **argv, limn_error *error) {
    lm_withhold_warnings();
    int file;
    lm_request *request =
        lm_parse_whole(argv[0], 0, INT_MAX, &file, error) ? lm_request_open(file, error) : NULL;
    bool ok = request &&
              lm_view_command.run(&(lm_invocation){argc - 1, argv + 1, .request = request}, error);
    lm_request_destroy(request);
    return ok;
}

static bool dispatch(int argc, char **argv, limn_error *error) {
    if (argc > 2 && strcmp(argv[0], LM_REQUEST_FLAG) == 0)
        return answer_request(argc - 1, argv + 1, error);
    if (strcmp(argv[0], "--version") == 0) {
        printf("limn %s\n", limn_version());
        return true;
    }
    bool help_first = is_help_command(argv[0]);
    if (help_first && (argc == 1 || is_help_command(argv[1]))) {
        lm_print_overview(stdout);
        return true;
    }
    const char *name = argv[help_first ? 1 : 0];
    const lm_command *command = lm_find_command(name);
    if (!command) return fail_unknown_command(name, error);
    if (!help_first && !asks_for_help(argc, argv))
        return command->run(&(lm_invocation){.argc = argc, .argv = argv}, error);
    lm_print_help(command);
    return true;
}

static bool flush_output(limn_error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           lm_fail(error, LIMN_ERROR_FILE, "cannot write to standard output: %s", strerror(errno));
}

// Otherwise an output file could get a closed stream's descriptor, and messages would go into it.
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) (void)!open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        lm_print_overview(stderr);
        return STATUS_USAGE;
    }
    occupy_closed_streams();
    lm_handle_signals();
    limn_error error = {0};
    if (dispatch(argc - 1, argv + 1, &error) && flush_output(&error)) return STATUS_DONE;
    lm_print_error(&error);
    const lm_command *command = lm_find_command(argv[1]);
    if (error.status == LIMN_ERROR_STEPS && command &&
        lm_find_option(command->options, "max-steps"))
        fputs("limn: note: if the loop does end, raise the limit with --max-steps\n", stderr);
    return error.status == LIMN_ERROR_ARGUMENT ? STATUS_USAGE : STATUS_FAILED;
}
