// The options that say how a field is evaluated and shown: --style, --max-steps and --level.
#pragma once

#include "cli/options.h"

#define LM_STYLES "fill|bands|mask|slope"
#define LM_STYLES_AND_COST LM_STYLES "|cost"
#define LM_STYLE_HELP                                                                         \
    "draw a field as a filled shape, as bands of equal distance, as a mask with hard edges, " \
    "or by how fast it changes"

#define LM_LEVEL_HELP "put the edge where the field has this value (default: 0)"

#define LM_QUOTE(text) #text
#define LM_QUOTE_VALUE(macro) LM_QUOTE(macro)
#define LM_MAX_STEPS_HELP                                                    \
    "stop with an error if the shader's loops take more steps at one point " \
    "(default: " LM_QUOTE_VALUE(LIMN_DEFAULT_MAX_STEPS) ")"

// `text` is NULL if --style was not given. `is_cost` is NULL for a command that has no such style.
bool lm_parse_style(const char *text, limn_style *style, bool *is_cost, limn_error *error);

lm_option_parser lm_parse_max_steps; // to a uint64_t
lm_option_parser lm_parse_level;     // to a double
