// limn trace: fields as the layers of a sheet, written as SVG or DXF, previewed, or measured.
#include "cli/command.h"
#include "cli/messages.h"
#include "cli/nan_warning.h"
#include "cli/progress.h"
#include "cli/replay.h"
#include "cli/sheet_answer.h"
#include "cli/sheet_options.h"
#include "cli/sheet_report.h"
#include "cli/standard_input.h"
#include "cli/trace_options.h"
#include "format/outline_files.h"
#include "format/png_picture.h"
#include "outline/placed_paths.h"
#include "sheet/sheet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PREVIEW_PIXELS = 1200 }; // on the longer side

// A layer's field, ready to be traced.
typedef struct source {
    const lm_layer_option *layer;
    lm_shared_options shared; // a shallow copy of the command's, with the layer's field
    lm_input input;
    limn_frame frame;
} source;

// What all the traces of one command share. Each is a step of the bar.
typedef struct tracer {
    limn_engine *engine;
    lm_progress_bar bar;
} tracer;

static void start_step(tracer *t, limn_tracing *tracing) {
    tracing->engine = t->engine;
    tracing->progress = lm_progress_callback();
    tracing->user = &t->bar;
}

// A warning or an error may follow.
static void end_step(tracer *t) {
    t->bar.steps_done++;
    lm_progress_erase(&t->bar);
}

// Leaves `to` zeroed if the measures on standard output are all there is to write.
static bool plan_output(lm_trace_options *options, lm_destination *to, limn_error *error) {
    static const lm_formats formats = {LM_TRACE_FORMATS, "svg", "svg", "svg", false};
    lm_output_options output = options->output;
    lm_format format;
    if (!lm_choose_format(&formats, output.format, output.name, &format, error)) return false;
    if (!output.name && (output.format ? lm_format_is(format, "json") : options->wants_json)) {
        options->wants_json = true;
        return true;
    }
    if (!lm_destination_plan(to, &formats, output, options->shared.input, error)) return false;
    to->is_binary = lm_format_is(format, "png");
    return (!options->wants_json || !lm_destination_is_standard_output(to) ||
            lm_fail_usage(error, "--json takes standard output; name a file with -o"));
}

#define THIN_REMEDY "a smaller --tolerance keeps thin parts, and --level widens them"

static void suggest_thin_remedy(limn_error *error) {
    if (error->status != LIMN_ERROR_EMPTY || !strstr(error->message, "as wide as the tolerance") ||
        strstr(error->message, "NaN"))
        return;
    size_t length = strlen(error->message);
    (void)snprintf(error->message + length, sizeof error->message - length, "; " THIN_REMEDY);
}

// An error with a line already says where it is.
static bool blame_layer(const source *s, limn_error *error) {
    return s->layer->text && !error->line && lm_blame(error, "--layer %s", s->layer->text);
}

static bool load(source *s, lm_trace_options *options, size_t index, limn_error *error) {
    s->layer = &options->layers.items[index];
    s->shared = options->shared;
    s->shared.field = s->layer->field;
    bool is_read_again =
        options->layers.count > 1 && s->shared.input && strcmp(s->shared.input, "-") == 0;
    if (is_read_again && !lm_rewind_standard_input(error)) return false;
    return (lm_input_load(&s->input, &s->shared, error) &&
            lm_input_require_field(&s->input, "trace", error)) ||
           blame_layer(s, error);
}

static bool prepare_frame(source *s, const lm_trace_options *options, limn_error *error) {
    s->frame = lm_input_frame(&s->input, &s->shared);
    s->frame.view = options->view.bounds;
    lm_hint_at_frame(&s->input, &s->shared);
    return lm_input_replay(&s->input, &s->shared, &s->frame, error);
}

static bool explain_failure(const source *s, limn_error *error) {
    lm_report_nan(NULL, &s->input, &s->shared, error);
    lm_suggest_view(error);
    suggest_thin_remedy(error);
    return blame_layer(s, error);
}

