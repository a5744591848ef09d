// limn view: a live page that follows a shader's files as they are edited.
#include "cli/command.h"
#include "cli/drawing_options.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "cli/page_options.h"
#include "serve/server.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct view_options {
    int port;
    lm_page_options page;
} view_options;

static bool parse_port(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 0, UINT16_MAX, target, error);
}

static const lm_option option_table[] = {
    {"port", 0, "N", parse_port, offsetof(view_options, port),
     "listen on this port of 127.0.0.1 (0: any free one)"},
    LM_PAGE_OPTION_ROWS(view_options),
    {0},
};

static bool check_input(const char *input, limn_error *error) {
    struct stat status;
    bool is_stream =
        input && (!strcmp(input, "-") || (stat(input, &status) == 0 &&
                                          (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode))));
    return !is_stream ||
           lm_fail_usage(error, "view follows a file as it changes, so it cannot take a stream");
}

// An error in the shader is printed, and the page shows it until it is fixed. Any other error ends
// the command.
static bool check_shader(lm_page_options *page, limn_error *error) {
    lm_input input;
    limn_frame frame;
    bool is_sound = lm_page_load(page, &input, &frame, error);
    lm_input_free(&input);
    if (is_sound) return true;
    if (error->status == LIMN_ERROR_ARGUMENT || (error->status == LIMN_ERROR_FILE && !error->line))
        return false;
    lm_print_error(error);
    return true;
}

// Returns only if it cannot start.
static bool serve(const lm_invocation *invocation, const view_options *options, limn_error *error) {
    const lm_shared_options *shared = &options->page.shared;
    char *page = lm_page_for(&options->page, json_null(), error);
    lm_server server = {
        lm_shader_of(shared), shared->assignments.items, invocation->argc, invocation->argv, page,
        .port = options->port};
    (void)signal(SIGPIPE, SIG_IGN); // a browser may hang up at any time
    if (page && lm_server_start(&server, error)) {
        printf("http://127.0.0.1:%d/\n", server.port);
        (void)fflush(stdout);
        if (isatty(STDERR_FILENO))
            fputs("limn: open that address in a browser; Ctrl-C stops the viewer\n", stderr);
        for (;;) (void)pause();
    }
    free(page);
    return false;
}

// In a child, the command of the request's route runs on the viewer's shader.
static bool answer(const lm_request *request, const lm_shared_options *viewer, limn_error *error) {
    const lm_command *command = lm_find_command(lm_routes[request->route].command);
    return command->run(&(lm_invocation){.request = request, .viewer = viewer}, error);
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    view_options options = {0};
    lm_shared_options *shared = &options.page.shared;
    bool ok =
        lm_parse_command_line(invocation, (lm_option_group){option_table, &options}, shared, error);
    if (ok && invocation->request)
        ok = answer(invocation->request, shared, error);
    else
        ok = ok && check_input(shared->input, error) && check_shader(&options.page, error) &&
             serve(invocation, &options, error);
    lm_shared_options_free(shared);
    return ok;
}

const lm_command lm_view_command = {
    .name = "view",
    .summary = "see a shader live in a browser while you edit it, and ask any pixel why",
    .heading = "Pictures and shaders",
    .common = "size set style port",
    .about = "Serves a page on this machine alone, and prints its address. The page redraws when\n"
             "INPUT or a file that it reads is saved, has a control for each uniform, and shows\n"
             "every value behind a pixel that you click. It cannot follow standard input.\n",
    .examples = "  limn view waves.frag\n"
                "  limn view toy.frag --set iChannel0=wood.png --size 960x540 --port 8000\n"
                "  limn view logo.glsl --style bands --view fit\n",
    .options = option_table,
    .run = run,
};
