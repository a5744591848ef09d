// Which frames render draws, and when: --frames, --duration, --fps and --shutter.
#pragma once

#include "cli/options.h"

// An option that was not given is 0, except that `first_frame` is then -1.
typedef struct lm_timing {
    int frame_count, first_frame, shutter_samples;
    double duration, rate, shutter;
    bool has_length; // set by lm_timing_resolve: --frames or --duration was given
    bool has_start;  // likewise, --first-frame
} lm_timing;

lm_option_parser lm_parse_frame_count, lm_parse_shutter_samples; // to an int
lm_option_parser lm_parse_duration, lm_parse_shutter;            // to a double

// Fills in the rate, the first frame and the count of frames.
bool lm_timing_resolve(lm_timing *timing, double default_rate, limn_error *error);
