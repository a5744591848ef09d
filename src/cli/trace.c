// limn trace: a field's outline as SVG or DXF, and its measures as JSON.
#include "cli/command.h"
#include "cli/destination.h"
#include "cli/frame_options.h"
#include "cli/length.h"
#include "cli/messages.h"
#include "cli/nan_warning.h"
#include "cli/numbers.h"
#include "cli/replay.h"
#include "cli/view_option.h"
#include "format/outline_files.h"
#include "outline/placed_paths.h"

#include <stdio.h>
#include <string.h>

#define FORMATS "json|svg|dxf"

enum { JSON_BYTES = 1024 };

typedef struct trace_options {
    lm_output_options output;
    double level;
    lm_length width, tolerance, offset;
    const lm_unit *field_unit; // of the input itself, or else the value of --unit; or NULL
    limn_unit unit;            // of the output
    lm_view_option view;
    bool wants_json;
    lm_shared_options shared;
} trace_options;

#define AT(member) offsetof(trace_options, member)

static const lm_option option_table[] = {
    {"output", 'o', "FILE", lm_parse_word, AT(output.name),
     "a .svg, .dxf or .json, or - for standard output\n"
     "(the input's name with .svg, in this folder)"},
    {"format", 0, FORMATS, lm_parse_word, AT(output.format),
     "json is the measures alone, on standard output unless\n"
     "-o is given (by the output's name, or else svg)"},
    {"width", 0, "LENGTH", lm_parse_positive_length, AT(width),
     "scale the shape to a width such as 80mm, 8cm or 3in"},
    {"unit", 0, "mm|cm|m|in|ft|pt", lm_parse_unit, AT(field_unit),
     "or say what one unit of the field is; a drawing keeps\n"
     "its size, and is written in this unit's mm or inches"},
    {"tolerance", 0, "LENGTH", lm_parse_positive_length, AT(tolerance),
     "how far the outline may stray; thinner gaps and\n"
     "slivers vanish (1/10,000 of the shape's size)"},
    {"offset", 0, "LENGTH", lm_parse_length, AT(offset),
     "move the outline outward by a true distance, such\n"
     "as half a kerf, or inward if negative (0)"},
    {"level", 0, "VALUE", lm_parse_level, AT(level), "the field's value on the outline (0)"},
    {"view", 0, "X0,Y0,X1,Y1|fit|page", lm_parse_view, AT(view),
     "cut the shape off along this rectangle (fit)"},
    LM_FRAME_OPTION_ROWS(trace_options),
    {"max-steps", 0, "N", lm_parse_max_steps, AT(shared.max_steps), LM_MAX_STEPS_HELP},
    {"json", 0, NULL, lm_parse_flag, AT(wants_json),
     "print the area, length, centroid and bounds;\n"
     "a file is then written only with -o or --format"},
    {0},
};

// `given` is the unit of --width or --unit, or NULL.
static bool check_length(const char *option, lm_length length, const lm_unit *given,
                         limn_error *error) {
    if (given && given->size != 1 && !length.unit && length.value != 0)
        lm_warn(
            "--%s %g has no unit, so it is in the output's %s and not in %s; write %g%s to be sure",
            option, length.value, lm_unit_name(given->base), given->symbol, length.value,
            lm_unit_name(given->base));
    return given || !length.unit ||
           lm_fail_usage(error, "--%s has a unit but the shape has none; give it --width or --unit",
                         option);
}

// An input that has a unit keeps its size, and --unit then chooses only the output's.
static bool settle_unit(trace_options *options, const lm_input *input, limn_error *error) {
    lm_length *width = &options->width;
    const lm_unit *own = lm_base_unit(input->unit);
    const lm_unit *given = options->field_unit ? options->field_unit
                           : width->unit       ? width->unit
                                               : own;
    if (own) options->field_unit = own;
    if (!width->unit) width->unit = given;
    if (!given && width->value > 0)
        return lm_fail_usage(error, "--width needs a unit, as in %gmm or %gin", width->value,
                             width->value);
    if (given && given->base != width->unit->base)
        return lm_fail_usage(error, "--width is in %s but --unit is %s; give only one of them",
                             width->unit->symbol, given->symbol);
    options->unit = given ? given->base : LIMN_UNIT_NONE;
    return check_length("offset", options->offset, given, error) &&
           check_length("tolerance", options->tolerance, given, error);
}

