// limn view: a live page that follows a shader's files as they are edited.
#include "cli/command.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "cli/page_start.h"
#include "cli/sheet_options.h"
#include "cli/trace_options.h"
#include "serve/server.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct view_options {
    int port;
    lm_page_options page;
#define VALUES(name, value, parser, member, help) lm_strings member;
    struct {
        LM_SHEET_OPTIONS(VALUES)
    } sheet;
} view_options;

#define SHEET_ROW(name, value, parser, member, help) \
    {name, 0, value, lm_add_word, offsetof(view_options, sheet.member), help},

static bool parse_port(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 0, UINT16_MAX, target, error);
}

static const lm_option option_table[] = {
    {"port", 0, "N", parse_port, offsetof(view_options, port),
     "listen on this port of 127.0.0.1 (default: any free one)"},
    LM_PAGE_OPTION_ROWS(view_options),
    LM_SHEET_OPTIONS(SHEET_ROW) // which are kept as words, for trace to parse
    {0},
};

// Moves the values of the sheet's options into the page's one list. A flag's is empty.
static bool gather_sheet(view_options *options, bool ok, limn_error *error) {
    for (const lm_option *option = option_table; option->name; option++) {
        if (option->parse != lm_add_word) continue;
        lm_strings *values = (lm_strings *)((char *)options + option->offset);
        for (size_t i = 0; ok && i < values->count; i++)
            ok = lm_add_word(option->name, &options->page.sheet, error) &&
                 lm_add_word(values->items[i] ? values->items[i] : "", &options->page.sheet, error);
        free(values->items);
    }
    return ok;
}

// Makes the picture agree with the sheet. A length in --set gets the sheet's unit, which --scale
// and --width change. With no --field, the picture shows the last layer's field.
static bool match_sheet(lm_page_options *page, lm_trace_options *sheet, limn_error *error) {
    lm_invocation as_trace = {.viewer = &page->shared, .sheet = &page->sheet};
    if (!lm_trace_options_parse(sheet, &as_trace, error)) return false;
    page->given_unit = page->shared.unit;
    page->shared.unit = sheet->shared.unit;
    bool needs_entry = false;
    for (size_t i = 0; i < sheet->layers.count; i++) needs_entry |= !sheet->layers.items[i].field;
    if (!needs_entry && !page->shared.field)
        page->shared.field = sheet->layers.items[sheet->layers.count - 1].field;
    return true;
}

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
static bool check_shader(lm_page_options *page, lm_trace_options *sheet, limn_error *error) {
    lm_input input;
    limn_frame frame;
    bool is_sound = lm_page_load(page, &input, &frame, error) &&
                    (!page->sheet.count || (lm_input_require_field(&input, "a sheet", error) &&
                                            lm_trace_options_resolve(sheet, input.unit, error)));
    lm_input_free(&input);
    if (is_sound) return true;
    if (error->status == LIMN_ERROR_ARGUMENT || (error->status == LIMN_ERROR_FILE && !error->line))
        return false;
    lm_print_error(error);
    return true;
}

// Returns only if it cannot start.
static bool serve(const lm_invocation *invocation, view_options *options, limn_error *error) {
    const lm_shared_options *shared = &options->page.shared;
    lm_server_identity(invocation->argv, options->page.server);
    char *page = lm_page_for(&options->page, json_null(), error);
    lm_server server = {
        lm_shader_of(shared), shared->assignments.items, invocation->argc, invocation->argv, page,
        options->page.server, .port = options->port};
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
static bool answer(const lm_request *request, lm_page_options *page, limn_error *error) {
    const lm_command *command = lm_find_command(lm_routes[request->route].command);
    lm_invocation invocation = {.request = request, .viewer = &page->shared};
    if (command == &lm_trace_command) {
        page->shared.unit = page->given_unit;
        invocation.sheet = &page->sheet;
    }
    return command->run(&invocation, error);
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    view_options options = {0};
    lm_shared_options *shared = &options.page.shared;
    bool ok =
        lm_parse_command_line(invocation, (lm_option_group){option_table, &options}, shared, error);
    lm_trace_options sheet = {0};
    ok = gather_sheet(&options, ok, error) && match_sheet(&options.page, &sheet, error);
    if (ok && invocation->request)
        ok = answer(invocation->request, &options.page, error);
    else
        ok = ok && check_input(shared->input, error) &&
             check_shader(&options.page, &sheet, error) && serve(invocation, &options, error);
    lm_trace_options_free(&sheet);
    free(options.page.sheet.items);
    lm_shared_options_free(shared);
    return ok;
}

static const lm_option_help shared_help[] = {
    {"size",
     "fix the picture at this size in pixels, or lengths such as 210x297mm with --dpi (default: "
     "the screen's own pixels)",
     NULL},
    {"unit", LM_SHEET_UNIT_HELP, NULL},
    {0},
};

const lm_command lm_view_command = {
    .name = "view",
    .summary = "show a shader in a browser, and redraw it as you edit it",
    .heading = "Pictures and shaders",
    .common = "size set style port",
    .about = "Serves a page to this machine only, and prints its address. The page redraws when "
             "you save INPUT or a file that it reads. It has a control for each uniform, and a "
             "click on a pixel shows every value there. With options of limn trace, such as "
             "--width or --layer, it shows the sheet that would be cut, with its size and its "
             "warnings, and can save it as SVG or DXF.",
    .examples = "  limn view waves.frag\n"
                "  limn view toy.frag --set iChannel0=wood.png --size 960x540 --port 8000\n"
                "  limn view logo.glsl --style bands --view fit\n"
                "  limn view gear.glsl --width 80mm --offset 0.1 --min-width 1.5mm\n",
    .options = option_table,
    .shared_help = shared_help,
    .run = run,
    .needs_file = true,
};
