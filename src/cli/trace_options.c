// Parsing the options of limn trace, and bringing their lengths to the output's unit.
#include "cli/trace_options.h"

#include "cli/field_options.h"
#include "cli/frame_options.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "cli/sheet_options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool parse_scale(const char *text, void *target, limn_error *error) {
    lm_length *scale = target;
    double ratio[2];
    if (lm_read_numbers(text, ":", "", ratio, 2) && ratio[0] > 0 && ratio[1] > 0)
        *scale = (lm_length){ratio[0] / ratio[1], NULL};
    else if (lm_is_word(lm_scan_number(text, ratio), "%") && ratio[0] > 0)
        *scale = (lm_length){ratio[0] / 100, NULL};
    else
        return lm_parse_positive_length(text, scale, error);
    return true;
}

static bool parse_page(const char *text, void *target, limn_error *error) {
    static const char *const papers[][2] = {{"a2", "420x594mm"},    {"a3", "297x420mm"},
                                            {"a4", "210x297mm"},    {"a5", "148x210mm"},
                                            {"letter", "8.5x11in"}, {"tabloid", "11x17in"}};
    lm_length *sides = target;
    for (size_t i = 0; i < LM_COUNT(papers); i++)
        if (lm_is_word(text, papers[i][0])) text = papers[i][1];
    return lm_read_sides(text, &sides[0], &sides[1]) ||
           lm_fail_usage(error, "expected WIDTHxHEIGHT such as 600x400mm or 12x20in, or a2 to a5, "
                                "letter or tabloid");
}

static bool parse_corners(const char *text, void *target, limn_error *error) {
    static const limn_corners corners[] = {LIMN_CORNERS_ROUND, LIMN_CORNERS_SHARP,
                                           LIMN_CORNERS_DOGBONE};
    int index;
    if (!lm_parse_choice(text, LM_CORNERS, &index, error)) return false;
    *(limn_corners *)target = corners[index];
    return true;
}

static bool parse_miter_limit(const char *text, void *target, limn_error *error) {
    double *limit = target;
    return (lm_read_number(text, "", limit) && *limit >= 1) ||
           lm_fail_usage(error, "expected a number of 1 or more, such as 4");
}

#define AT(member) offsetof(lm_trace_options, member)
#define SHEET_ROW(name, value, parser, member, help) {name, 0, value, parser, AT(member), help},

const lm_option lm_trace_option_table[] = {
    {"output", 'o', "FILE", lm_parse_word, AT(output.name),
     "write a sheet (.svg, .dxf), its measures (.json) or a preview of the cut (.png), or - for "
     "standard output (default: the input's name with .svg, in the current folder)"},
    {"format", 0, LM_TRACE_FORMATS, lm_parse_word, AT(output.format),
     "the output's format; json goes to standard output unless -o is given (default: the output's "
     "extension, or else svg)"},
    LM_SHEET_OPTIONS(SHEET_ROW) // and then those that only trace has
    {"view", 0, "X0,Y0,X1,Y1|fit|page", lm_parse_view, AT(view),
     "trace only what lies in this rectangle of the field, or on a drawing's page (default: fit, "
     "the whole shape)"},
    LM_FRAME_OPTION_ROWS(lm_trace_options),
    {"max-steps", 0, "N", lm_parse_max_steps, AT(shared.max_steps), LM_MAX_STEPS_HELP},
    {"json", 0, NULL, lm_parse_flag, AT(wants_json),
     "print the measures and the warnings as JSON; a file is then written only with -o or "
     "--format"},
    {0},
};