// Leaves `to` zeroed if the measures on standard output are all there is to write.
static bool plan_output(trace_options *options, lm_destination *to, limn_error *error) {
    static const lm_formats formats = {FORMATS, "svg", "svg", "svg", false};
    lm_output_options output = options->output;
    lm_format format;
    if (!lm_choose_format(&formats, output.format, output.name, &format, error)) return false;
    if (!output.name && (output.format ? lm_format_is(format, "json") : options->wants_json)) {
        options->wants_json = true;
        return true;
    }
    return lm_destination_plan(to, &formats, output, options->shared.input, error) &&
           (!options->wants_json || !lm_destination_is_standard_output(to) ||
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

// An inward offset takes thin parts away by itself.
static void report_lost_part(const limn_outline *outline, const trace_options *options,
                             const lm_input *input, limn_frame frame) {
    if (!limn_program_has_view(input->program) && !(frame.view.x0 < frame.view.x1))
        frame.view = (limn_bounds){0, 0, (float)frame.width, (float)frame.height};
    const char *unit = lm_unit_name(options->unit);
    lm_vector place;
    if (options->offset.value >= 0 &&
        lm_find_lost_part(input->program, &frame, outline, options->level, &place))
        lm_warn("a part at %.6g,%.6g is thinner than the tolerance of %.3g%s, and is left out; %s",
                place.x, place.y, outline->measures.tolerance, unit ? unit : "", THIN_REMEDY);
}

static limn_outline *find_outline(const trace_options *options, const lm_input *input,
                                  limn_error *error) {
    limn_frame frame = lm_input_frame(input, &options->shared);
    frame.view = options->view.bounds;
    lm_hint_at_frame(input, &options->shared);
    if (!lm_input_replay(input, &options->shared, &frame, error)) return NULL;
    limn_tracing tracing = limn_default_tracing();
    tracing.level = options->level;
    tracing.width = lm_length_in(options->width, options->unit);
    // With a --unit such as cm and no --width, the outline is scaled after it is traced.
    double scale = options->field_unit && tracing.width == 0
                       ? lm_length_in((lm_length){1, options->field_unit}, options->unit)
                       : 1;
    tracing.tolerance = lm_length_in(options->tolerance, options->unit) / scale;
    tracing.offset = lm_length_in(options->offset, options->unit) / scale;
    tracing.threads = options->shared.threads;
    tracing.max_steps = options->shared.max_steps;
    limn_outline *outline = limn_trace(input->program, &frame, &tracing, error);
    lm_report_nan(outline, input, &options->shared, error);
    if (!outline) lm_suggest_view(error);
    if (!outline) suggest_thin_remedy(error);
    if (outline && scale != 1) {
        outline->measures.tolerance *= scale;
        outline = lm_outline_remake(outline, scale, error);
    }
    if (outline) report_lost_part(outline, options, input, frame);
    return outline;
}

static const char *measures_as_json(const limn_outline *outline, limn_unit unit,
                                    char text[JSON_BYTES]) {
    const limn_measures *m = limn_outline_measures(outline);
    const char *name = lm_unit_name(unit), *quote = name ? "\"" : "";
    (void)snprintf(text, JSON_BYTES,
                   "{\n  \"area\": %.10g,\n  \"length\": %.10g,\n"
                   "  \"centroid\": [%.10g, %.10g],\n"
                   "  \"bounds\": [%.10g, %.10g, %.10g, %.10g],\n"
                   "  \"loops\": %zu,\n  \"lines\": %zu,\n  \"arcs\": %zu,\n"
                   "  \"scale\": %.10g,\n  \"tolerance\": %.10g,\n  \"unit\": %s%s%s\n}\n",
                   m->area, m->length, m->centroid_x, m->centroid_y, m->x0, m->y0, m->x1, m->y1,
                   m->loops, m->lines, m->arcs, m->scale, m->tolerance, quote, name ? name : "null",
                   quote);
    return text;
}

static bool save(const limn_outline *outline, limn_unit unit, lm_destination *to,
                 limn_error *error) {
    if (lm_format_is(to->format, "svg")) return lm_write_svg(outline, unit, &to->file, error);
    if (lm_format_is(to->format, "dxf")) return lm_write_dxf(outline, unit, &to->file, error);
    char json[JSON_BYTES];
    return lm_output_write(&to->file, json, strlen(measures_as_json(outline, unit, json)), error);
}

static bool trace(trace_options *options, lm_destination *to, limn_outline **outline,
                  limn_error *error) {
    lm_input input;
    bool ok = lm_input_load(&input, &options->shared, error) &&
              settle_unit(options, &input, error) &&
              lm_input_require_field(&input, "trace", error) &&
              lm_view_check(&options->view, &input, error) &&
              (!to->name.path || lm_destination_open(to, &input, 0, error)) &&
              (!options->wants_json || lm_input_protect(&input, "/dev/stdout", error)) &&
              (*outline = find_outline(options, &input, error)) &&
              (!to->name.path || save(*outline, options->unit, to, error));
    lm_input_free(&input);
    return ok;
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    trace_options options = {0};
    lm_destination to = {0};
    limn_outline *outline = NULL;
    bool ok = lm_parse_command_line(invocation, (lm_option_group){option_table, &options},
                                    &options.shared, error) &&
              plan_output(&options, &to, error) && trace(&options, &to, &outline, error);
    ok = lm_destination_close(&to, ok, error);
    char json[JSON_BYTES];
    if (ok && options.wants_json) fputs(measures_as_json(outline, options.unit, json), stdout);
    limn_outline_destroy(outline);
    lm_shared_options_free(&options.shared);
    return ok;
}

const lm_command lm_trace_command = {
    .name = "trace",
    .summary = "turn a field into an outline of lines and arcs, as SVG or DXF",
    .about =
        "Traces the edge of a field such as float sdf(vec2 p), of a shader's variable or of a\n"
        "drawing, as closed loops of lines and arcs.\n"
        "A LENGTH may end with a unit such as mm, cm, m, um, in, ft or pt. The output is in mm\n"
        "for a metric --width or --unit and in inches for any other; so is a bare LENGTH.\n",
    .examples = "  limn trace logo.glsl\n"
                "  limn trace logo.svg --offset 3mm -o sticker.svg\n"
                "  limn trace gear.glsl --width 80mm --offset 0.1 -o gear.dxf\n"
                "  limn trace shapes.frag --field distance@42 -o shapes.svg\n"
                "  limn trace toy.json --pass A --field r --level 0.5 --frame 600\n"
                "  limn trace -e 'sin(p.x) - p.y' --view 0,-2,12,2 --unit in -o wave.svg\n"
                "  limn trace -e 'sdHeart(p)' --json\n",
    .options = option_table,
    .run = run,
};
