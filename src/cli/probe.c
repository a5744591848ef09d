// limn probe: what a shader does at one pixel.
#include "cli/command.h"
#include "cli/field_options.h"
#include "cli/format_option.h"
#include "cli/frame_options.h"
#include "cli/input.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "cli/probe_json.h"
#include "cli/probe_text.h"
#include "cli/progress.h"
#include "cli/replay.h"
#include "cli/view_option.h"
#include "render/program.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define FORMATS "text|json"
#define MAX_COORDINATE 1e38

typedef struct probe_options {
    limn_probing probing; // its `x` is negative until a pixel is chosen
    limn_vec2 point;      // its `x` is NaN if not given
    lm_view_option view;
    const char *style, *format;
    bool shows_all, seeks_nan, wants_json;
    lm_shared_options shared;
} probe_options;

static bool parse_pixel(const char *text, void *target, limn_error *error) {
    double n[2];
    if (!lm_read_numbers(text, ",", LM_PIXEL_UNITS, n, 2) || !lm_is_whole(n[0], 0, LIMN_MAX_SIDE) ||
        !lm_is_whole(n[1], 0, LIMN_MAX_SIDE))
        return lm_fail_usage(error,
                             "expected X,Y in whole pixels from the top left, such as 40,25");
    limn_probing *probing = target;
    probing->x = (int)n[0];
    probing->y = (int)n[1];
    return true;
}

static bool parse_point(const char *text, void *target, limn_error *error) {
    double n[2];
    if (!lm_read_numbers(text, ",", "", n, 2) || fmax(fabs(n[0]), fabs(n[1])) > MAX_COORDINATE)
        return lm_fail_usage(error, "expected X,Y in the field's coordinates, such as 0.5,-0.25");
    *(limn_vec2 *)target = (limn_vec2){(float)n[0], (float)n[1]};
    return true;
}

#define AT(member) offsetof(probe_options, member)

static const lm_option option_table[] = {
    {"at", 0, "X,Y", parse_pixel, AT(probing),
     "the pixel to probe, counted from the top left (default: the centre)"},
    {"point", 0, "X,Y", parse_point, AT(point),
     "probe this point of a field, in place of a pixel; a shader with a main has the coordinates "
     "of gl_FragCoord"},
    LM_FRAME_OPTION_ROWS(probe_options),
    {"nan", 0, NULL, lm_parse_flag, AT(seeks_nan),
     "find the nearest pixel whose colour or field is NaN, and probe that"},
    {"name", 0, "NAME", lm_parse_word, AT(probing.name), "show only this variable or function"},
    {"all", 0, NULL, lm_parse_flag, AT(shows_all),
     "show every step of long loops, all of long arrays, and the inside of library calls"},
    {"format", 0, FORMATS, lm_parse_word, AT(format),
     "print lines to read, or JSON (default: text)"},
    {"json", 0, NULL, lm_parse_flag, AT(wants_json), "another name for --format json"},
    {"style", 0, LM_STYLES, lm_parse_word, AT(style), LM_STYLE_HELP " (default: fill)"},
    {"view", 0, "X0,Y0,X1,Y1|fit|page", lm_parse_view, AT(view), LM_VIEW_HELP},
    {"max-steps", 0, "N", lm_parse_max_steps, AT(shared.max_steps), LM_MAX_STEPS_HELP},
    {0},
};

static bool resolve_format(probe_options *options, limn_error *error) {
    static const lm_formats formats = {.names = FORMATS};
    if (!options->format) return true;
    lm_format format;
    if (!lm_choose_format(&formats, options->format, NULL, &format, error)) return false;
    if (lm_format_is(format, "json")) options->wants_json = true;
    return options->wants_json == lm_format_is(format, "json") ||
           lm_fail_usage(error, "--json and --format %s disagree; give only one of them",
                         options->format);
}

