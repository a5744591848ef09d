// The input and the options that every command takes.
#include "cli/shared_options.h"

#include "cli/frame_options.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "import/artwork.h"

#include <stdlib.h>
#include <string.h>

static bool parse_dpi(const char *text, void *target, limn_error *error) {
    double *dpi = target;
    return (lm_read_number(text, "dpi|ppi", dpi) && *dpi >= LM_MIN_DPI && *dpi <= LM_MAX_DPI) ||
           lm_fail_usage(error, "expected pixels to the inch from %g to %.0f, such as 72 or 300",
                         LM_MIN_DPI, LM_MAX_DPI);
}

static bool parse_threads(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 0, LIMN_MAX_THREADS, target, error);
}

#define AT(member) offsetof(lm_shared_options, member)

const lm_option lm_shared_option_table[] = {
    {"expression", 'e', "EXPR", lm_parse_word, AT(expression),
     "use this GLSL expression as the field, in place of INPUT; it can use the point vec2 p and "
     "the shape library"},
    {"field", 0, "NAME[@LINE]", lm_parse_word, AT(field),
     "use this part of the input as the field: a function float NAME(vec2), a float variable, or "
     "an SVG's element or layer. NAME@LINE is a variable's value after that line. For a buffer, "
     "give a channel (r, g, b or a) or a formula such as 0.5-r"},
    {"pass", 0, "NAME", lm_parse_word, AT(pass),
     "use this pass of a shader that has several, such as A or trail.glsl (default: the last)"},
    {"size", 0, "WxH", lm_parse_size, AT(given_size),
     "the picture's size in pixels, or lengths such as 210x297mm with --dpi (default: 800x800, or "
     "a drawing's proportions within that)"},
    {"dpi", 0, "N", parse_dpi, AT(dpi),
     "pixels to the inch, for a --size in lengths and for reading a drawing (default: a bitmap's "
     "own, or else 96)"},
    {"time", 0, "SECONDS", lm_parse_time, AT(time), "the shader's time at frame 0 (default: 0)"},
    {"set", 0, "NAME=V[,V...]", lm_add_word, AT(assignments),
     "set a uniform to numbers, true, false, #rrggbb, a length such as 3mm, or GLSL such as "
     "vec2(0.5, 1). PASS:NAME sets it in one pass. A sampler takes a picture file, a shader file "
     "or self, and then any of linear, nearest, mipmap, repeat, clamp, mirror, noflip and srgb, "
     "after commas"},
    {"unit", 0, "mm|cm|m|in|ft|pt", lm_parse_unit, AT(unit),
     "the length of one unit of the field, so that --set can take lengths such as 3mm"},
    {"define", 'D', "NAME[=V]", lm_add_word, AT(defines), "define a macro in the shader"},
    {"include-dir", 'I', "DIR", lm_add_word, AT(include_folders),
     "search this folder for #include files"},
    {"common", 0, "FILE", lm_add_word, AT(common_files),
     "put this file before the shader, like Shadertoy's Common tab"},
    {"host", 0, "NAME", lm_parse_word, AT(host),
     "the host whose conventions the shader follows: " LM_HOST_NAMES
     " (default: detected from the shader's text)"},
    {"threads", 0, "N", parse_threads, AT(threads),
     "how many threads to use (default: one for each core)"},
    {0},
};

static bool take_input(const char *command, const lm_strings *operands, lm_shared_options *shared,
                       limn_error *error) {
    if (shared->expression)
        return operands->count == 0 || lm_fail_usage(error,
                                                     "-e takes the place of an input, but '%s' was "
                                                     "given too; quote the whole expression",
                                                     operands->items[0]);
    if (operands->count == 0)
        return lm_fail_usage(error, "no input: name a shader, as in 'limn %s shapes.frag'",
                             command);
    if (operands->count > 1)
        return lm_fail_usage(error, "%s takes one input, but was given '%s' and '%s'", command,
                             operands->items[0], operands->items[1]);
    shared->input = operands->items[0];
    return true;
}

// Whether the `later` assignment sets all that the `earlier` one does, as "w=1,2" does "w[0]=3".
static bool overrides(const char *later, const char *earlier) {
    later += strspn(later, " ");
    earlier += strspn(earlier, " ");
    size_t length = strcspn(later, "=");
    while (length > 0 && later[length - 1] == ' ') length--;
    return strncmp(later, earlier, length) == 0 &&
           strchr("=[", earlier[length + strspn(earlier + length, " ")]);
}

size_t lm_overriding_assignment(const lm_strings *assignments, size_t index) {
    for (size_t later = index + 1; later < assignments->count; later++)
        if (overrides(assignments->items[later], assignments->items[index])) return later;
    return 0;
}

