// Options that several commands read alike: --style, --max-steps, a frame's number and --fps.
#pragma once

#include "cli/options.h"

#define LM_STYLE_NAMES "fill, bands, mask or slope"
#define LM_STYLE_VALUES "fill|bands|mask|slope" // as --help lists them, and completion offers

#define LM_DEFAULT_RATE 60

#define LM_QUOTE(text) #text
#define LM_QUOTE_VALUE(macro) LM_QUOTE(macro)
#define LM_MAX_STEPS_HELP \
    "limit on loop steps for one point (" LM_QUOTE_VALUE(LIMN_DEFAULT_MAX_STEPS) ")"

// NULL names the default.
bool lm_find_style(const char *name, limn_style *style);

lm_option_parser lm_parse_max_steps;    // to a uint64_t
lm_option_parser lm_parse_level;        // to a double
lm_option_parser lm_parse_frame_number; // to an int
lm_option_parser lm_parse_time;         // to a double, in seconds
lm_option_parser lm_parse_rate;         // to a double

// Frame `index` of a film that starts with `start`. It does not depend on where a run begins, so
// the parts of a split film join exactly.
limn_frame lm_film_frame(limn_frame start, int index, double rate);