static bool parse_layers(lm_trace_options *options, limn_error *error) {
    size_t count = options->layer_texts.count;
    if (count > LIMN_MAX_LAYERS)
        return lm_fail_usage(error, "--layer can be given at most %d times", LIMN_MAX_LAYERS);
    if (!LM_RESERVE(options->layers, count + 1)) return lm_fail_memory(error);
    bool uses_field = count == 0;
    if (count == 0)
        options->layers.items[options->layers.count++] =
            (lm_layer_option){.mode = LIMN_LAYER_FILL, .color = LIMN_NEXT_COLOR};
    for (size_t i = 0; i < count; i++) {
        const char *text = options->layer_texts.items[i];
        lm_layer_option *layer = &options->layers.items[options->layers.count++];
        if (!lm_parse_layer(text, layer, error)) return lm_blame(error, "--layer %s", text);
        uses_field |= !layer->field;
    }
    for (size_t i = 0; i < options->layers.count; i++)
        if (!options->layers.items[i].field) options->layers.items[i].field = options->shared.field;
    return uses_field || !options->shared.field ||
           lm_fail_usage(
               error, "every --layer names its own field, so --field would be lost; add --layer %s",
               options->shared.field);
}

// The one of --width, --height and --scale that was given.
static lm_length *size_of(lm_trace_options *options, const char **name) {
    *name = options->width.value > 0 ? "width" : options->height.value > 0 ? "height" : "scale";
    return options->width.value > 0    ? &options->width
           : options->height.value > 0 ? &options->height
                                       : &options->scale;
}

// Afterwards the shared unit is the length that one of the field's has in the output, if that is
// known before the field is traced.
static bool combine_sizes(lm_trace_options *options, limn_error *error) {
    if ((options->width.value > 0) + (options->height.value > 0) + (options->scale.value > 0) > 1)
        return lm_fail_usage(error, "give only one of --width, --height and --scale");
    const char *name;
    lm_length *size = size_of(options, &name), *unit = &options->shared.unit;
    if (size->unit && unit->unit && size->unit->base != unit->unit->base)
        return lm_fail_usage(error, "--%s is in %s but --unit is %s; give only one of them", name,
                             size->unit->symbol, unit->unit->symbol);
    options->given_unit = unit->unit ? unit->unit : size->unit;
    if (size != &options->scale)
        *unit = (lm_length){0};
    else if (size->unit)
        *unit = *size;
    else if (size->value > 0)
        unit->value *= size->value;
    return true;
}

bool lm_trace_options_parse(lm_trace_options *options, const lm_invocation *invocation,
                            limn_error *error) {
    *options = (lm_trace_options){0};
    if (!lm_parse_command_line(invocation, (lm_option_group){lm_trace_option_table, options},
                               &options->shared, error))
        return false;
    if (options->bit.value > 0 && options->corners != LIMN_CORNERS_DOGBONE)
        return lm_fail_usage(
            error,
            "--bit is for --corners dogbone; to follow a bit's centre, give --offset half of it");
    return parse_layers(options, error) && combine_sizes(options, error);
}

void lm_trace_options_free(lm_trace_options *options) {
    for (size_t i = 0; i < options->layers.count; i++) free(options->layers.items[i].parts);
    free(options->layers.items);
    free(options->layer_texts.items);
    lm_shared_options_free(&options->shared);
}

// `given` is the unit that the output's comes from, or NULL. `option` ends with a space or a '='.
static bool check_length(const char *option, lm_length length, const lm_unit *given,
                         limn_error *error) {
    if (given && given->size != 1 && !length.unit && length.value != 0)
        lm_warn(
            "%s%g has no unit, so it is in the output's %s and not in %s; write %g%s to be sure",
            option, length.value, lm_unit_name(given->base), given->symbol, length.value,
            lm_unit_name(given->base));
    return given || !length.unit ||
           lm_fail_usage(error, "%.*s has a unit but the shape has none; give it --width or --unit",
                         (int)strlen(option) - 1, option);
}

