// The options that say which frame of a film to take, and at what time it is.
#pragma once

#include "cli/options.h"

#define LM_DEFAULT_RATE 60

lm_option_parser lm_parse_frame_number; // to an int
lm_option_parser lm_parse_time;         // to a double, in seconds
lm_option_parser lm_parse_rate;         // to a double

// Rows for a command whose options, of this type, have an lm_shared_options named `shared`.
// clang-format off
#define LM_FRAME_OPTION_ROWS(type)                                               \
    {"frame", 0, "N", lm_parse_frame_number, offsetof(type, shared.frame),       \
     "use this frame of an animated shader (default: 0)"},                       \
    {"first-frame", 0, "N", lm_parse_frame_number, offsetof(type, shared.frame), \
     "another name for --frame"},                                                \
    {"fps", 0, "RATE", lm_parse_rate, offsetof(type, shared.rate),               \
     "frames a second, which gives the time of --frame (default: 60)"}
// clang-format on

// Frame `index` of a film that starts with `start`. It does not depend on where a run begins, so
// the parts of a split film join exactly.
limn_frame lm_film_frame(limn_frame start, int index, double rate);