static bool resolve_options(probe_options *options, limn_error *error) {
    limn_probing *probing = &options->probing;
    probing->max_steps = options->shared.max_steps;
    options->shared.skips_screen = true;
    if (options->shows_all) probing->flags |= LIMN_PROBE_ALL;
    if (!options->wants_json) probing->flags |= LIMN_PROBE_PARTIAL;
    if (!isnan(options->point.x) && (probing->x >= 0 || options->view.is_given))
        return lm_fail_usage(error, "--point takes the place of --at and --view; leave those out");
    return lm_parse_style(options->style, &options->shared.style, NULL, error);
}

static bool resolve_pixel(limn_probing *probing, lm_size size, limn_error *error) {
    if (probing->x < 0) {
        probing->x = size.width / 2;
        probing->y = size.height / 2;
    }
    return (probing->x < size.width && probing->y < size.height) ||
           lm_fail_usage(error, "--at %d,%d is outside the picture's --size %dx%d", probing->x,
                         probing->y, size.width, size.height);
}

static bool find_nan(probe_options *options, const limn_program *program, const limn_frame *frame,
                     uint64_t *count, limn_error *error) {
    lm_progress_bar bar = lm_progress_start(1);
    limn_engine_options engine = lm_engine_options(&options->shared, &bar);
    bool ok = limn_find_nan(program, frame, &engine, &options->probing, count, error);
    lm_progress_erase(&bar);
    return ok;
}

// `probe` is NULL if a NaN was sought and there is none.
static bool print_json(const probe_options *options, const limn_probe *probe,
                       const lm_probe_label *label, uint64_t nan_count, limn_error *error) {
    json_t *json = probe ? lm_probe_json(probe, label) : json_object();
    bool ok =
        json && (!options->seeks_nan ||
                 !json_object_set_new(json, "nan_pixels", json_integer((json_int_t)nan_count)));
    if (ok) ok = json_dumpf(json, stdout, LM_PROBE_JSON_FLAGS) == 0 || ferror(stdout);
    if (ok) putchar('\n');
    json_decref(json);
    return ok || lm_fail_memory(error);
}

static void print_text(const probe_options *options, const limn_probe *probe,
                       const lm_probe_label *label, uint64_t nan_count) {
    if (options->seeks_nan && nan_count == 0) puts("no pixel is NaN");
    if (nan_count)
        printf("%" PRIu64 " %s NaN\n", nan_count, nan_count > 1 ? "pixels are" : "pixel is");
    if (probe) lm_probe_print(probe, label, options->shows_all);
}

// A field with coordinates of its own is zoomed in on the point. Otherwise the pixel that holds the
// point is taken.
static bool aim_at_point(probe_options *options, const limn_program *program, limn_error *error) {
    limn_vec2 p = options->point;
    lm_size size = options->shared.size;
    if (limn_program_has_view(program)) {
        options->view.bounds = lm_view_at_point(p);
        return true;
    }
    if (p.x < 0 || p.y < 0 || p.x > (float)size.width || p.y > (float)size.height)
        return lm_fail_usage(error, "--point %g,%g is outside the picture's --size %dx%d", p.x, p.y,
                             size.width, size.height);
    options->probing.x = (int)fmin(p.x, size.width - 1);
    options->probing.y = size.height - 1 - (int)fmin(p.y, size.height - 1);
    return true;
}

// As in a film, `fit` is that of frame 0.
static bool resolve_view(probe_options *options, const lm_input *input, limn_error *error) {
    const lm_shared_options *shared = &options->shared;
    limn_frame start = lm_input_frame(input, shared);
    start.index = 0;
    start.time = shared->time;
    return (!options->style || lm_input_require_field(input, "--style", error)) &&
           (!options->view.fits || lm_input_replay(input, shared, &start, error)) &&
           lm_view_resolve(&options->view, input, &start, shared->max_steps, error) &&
           (isnan(options->point.x) || aim_at_point(options, input->program, error));
}

