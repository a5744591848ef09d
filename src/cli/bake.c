// limn bake: a field's true distance as a texture.
#include "cli/command.h"
#include "cli/destination.h"
#include "cli/field_options.h"
#include "cli/frame_options.h"
#include "cli/kind_option.h"
#include "cli/messages.h"
#include "cli/nan_warning.h"
#include "cli/numbers.h"
#include "cli/progress.h"
#include "cli/replay.h"
#include "cli/view_hint.h"
#include "cli/view_option.h"
#include "format/atlas_files.h"
#include "format/outline_files.h"
#include "outline/placed_paths.h"
#include "render/viewport.h"

#include <math.h>
#include <stdio.h>

#define MIN_RANGE 0.01
#define FORMATS "png|pfm"

typedef struct bake_options {
    lm_output_options output;
    double range; // 0 if not given
    int depth;    // likewise
    lm_kind_option kind;
    bool wants_json;
    double level;
    lm_view_option view;
    lm_shared_options shared;
} bake_options;

static bool parse_range(const char *text, void *target, limn_error *error) {
    double *range = target;
    return (lm_read_number(text, LM_PIXEL_UNITS, range) && *range >= MIN_RANGE &&
            *range <= LIMN_MAX_SIDE) ||
           lm_fail_usage(error, "expected a number of pixels from %g to %d", MIN_RANGE,
                         LIMN_MAX_SIDE);
}

static bool parse_depth(const char *text, void *target, limn_error *error) {
    return lm_parse_depth(text, 16, target, error);
}

#define AT(member) offsetof(bake_options, member)

static const lm_option option_table[] = {
    {"output", 'o', "FILE", lm_parse_word, AT(output.name),
     "write a .png, in which 0.5 is the edge and inside is brighter, or a .pfm of distances, "
     "negative inside; - is standard output (default: the input's name with .png, in the current "
     "folder)"},
    {"format", 0, FORMATS, lm_parse_word, AT(output.format),
     "the output's format (default: the output's extension, or else png)"},
    LM_KIND_OPTION_ROWS(AT(kind)),
    {"json", 0, NULL, lm_parse_flag, AT(wants_json),
     "print the view, scale and range that were used, as JSON"},
    {"range", 0, "PIXELS", parse_range, AT(range),
     "the span of distances from black to white in a PNG (default: 8)"},
    {"depth", 0, "8|16", parse_depth, AT(depth), "bits in each pixel of a grey PNG (default: 8)"},
    {"level", 0, "VALUE", lm_parse_level, AT(level), LM_LEVEL_HELP},
    {"view", 0, "X0,Y0,X1,Y1|fit|page", lm_parse_view, AT(view),
     "the part of the field that the texture covers: a rectangle, the whole shape, or a drawing's "
     "page (default: fit)"},
    LM_FRAME_OPTION_ROWS(bake_options),
    {"max-steps", 0, "N", lm_parse_max_steps, AT(shared.max_steps), LM_MAX_STEPS_HELP},
    {0},
};

static bool plan_output(const bake_options *options, lm_destination *to, limn_error *error) {
    static const lm_formats formats = {FORMATS, "png", "png", "png", true};
    if (!lm_destination_plan(to, &formats, options->output, options->shared.input, error))
        return false;
    if (options->wants_json && lm_destination_is_standard_output(to))
        return lm_fail_usage(error, "--json takes standard output; name a file with -o");
    if (options->depth == 16 && options->kind.format != LIMN_BAKE_PNG8)
        return lm_fail_usage(error, "--depth 16 is for a grey PNG; --%s has 8 bits in each channel",
                             options->kind.name);
    const char *for_png = options->depth       ? "depth"
                          : options->range > 0 ? "range"
                                               : options->kind.name;
    return lm_format_is(to->format, "png") || !for_png ||
           lm_fail_usage(error, "--%s is for a PNG; a PFM holds the distances themselves", for_png);
}

static limn_baking baking_for(const bake_options *options, const lm_destination *to,
                              limn_engine *engine, lm_progress_bar *bar) {
    limn_baking baking = limn_default_baking();
    if (options->range > 0) baking.range = options->range;
    baking.format = options->depth == 16 ? LIMN_BAKE_PNG16 : options->kind.format;
    if (lm_format_is(to->format, "pfm")) baking.format = LIMN_BAKE_PFM;
    baking.engine = engine;
    baking.progress = lm_progress_callback();
    baking.user = bar;
    return baking;
}

static bool resolve_view(const bake_options *options, const lm_input *input,
                         const limn_baking *baking, limn_frame *frame, limn_error *error) {
    const lm_shared_options *shared = &options->shared;
    lm_view_option view = options->view;
    view.fits |= !view.is_given && limn_program_has_view(input->program);
    view.clearance = baking->range / 2; // so that the border is black
    view.level = (float)options->level;
    if (!lm_view_resolve(&view, input, frame, shared->max_steps, error)) return false;
    frame->view = view.bounds;
    // A PFM holds useful distances however far the edge is.
    if (!view.fits && view.level == 0 && baking->format != LIMN_BAKE_PFM)
        lm_suggest_fit(input->program, shared, frame, 1);
    return true;
}

