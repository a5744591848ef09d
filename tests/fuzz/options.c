// Any words as a command's options. The first byte picks the command, and each line after it is a
// word. What parses is then run on a small picture, so that the values reach the library.
// The same words go into a request of the viewer, as its parameters and its textures' labels.
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output_name.h"
#include "cli/shared_options.h"
#include "disk.h"
#include "target.h"

#include <string.h>

enum { MAX_WORDS = 12, MAX_ADDED = 8, MAX_PIXELS = 2048 };

static const char shader[] =
    "#version 300 es\n"
    "uniform float r, u_time, w[3]; uniform vec4 ink; uniform mat2 turn; uniform sampler2D map;\n"
    "uniform int n; uniform uint u; uniform bool on; uniform struct { vec2 at; } lights[2];\n"
    "float sdf(vec2 p) {\n"
    "    p += turn * p + lights[1].at + texture(map, vec2(r)).rg * .1;\n"
    "    float d = length(p) - .5 - r - .1 * sin(u_time);\n"
    "    for (int i = 0; i < n && i < 3; i++) d += w[i];\n"
    "    return on ? max(d, ink.a + float(u) - p.x) : d;\n"
    "}\n";

// One grey pixel.
static const char png[] =
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3a\x7e\x9b\x55"
    "\0\0\0\nIDAT\x78\x9c\x63\x68\0\0\0\x82\0\x81\x77\xcd\x72\xb6"
    "\0\0\0\0IEND\xae\x42\x60\x82";

static const disk_file files[] = {{"in", shader, sizeof shader - 1}, {"png", png, sizeof png - 1}};

static void check_message(const limn_error *error) {
    require(error->status != LIMN_OK && error->status != LIMN_ERROR_MEMORY, error->message);
    require(*error->message, "");
}

// Any word may be the name of an output.
static void name_frame(const char *word) {
    lm_output_name name;
    for (int is_derived = 0; is_derived < 2; is_derived++) {
        name = (lm_output_name){.path = is_derived ? NULL : strdup(word)};
        bool is_named = is_derived ? lm_output_name_after(&name, word, "png", NULL) &&
                                         lm_output_name_add_number(&name, NULL)
                                   : lm_output_name_find_number(&name, NULL);
        if (is_named && name.number_length) {
            char *path = lm_output_name_of_frame(&name, 1234567890);
            require(strstr(path, "1234567890"), path);
            free(path);
        }
        free(name.path);
    }
}

// `is_large` tells whether the picture has too many pixels to draw.
static bool parses(const lm_command *command, int argc, char **argv, bool *is_large) {
    max_align_t settings[256] = {0}; // room for any command's own
    lm_shared_options shared;
    limn_error error = {0};
    bool ok = lm_parse_command_line(&(lm_invocation){argc, argv},
                                    (lm_option_group){command->options, settings}, &shared, &error);
    if (!ok) check_message(&error);
    *is_large = (double)shared.size.width * shared.size.height > MAX_PIXELS;
    for (const lm_option *option = command->options; option->name; option++)
        if (option->parse == lm_add_word)
            free((void *)((lm_strings *)((char *)settings + option->offset))->items);
    lm_shared_options_free(&shared);
    return ok;
}

// The last of each option counts, so these keep the work small and its output harmless. After a
// "--" they would be operands, which is an error.
static void run(const lm_command *command, int argc, char **argv, bool is_large) {
    argv[argc++] = "--output=/dev/null";
    argv[argc++] = "--threads=1";
    if (is_large) argv[argc++] = "--size=24x16";
    if (command == &lm_render_command) {
        argv[argc++] = "--format=png";
        argv[argc++] = "--frames=1";
        argv[argc++] = "--device=cpu";
        argv[argc++] = "--max-steps=1000";
    }
    limn_error error = {0};
    disk_mount(files, LM_COUNT(files));
    if (!command->run(&(lm_invocation){argc, argv}, &error)) check_message(&error);
    disk_unmount();
}

static void probe_by_request(int argc, char **argv) {
    limn_error error = {0};
    size_t route = 0;
    while (strcmp(lm_routes[route].command, "probe") != 0) route++;
    lm_request *request = lm_request_create(route, &error);
    require(request, error.message);
    for (int i = 1; i < argc; i++) {
        char *copy = strdup(argv[i] + strspn(argv[i], "-")), *value = copy;
        const char *name = strsep(&value, "=");
        if (!(value ? lm_request_add_parameter(request, name, value, &error)
                    : lm_request_add_texture(request, name, &error)))
            check_message(&error);
        free(copy);
    }
    // Only the load is run, since a probe would print.
    max_align_t settings[256] = {0};
    lm_invocation invocation = {.request = request, .viewer = &(lm_shared_options){.input = "in"}};
    lm_shared_options shared;
    lm_input input = {0};
    disk_mount(files, LM_COUNT(files));
    if (!lm_parse_command_line(&invocation, (lm_option_group){lm_probe_command.options, settings},
                               &shared, &error) ||
        !lm_input_load(&input, &shared, &error))
        check_message(&error);
    disk_unmount();
    lm_input_free(&input);
    lm_shared_options_free(&shared);
    lm_request_destroy(request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const lm_command *const commands[] = {&lm_render_command, &lm_trace_command,
                                                 &lm_bake_command};
    choices from = {data, data + size};
    const lm_command *command = CHOOSE_FROM(&from, commands);
    char *text = strndup((const char *)from.next, (size_t)(from.end - from.next));
    char *argv[1 + MAX_WORDS + MAX_ADDED] = {(char *)command->name};
    int argc = 1;
    bool reads_standard_input = false, is_large;
    for (char *rest = text; rest && *rest && argc <= MAX_WORDS; argc++) {
        name_frame(argv[argc] = strsep(&rest, "\n"));
        reads_standard_input |= strcmp(argv[argc], "-") == 0;
    }
    probe_by_request(argc, argv);
    if (parses(command, argc, argv, &is_large) && !reads_standard_input)
        run(command, argc, argv, is_large);
    free(text);
    return 0;
}