// The scale that brings all the layers together to --width or --height. `tolerance` is in the
// field's units, or 0.
static bool measure_scale(lm_trace_options *options, const source *sources, double tolerance,
                          tracer *t, limn_error *error) {
    lm_box box = LM_NO_BOX;
    limn_tracing tracing = limn_default_tracing();
    tracing.level = options->level;
    tracing.tolerance = tolerance;
    tracing.max_steps = options->shared.max_steps;
    for (const source *s = sources; s < sources + options->layers.count; s++) {
        start_step(t, &tracing);
        limn_outline *outline = limn_trace(s->input.program, &s->frame, &tracing, error);
        end_step(t);
        if (!outline) return explain_failure(s, error);
        const limn_measures *m = limn_outline_measures(outline);
        box = lm_box_join(box, (lm_box){m->x0, m->y0, m->x1, m->y1});
        limn_outline_destroy(outline);
    }
    options->output_scale = options->width.value > 0
                                ? lm_length_in(options->width, options->unit) / (box.x1 - box.x0)
                                : lm_length_in(options->height, options->unit) / (box.y1 - box.y0);
    return true;
}

// A tolerance is in the output's units, so it can be used only once the scale is roughly known.
static bool share_scale(lm_trace_options *options, const source *sources, tracer *t,
                        limn_error *error) {
    if (options->output_scale > 0 || options->layers.count == 1) return true;
    double tolerance = lm_length_in(options->tolerance, options->unit);
    t->bar.step_count += (int)options->layers.count * (tolerance == 0 ? 1 : 2);
    return measure_scale(options, sources, 0, t, error) &&
           (tolerance == 0 ||
            measure_scale(options, sources, tolerance / options->output_scale, t, error));
}

// An inward offset removes thin parts on purpose, and --fill-holes covers them, so neither warns.
static void report_lost_part(const source *s, const limn_outline *outline,
                             const limn_tracing *tracing, const char *unit) {
    limn_frame frame = s->frame;
    if (!limn_program_has_view(s->input.program) && !(frame.view.x0 < frame.view.x1))
        frame.view = (limn_bounds){0, 0, (float)frame.width, (float)frame.height};
    lm_vector place;
    if (tracing->offset >= 0 && !(tracing->flags & LIMN_TRACE_FILL_HOLES) &&
        tracing->corners != LIMN_CORNERS_DOGBONE &&
        lm_find_lost_part(s->input.program, &frame, outline, tracing->level, &place))
        lm_warn("a part at %.6g,%.6g is thinner than the tolerance of %.3g%s, and is left out; %s",
                place.x, place.y, outline->measures.tolerance, unit ? unit : "", THIN_REMEDY);
}

static bool add_layer(limn_sheet *sheet, const lm_trace_options *options, const source *s,
                      tracer *t, limn_error *error) {
    limn_tracing tracing = lm_tracing_of_layer(options, s->layer);
    limn_layer layer = lm_settings_of_layer(options, s->layer);
    start_step(t, &tracing);
    bool is_added = limn_sheet_add(sheet, s->input.program, &s->frame, &tracing, &layer, error);
    end_step(t);
    if (!is_added) return explain_failure(s, error);
    const limn_outline *outline = limn_sheet_layer(sheet, sheet->count - 1)->outline;
    lm_report_nan(outline, &s->input, &s->shared, error);
    report_lost_part(s, outline, &tracing, lm_unit_name(options->unit));
    return true;
}

static bool write_preview(const limn_sheet *sheet, const lm_shared_options *shared,
                          limn_engine *engine, lm_output_file *file, limn_error *error) {
    lm_box box = lm_box_join(lm_sheet_box(sheet), sheet->bounds);
    double width = box.x1 - box.x0, height = box.y1 - box.y0, longer = fmax(width, height);
    // The margin is a tenth of the longer side.
    double pixels = PREVIEW_PIXELS / (1.1 * longer);
    limn_frame frame = shared->has_size
                           ? limn_default_frame(shared->size.width, shared->size.height)
                           : limn_default_frame((int)lround((width + longer / 10) * pixels),
                                                (int)lround((height + longer / 10) * pixels));
    limn_program *program = limn_sheet_preview(sheet, &frame, error);
    bool ok =
        program && lm_png_write_picture(engine, program, &frame, (lm_png_options){0}, file, error);
    limn_program_destroy(program);
    return ok;
}

// `json` gets the measures, if anything needs them.
static bool save(const limn_sheet *sheet, const lm_trace_options *options, limn_engine *engine,
                 lm_destination *to, char **json, limn_error *error) {
    if ((options->wants_json || lm_format_is(to->format, "json")) &&
        !(*json = lm_sheet_as_json(sheet, options->unit)))
        return lm_fail_memory(error);
    if (!to->name.path) return true;
    if (lm_format_is(to->format, "svg")) return lm_write_svg(sheet, &to->file, error);
    if (lm_format_is(to->format, "dxf")) return lm_write_dxf(sheet, &to->file, error);
    if (lm_format_is(to->format, "png"))
        return write_preview(sheet, &options->shared, engine, &to->file, error);
    if (options->shared.request) return lm_write_sheet_answer(sheet, *json, &to->file, error);
    return lm_output_write(&to->file, *json, strlen(*json), error);
}