// A buffer keeps an earlier value where its pass discards, so only running the pass tells.
static bool label_probe(const probe_options *options, const lm_input *input,
                        const limn_frame *frame, const limn_probe *probe, lm_probe_label *label,
                        limn_error *error) {
    if (!limn_pipeline_pass(input->pipeline, 1)) return true;
    *label = (lm_probe_label){input->label, frame->index, .is_buffer = lm_input_is_buffer(input)};
    memcpy(label->texel, probe->color, sizeof label->texel);
    return !label->is_buffer || !input->program->lower_discarding || probe->is_cut_short ||
           lm_input_read_texel(input, &options->shared, frame, probe->x, probe->y, label->texel,
                               error);
}

// A NaN that no operation makes may have been read from a buffer.
static bool report_earlier_nan(const lm_shared_options *shared, const lm_input *input,
                               const limn_frame *frame, const limn_probe *probe,
                               limn_error *error) {
    if (!probe->nan || *probe->nan->operation || shared->request) return true;
    (void)fflush(stdout);
    lm_first_nan nan;
    if (!lm_input_find_first_nan(input, shared, frame, &nan, error)) return false;
    if (nan.pass)
        lm_warn("a buffer holds NaN before this; to find its cause, probe with --pass '%s' --frame "
                "%d --nan",
                nan.pass, nan.frame);
    return true;
}

static bool probe_input(probe_options *options, const lm_input *input, limn_error *error) {
    if (!resolve_view(options, input, error)) return false;
    limn_frame frame = lm_input_frame(input, &options->shared);
    frame.view = options->view.bounds;
    if (!lm_input_replay(input, &options->shared, &frame, error)) return false;
    uint64_t nan_count = 0;
    if (options->seeks_nan && !find_nan(options, input->program, &frame, &nan_count, error))
        return false;
    const limn_probing *probing = &options->probing;
    limn_probe *probe = NULL;
    if ((!options->seeks_nan || nan_count) &&
        !(probe = limn_probe_pixel(input->program, &frame, probing, error)))
        return false;
    if (probe && probing->name && !limn_probe_child(probe->top, 0))
        lm_warn("nothing named '%s' is assigned or called at this pixel%s", probing->name,
                options->shows_all ? "" : ", outside the library");
    lm_probe_label label = {0};
    bool ok = !probe || label_probe(options, input, &frame, probe, &label, error);
    if (ok && options->wants_json) ok = print_json(options, probe, &label, nan_count, error);
    if (ok && !options->wants_json) print_text(options, probe, &label, nan_count);
    if (ok && probe) ok = report_earlier_nan(&options->shared, input, &frame, probe, error);
    if (probe && probe->is_cut_short) {
        (void)fflush(stdout); // so that the error comes last
        ok = false;
    }
    limn_probe_destroy(probe);
    return ok;
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    probe_options options = {.probing = limn_default_probing(-1, 0), .point.x = NAN};
    lm_input input = {0};
    bool ok = lm_parse_command_line(invocation, (lm_option_group){option_table, &options},
                                    &options.shared, error) &&
              resolve_format(&options, error) && resolve_options(&options, error) &&
              lm_input_load(&input, &options.shared, error) &&
              resolve_pixel(&options.probing, options.shared.size, error) &&
              lm_input_protect(&input, "/dev/stdout", error) &&
              probe_input(&options, &input, error);
    lm_input_free(&input);
    lm_shared_options_free(&options.shared);
    return ok;
}

const lm_command lm_probe_command = {
    .name = "probe",
    .summary = "print every variable's value at one pixel",
    .heading = "Pictures and shaders",
    .common = "at name nan size time",
    .about = "Prints each assignment and call that a shader makes at one pixel, in order, and then "
             "the colour. For a drawing it prints the distance.",
    .examples = "  limn probe shapes.frag --at 120,80\n"
                "  limn probe march.frag --size 1280x720 --time 2 --name distance --all\n"
                "  limn probe shapes.frag --nan\n"
                "  limn probe waves.frag --frame 120 --fps 30\n"
                "  limn probe toy.json --pass A --frame 30 --at 0,799\n"
                "  limn probe logo.glsl --point 0.5,-0.25\n"
                "  limn probe -e 'sdHeart(p)' --view fit --all --json\n",
    .options = option_table,
    .run = run,
};
