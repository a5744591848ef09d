// The options of limn trace, and what they ask of each layer of the sheet.
#pragma once

#include "cli/destination.h"
#include "cli/layer_option.h"
#include "cli/view_option.h"

#define LM_TRACE_FORMATS "json|svg|dxf|png"

typedef struct lm_trace_options {
    lm_output_options output;
    double level, miter_limit;
    lm_length width, height, scale, page[2], tolerance, offset, bit, min_width;
    limn_corners corners;
    lm_view_option view;
    bool wants_json, fills_holes, has_no_arcs;
    lm_strings layer_texts;
    lm_shared_options shared;

    LM_ARRAY(lm_layer_option) layers; // at least one
    const lm_unit *given_unit;        // of --unit, --width, --height or --scale; or NULL
    limn_unit unit;                   // of the output, once it is resolved
    double output_scale;              // its units in one of the field's; 0 with --width or --height
} lm_trace_options;

extern const lm_option lm_trace_option_table[];

// Whatever the result, free the options after.
bool lm_trace_options_parse(lm_trace_options *options, const lm_invocation *invocation,
                            limn_error *error);
void lm_trace_options_free(lm_trace_options *options);

// Decides the output's unit and scale. `own` is the unit of the input's coordinates.
bool lm_trace_options_resolve(lm_trace_options *options, limn_unit own, limn_error *error);

// These two need resolved options.
limn_tracing lm_tracing_of_layer(const lm_trace_options *options, const lm_layer_option *layer);
limn_layer lm_settings_of_layer(const lm_trace_options *options, const lm_layer_option *layer);