static bool trace(lm_trace_options *options, source *sources, lm_destination *to, char **json,
                  limn_error *error) {
    size_t count = options->layers.count;
    const lm_input *first = &sources->input;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = load(&sources[i], options, i, error) &&
             lm_view_check(&options->view, &sources[i].input, error);
    ok = ok && lm_trace_options_resolve(options, first->unit, error) &&
         (!to->name.path || lm_destination_open(to, first, 0, error)) &&
         (!options->wants_json || lm_input_protect(first, "/dev/stdout", error));
    for (size_t i = 0; ok && i < count; i++) ok = prepare_frame(&sources[i], options, error);
    limn_sheet *sheet = NULL;
    tracer t = {.bar = lm_progress_start(1)};
    t.bar.step_count = (int)count;
    ok = ok && (t.engine = lm_create_engine(&options->shared, error)) &&
         share_scale(options, sources, &t, error) &&
         (sheet = limn_sheet_create(options->unit, lm_length_in(options->page[0], options->unit),
                                    lm_length_in(options->page[1], options->unit), error));
    for (size_t i = 0; ok && i < count; i++) ok = add_layer(sheet, options, &sources[i], &t, error);
    if (ok) lm_warn_of_findings(sheet, options->unit);
    ok = ok && save(sheet, options, t.engine, to, json, error);
    limn_engine_destroy(t.engine);
    limn_sheet_destroy(sheet);
    return ok;
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    lm_trace_options options;
    lm_destination to = {0};
    source *sources = NULL;
    char *json = NULL;
    bool ok =
        lm_trace_options_parse(&options, invocation, error) && plan_output(&options, &to, error) &&
        ((sources = calloc(options.layers.count, sizeof *sources)) || lm_fail_memory(error)) &&
        trace(&options, sources, &to, &json, error);
    ok = lm_destination_close(&to, ok, error);
    if (ok && options.wants_json) fputs(json, stdout);
    free(json);
    for (size_t i = 0; sources && i < options.layers.count; i++) lm_input_free(&sources[i].input);
    free(sources);
    lm_trace_options_free(&options);
    return ok;
}

static const lm_option_help shared_help[] = {
    {"size",
     "the resolution that the shader sees, in pixels, within which a variable is traced (default: "
     "800x800); it also sets the size of a .png preview",
     NULL},
    {"unit", LM_SHEET_UNIT_HELP, NULL},
    {0},
};

const lm_command lm_trace_command = {
    .name = "trace",
    .summary = "turn fields into lines and arcs for cutting or plotting (SVG, DXF)",
    .heading = "Cutting and plotting",
    .common = "output width unit set offset layer",
    .about =
        "Traces the edge of a field or a drawing as loops of lines and arcs, and writes them as a "
        "sheet, in the order for cutting.\n\nA LENGTH may end with a unit such as mm, cm, m, um, "
        "in, ft or pt. The sheet is in millimetres if --width or --unit is metric, and in inches "
        "for other units. A LENGTH with no unit is in the sheet's unit. If some layers have "
        "mode=cut, then --offset, --fill-holes and --min-width apply only to those.",
    .examples = "  limn trace logo.glsl\n"
                "  limn trace logo.svg --offset 3mm --fill-holes -o sticker.svg\n"
                "  limn trace gear.glsl --width 80mm --offset 0.1 -o gear.dxf\n"
                "  limn trace tag.glsl --unit mm --page a5 --layer name,mode=fill --layer plate\n"
                "  limn trace stencil.svg --min-width 1.5mm -o preview.png\n"
                "  limn trace shapes.frag --field distance@42 -o shapes.svg\n"
                "  limn trace toy.json --pass A --field r --level 0.5 --frame 600\n"
                "  limn trace -e 'sin(p.x) - p.y' --view 0,-2,12,2 --unit in -o wave.svg\n"
                "  limn trace -e 'sdHeart(p)' --json\n",
    .options = lm_trace_option_table,
    .shared_help = shared_help,
    .run = run,
};