static bool check_assignments(const lm_strings *assignments, limn_error *error) {
    const char *const *items = assignments->items;
    for (size_t i = 0; i < assignments->count; i++) {
        const char *equals = strchr(items[i], '=');
        if (!equals || equals == items[i] || !equals[1])
            return lm_fail_usage(error, "--set %s: expected NAME=VALUE, such as radius=0.5",
                                 items[i]);
        size_t later = lm_overriding_assignment(assignments, i);
        if (later)
            lm_warn("a uniform is set twice, and only the last counts: --set %s replaces --set %s",
                    items[later], items[i]);
    }
    return true;
}

static bool copy_words(const lm_strings *from, lm_strings *to, limn_error *error) {
    for (size_t i = 0; i < from->count; i++)
        if (!lm_add_word(from->items[i], to, error)) return false;
    return true;
}

static bool take_request(const lm_request *request, const lm_option_group *groups,
                         limn_error *error) {
    bool ok =
        lm_set_option(groups, "format", lm_routes[request->route].format, error) &&
        (!lm_find_option(groups->table, "output") || lm_set_option(groups, "output", "-", error));
    for (size_t i = 0; ok && i < LM_REQUEST_OPTIONS; i++)
        if (*request->options[i])
            ok = lm_set_option(groups, lm_request_option_names[i], request->options[i], error);
    return ok;
}

// The viewer's command line names the shader and its files, and a request gives the rest.
static bool take_viewer(const lm_invocation *invocation, const lm_option_group *groups,
                        lm_shared_options *shared, limn_error *error) {
    const lm_shared_options *viewer = invocation->viewer;
    const lm_strings *sheet = invocation->sheet;
    shared->input = viewer->input;
    shared->expression = viewer->expression;
    shared->host = viewer->host;
    shared->threads = viewer->threads;
    shared->dpi = viewer->dpi;
    shared->records_dpi = true; // the viewer has checked it, and asks for sizes in pixels
    shared->unit = viewer->unit;
    bool ok = copy_words(&viewer->defines, &shared->defines, error) &&
              copy_words(&viewer->include_folders, &shared->include_folders, error) &&
              copy_words(&viewer->common_files, &shared->common_files, error) &&
              copy_words(&viewer->assignments, &shared->assignments, error);
    for (size_t i = 0; ok && sheet && i < sheet->count; i += 2)
        ok = lm_set_option(groups, sheet->items[i], sheet->items[i + 1], error);
    return ok && (!invocation->request || take_request(invocation->request, groups, error));
}

bool lm_parse_command_line(const lm_invocation *invocation, lm_option_group own,
                           lm_shared_options *shared, limn_error *error) {
    lm_strings operands = {0};
    bool ok = lm_parse_operands(invocation, own, shared, &operands, error) &&
              (invocation->viewer || take_input(invocation->argv[0], &operands, shared, error));
    free(operands.items);
    return ok;
}

bool lm_parse_operands(const lm_invocation *invocation, lm_option_group own,
                       lm_shared_options *shared, lm_strings *operands, limn_error *error) {
    *shared =
        (lm_shared_options){.frame = -1, .rate = LM_DEFAULT_RATE, .request = invocation->request};
    lm_option_group groups[] = {own, {lm_shared_option_table, shared}, {0}};
    bool ok = invocation->viewer
                  ? take_viewer(invocation, groups, shared, error)
                  : lm_parse_options(invocation->argc, invocation->argv, groups, operands, error) &&
                        check_assignments(&shared->assignments, error);
    ok = ok && lm_size_in_pixels(shared->given_size, shared->dpi, &shared->size, error);
    // The viewer's page leaves out a size that is the default.
    shared->has_size = shared->size.width > 0 || invocation->viewer;
    if (!shared->size.width) shared->size = (lm_size){LM_DEFAULT_SIZE, LM_DEFAULT_SIZE};
    return ok;
}

limn_engine_options lm_engine_options(const lm_shared_options *shared, lm_progress_bar *bar) {
    limn_engine_options options = limn_default_engine_options();
    options.threads = shared->threads;
    options.max_steps = shared->max_steps;
    options.progress = lm_progress_callback();
    options.user = bar;
    return options;
}

limn_engine *lm_create_engine(const lm_shared_options *shared, limn_error *error) {
    limn_engine_options options = limn_default_engine_options();
    options.threads = shared->threads;
    return limn_engine_create(&options, error);
}

void lm_shared_options_free(lm_shared_options *shared) {
    free(shared->defines.items);
    free(shared->include_folders.items);
    free(shared->common_files.items);
    free(shared->assignments.items);
}