static bool check_lengths(const lm_trace_options *options, const lm_unit *given,
                          limn_error *error) {
    for (size_t i = 0; i < options->layers.count; i++) {
        const lm_layer_option *layer = &options->layers.items[i];
        bool ok =
            check_length("offset=", layer->offset, given, error) &&
            check_length("spacing=", layer->spacing, given, error) &&
            (given || layer->mode < LIMN_LAYER_HATCH || layer->spacing.value > 0 ||
             lm_fail_usage(error, "the shape has no unit, so give a spacing= in the field's own"));
        if (!ok) return lm_blame(error, "--layer %s", layer->text);
    }
    return check_length("--offset ", options->offset, given, error) &&
           check_length("--tolerance ", options->tolerance, given, error) &&
           check_length("--page ", options->page[0], given, error) &&
           check_length("--bit ", options->bit, given, error) &&
           check_length("--min-width ", options->min_width, given, error);
}

// An input that has a unit keeps its size, and --unit then chooses only the output's.
bool lm_trace_options_resolve(lm_trace_options *options, limn_unit own, limn_error *error) {
    const lm_unit *given = options->given_unit ? options->given_unit : lm_base_unit(own);
    options->unit = given ? given->base : LIMN_UNIT_NONE;
    const char *name;
    lm_length *size = size_of(options, &name), unit = options->shared.unit;
    if (size == &options->scale) {
        if (!size->unit && (own != LIMN_UNIT_NONE || !given))
            unit = (lm_length){size->value > 0 ? size->value : 1, lm_base_unit(own)};
        options->output_scale = lm_length_in(unit, options->unit);
    } else if (!given) {
        return lm_fail_usage(error, "--%s needs a unit, as in %gmm or %gin", name, size->value,
                             size->value);
    } else if (!size->unit) {
        size->unit = given;
    }
    return check_lengths(options, given, error);
}

// --offset, --fill-holes and --min-width are for the layers that are cut, or for all if none is.
static bool takes_cutting_options(const lm_trace_options *options, const lm_layer_option *layer) {
    for (size_t i = 0; i < options->layers.count; i++)
        if (options->layers.items[i].mode == LIMN_LAYER_CUT) return layer->mode == LIMN_LAYER_CUT;
    return true;
}

limn_tracing lm_tracing_of_layer(const lm_trace_options *options, const lm_layer_option *layer) {
    bool is_cut = takes_cutting_options(options, layer);
    limn_tracing t = limn_default_tracing();
    t.max_steps = options->shared.max_steps;
    t.level = options->level;
    t.scale = options->output_scale;
    if (t.scale == 0) {
        t.width = lm_length_in(options->width, options->unit);
        t.height = lm_length_in(options->height, options->unit);
    }
    t.tolerance = lm_length_in(options->tolerance, options->unit);
    if (is_cut || layer->has_offset)
        t.offset = lm_length_in(layer->has_offset ? layer->offset : options->offset, options->unit);
    if (options->corners != LIMN_CORNERS_DOGBONE || is_cut || layer->mode == LIMN_LAYER_RINGS)
        t.corners = options->corners;
    t.miter_limit = options->miter_limit;
    t.bit = lm_length_in(options->bit, options->unit);
    t.flags = (options->fills_holes && is_cut ? LIMN_TRACE_FILL_HOLES : 0) |
              (options->has_no_arcs ? LIMN_TRACE_NO_ARCS : 0);
    return t;
}

limn_layer lm_settings_of_layer(const lm_trace_options *options, const lm_layer_option *layer) {
    const char *name = layer->name    ? layer->name
                       : layer->field ? layer->field
                                      : lm_layer_mode_name(layer->mode);
    limn_layer settings = limn_default_layer(layer->text ? name : NULL);
    settings.mode = layer->mode;
    settings.color = layer->color;
    lm_length millimetre = {1, lm_base_unit(LIMN_UNIT_MM)};
    settings.spacing =
        lm_length_in(layer->spacing.value > 0 ? layer->spacing : millimetre, options->unit);
    settings.angle = layer->degrees * M_PI / 180;
    if (takes_cutting_options(options, layer))
        settings.min_width = lm_length_in(options->min_width, options->unit);
    return settings;
}