static limn_exact_options exact_options_for(const bake_options *options,
                                            const limn_baking *baking) {
    limn_exact_options exact = limn_default_exact_options();
    exact.level = options->level;
    if (baking->format != LIMN_BAKE_PFM) exact.reach = baking->range / 2;
    exact.max_steps = options->shared.max_steps;
    exact.engine = baking->engine;
    exact.progress = baking->progress;
    exact.user = baking->user;
    return exact;
}

static void report_lost_part(const limn_program *program, limn_frame frame,
                             const limn_outline *outline, double level) {
    frame.view = limn_exact_frame(program, frame).view;
    lm_vector place;
    if (lm_find_lost_part(program, &frame, outline, level, &place))
        lm_warn("a part at %.6g,%.6g is thinner than the tolerance of %.3g, and is left out; a "
                "closer --view keeps it, and subtracting from the field widens it",
                place.x, place.y, outline->measures.tolerance);
}

// What was baked.
typedef struct settings {
    limn_frame frame;
    limn_baking baking;
} settings;

static void print_json(const settings *s) {
    lm_viewport v = lm_viewport_of(s->frame.view, s->frame.width, s->frame.height);
    double across = v.half_width * v.pixel, up = v.half_height * v.pixel;
    printf("{\n  \"type\": \"%s\",\n  \"width\": %d,\n  \"height\": %d,\n",
           lm_field_type(s->baking.format), s->frame.width, s->frame.height);
    printf("  \"view\": [%.9g, %.9g, %.9g, %.9g],\n  \"scale\": %.9g", v.x - across, v.y - up,
           v.x + across, v.y + up, 1 / v.pixel);
    if (s->baking.format != LIMN_BAKE_PFM) printf(",\n  \"range\": %.9g", s->baking.range);
    puts("\n}");
}

static bool bake(const bake_options *options, const lm_input *input, limn_engine *engine,
                 lm_destination *to, settings *used, limn_error *error) {
    limn_frame frame = lm_input_frame(input, &options->shared);
    lm_hint_at_frame(input, &options->shared);
    if (!lm_input_replay(input, &options->shared, &frame, error)) return false;
    lm_progress_bar bar = lm_progress_start(1);
    bar.step_count = 2;
    limn_baking baking = baking_for(options, to, engine, &bar);
    limn_exact_options exact = exact_options_for(options, &baking);
    limn_outline *outline = resolve_view(options, input, &baking, &frame, error)
                                ? limn_trace_exact(input->program, &frame, &exact, error)
                                : NULL;
    lm_progress_erase(&bar);
    lm_report_nan(outline, input, &options->shared, error);
    if (!outline) return false;
    report_lost_part(input->program, frame, outline, options->level);
    frame = limn_exact_frame(input->program, frame);
    *used = (settings){frame, baking};
    bar.steps_done++;
    bool ok = lm_write_bake(outline, &frame, &baking, &to->file, error);
    lm_progress_erase(&bar);
    limn_outline_destroy(outline);
    return ok;
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    bake_options options = {0};
    lm_destination to = {0};
    lm_input input = {0};
    limn_engine *engine = NULL;
    settings used = {0};
    bool ok = lm_parse_command_line(invocation, (lm_option_group){option_table, &options},
                                    &options.shared, error) &&
              plan_output(&options, &to, error) && lm_input_load(&input, &options.shared, error) &&
              lm_input_require_field(&input, "bake", error) &&
              lm_destination_open(&to, &input, 0, error) &&
              (!options.wants_json || lm_input_protect(&input, "/dev/stdout", error)) &&
              (engine = lm_create_engine(&options.shared, error)) &&
              bake(&options, &input, engine, &to, &used, error);
    limn_engine_destroy(engine);
    ok = lm_destination_close(&to, ok, error);
    if (ok && options.wants_json) print_json(&used);
    lm_input_free(&input);
    lm_shared_options_free(&options.shared);
    return ok;
}

static const lm_option_help shared_help[] = {
    {"size",
     "the texture's size in pixels, or lengths such as 210x297mm with --dpi (default: 800x800, or "
     "a drawing's proportions within that)",
     NULL},
    {0},
};

const lm_command lm_bake_command = {
    .name = "bake",
    .summary = "write a field's true distance as a texture",
    .heading = "Textures for games",
    .common = "output size range msdf",
    .about = "Writes a texture in which each pixel holds the true distance to a field's edge, even "
             "where the field's own values are not distances. It is grey unless you choose another "
             "kind.",
    .examples = "  limn bake logo.glsl --size 128x128\n"
                "  limn bake logo.svg --msdf --size 64x64 --range 4 --json -o logo.png\n"
                "  limn bake logo.glsl --size 512x512 --range 64 --depth 16 -o glow.png\n"
                "  limn bake shapes.frag --field distance@42 -o shapes.pfm\n"
                "  limn bake toy.json --pass A --field 0.5-r --frame 600\n"
                "  limn bake icon.svg --view page --size 64x64\n"
                "  limn bake -e 'sdHeart(p)' --view -1,-0.5,1,1.5 -o heart.pfm\n",
    .options = option_table,
    .shared_help = shared_help,
    .run = run,
};
